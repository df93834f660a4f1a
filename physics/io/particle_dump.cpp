#include "physics/io/particle_dump.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "ballpit/io/numbers.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

std::string_view rest_of_line(std::string_view text, std::size_t from) {
  from = std::min(from, text.size());
  return text.substr(from, text.find('\n', from) - from);
}

std::vector<std::string> parts_of(std::string_view text, std::string_view separators) {
  std::vector<std::string> parts;
  for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) != nowhere;
       at += parts.back().size())
    parts.emplace_back(text.substr(at, text.find_first_of(separators, at) - at));
  return parts;
}

/// The frame whose rows follow the line with the last `marker`, which is at `at`.
DumpFrame frame_after(std::string_view text, std::string_view marker, std::size_t at) {
  const std::size_t end_of_line = at + rest_of_line(text, at).size();
  const auto lines = static_cast<int>(std::ranges::count(text.substr(0, at), '\n')) + 1;
  std::string_view body = text.substr(std::min(end_of_line + 1, text.size()));
  body = body.substr(0, body.find("ITEM:"));  // a next frame that was only begun
  DumpFrame frame{{RowReader(body, ' ', lines)}, std::nullopt};
  for (std::size_t each = 0; (each = text.find(marker, each)) != nowhere; ++each)
    ++frame.frames_in_file;
  return frame;
}

std::optional<DumpFrame> last_lammps_frame(std::string_view text) {
  constexpr std::string_view marker = "ITEM: ATOMS";
  constexpr std::string_view count_marker = "ITEM: NUMBER OF ATOMS";
  const std::size_t at = text.rfind(marker);
  if (at == nowhere || (at > 0 && text[at - 1] != '\n')) return std::nullopt;
  DumpFrame frame = frame_after(text, marker, at);
  frame.header.headings = parts_of(rest_of_line(text, at + marker.size()), " \t");
  if (const std::size_t count = text.rfind(count_marker, at); count != nowhere)
    frame.balls = parse_number(trimmed(rest_of_line(text, text.find('\n', count) + 1)));
  return frame;
}

/// "pos:R:3:radius:R:1" gives pos_x, pos_y, pos_z and radius.
std::vector<std::string> xyz_headings(std::string_view properties) {
  const std::vector<std::string> parts = parts_of(properties, ":\"");
  std::vector<std::string> headings;
  for (std::size_t i = 0; i + 2 < parts.size(); i += 3) {
    const int width =
        static_cast<int>(std::min(99.0, std::max(1.0, parse_number(parts[i + 2]).value_or(1))));
    const bool is_vector = width > 1 && (parts[i] == "pos" || parts[i].starts_with("vel"));
    for (int axis = 0; axis < width; ++axis) {
      if (is_vector && axis < 3) {
        const bool plural = parts[i] == "velocities";
        headings.push_back(fmt::format("{}_{}", plural ? "velocity" : parts[i], "xyz"[axis]));
      } else {
        headings.push_back(width == 1 ? parts[i] : fmt::format("{}_{}", parts[i], axis + 1));
      }
    }
  }
  return headings;
}

std::optional<DumpFrame> last_xyz_frame(std::string_view text) {
  constexpr std::string_view marker = "Properties=";
  const std::string_view first_line = rest_of_line(text, 0);
  if (!parse_number(trimmed(first_line)) ||
      rest_of_line(text, first_line.size() + 1).find(marker) == nowhere)
    return std::nullopt;
  const std::size_t at = text.rfind(marker);
  DumpFrame frame = frame_after(text, marker, at);
  const std::string_view properties = rest_of_line(text, at + marker.size());
  frame.header.headings = xyz_headings(properties.substr(0, properties.find(' ')));
  const std::string_view above = text.substr(0, text.rfind('\n', at));
  frame.balls = parse_number(trimmed(above.substr(above.rfind('\n') + 1)));
  return frame;
}

}  // namespace

std::optional<DumpFrame> last_dump_frame(std::string_view text) {
  std::optional<DumpFrame> frame = last_xyz_frame(text);
  return frame ? frame : last_lammps_frame(text);
}

}  // namespace ballpit
