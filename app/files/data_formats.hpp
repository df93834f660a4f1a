// The text of the data outputs. Numbers read back exactly, in any locale.
#pragma once

#include <string>
#include <vector>

#include "ballpit/world.hpp"

namespace ballpit::app {

std::string hash_text(std::uint64_t hash);

/// A CSV cell that a spreadsheet shows as text and does not run as a formula.
std::string csv_text(std::string_view text);
std::string xml_text(std::string_view text);

/// With no line end, so that a caller can add columns.
std::string measures_header();
std::string measures_row(const Measures& measures);

std::string state_csv(const std::vector<Ball>& balls);
inline constexpr std::string_view events_header = "time,event,range,ball\n";
std::string event_row(const RangeEvent& event);
std::string result_json(const Measures& measures, std::uint64_t hash, double step_ms);
/// One frame of an extended XYZ file.
std::string xyz_frame(const World& world);

}  // namespace ballpit::app
