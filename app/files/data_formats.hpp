// The text of the data outputs. Numbers ignore the locale, and unless they are put in SI, read back
// exactly.
#pragma once

#include <string>
#include <vector>

#include "ballpit/schema/units.hpp"
#include "ballpit/world.hpp"

namespace ballpit::app {

std::string hash_text(std::uint64_t hash);

/// A CSV cell that a spreadsheet shows as text and does not run as a formula.
std::string csv_text(std::string_view text);

/// `factor` is from Scale::factor().
std::string number_text(double value, double factor);
std::string key_text(const Field& field, const Value& value, const Scale& scale);

/// With no line end, so that a caller can add columns. In SI they start with the time.
std::string measures_header(const Scale& scale);
std::string measures_row(const Measures& measures, const Scale& scale);

std::string state_csv(const std::vector<Ball>& balls, const Scale& scale);
/// The usual columns of that, after the frame.
std::string states_header(const Scale& scale);
std::string states_rows(const World& world, const Scale& scale);
std::string events_header(const Scale& scale);
std::string event_row(const RangeEvent& event, const Scale& scale);
std::string hits_header(const Scale& scale);
std::string hit_rows(const std::vector<Hit>& hits, const Scale& scale);
std::string result_json(const Measures& measures, std::uint64_t hash, double step_ms,
                        const Scale& scale);
/// One frame of an extended XYZ file.
std::string xyz_frame(const World& world, const Scale& scale);

}  // namespace ballpit::app
