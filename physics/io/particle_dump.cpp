// Finds the table of balls inside a LAMMPS dump or an extended XYZ file.
#include "physics/io/table_layout.hpp"

namespace ballpit {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// The words from after the last `key` up to any of `ends`.
std::vector<std::string> words_after(std::string_view text, std::string_view key,
                                     std::string_view ends, std::string_view gaps = " \t\n") {
  std::vector<std::string> words;
  if (text.rfind(key) == nowhere) return words;
  text.remove_prefix(text.rfind(key) + key.size());
  text = text.substr(0, text.find_first_of(ends));
  for (std::size_t at = 0; (at = text.find_first_not_of(gaps, at)) != nowhere;
       at += words.back().size())
    words.emplace_back(text.substr(at, text.find_first_of(gaps, at) - at));
  return words;
}

double number_at(const std::vector<std::string>& words, std::size_t i) {
  return i < words.size() ? parse_number(words[i]).value_or(NAN) : NAN;
}

std::optional<Units> units_named(const std::vector<std::string>& words) {
  constexpr double dalton = 1.66053906892e-27;
  const std::map<std::string, Units> styles{{"si", {1, 1, 1}},
                                            {"cgs", {1e-2, 1, 1e-3}},
                                            {"micro", {1e-6, 1e-6, 1e-15}},
                                            {"nano", {1e-9, 1e-9, 1e-21}},
                                            {"real", {1e-10, 1e-15, dalton}},
                                            {"metal", {1e-10, 1e-12, dalton}}};
  if (words.empty() || words[0] == "lj") return std::nullopt;
  if (const auto style = styles.find(lowercase(words[0])); style != styles.end())
    return style->second;
  throw Error("the units " + quote(words[0]) + " are unknown; use a style such as si, cgs or lj");
}

void read_lammps_head(std::string_view head, TableLayout& frame) {
  for (const std::string& heading : words_after(head, "ITEM: ATOMS", "\n"))
    frame.columns.push_back(column_headed(heading));
  frame.units = units_named(words_after(head, "ITEM: UNITS", ":"));
  const std::vector<std::string> box = words_after(head, "ITEM: BOX BOUNDS", ":");
  if (box.empty()) throw Error("this dump has no ITEM: BOX BOUNDS");
  const std::size_t flags = words_after(head, "ITEM: BOX BOUNDS", "\n").size();
  const std::size_t step = box[0] == "xy" ? 3 : 2;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const std::size_t at = flags + axis * step;
    const double size = number_at(box, at + 1) - number_at(box, at);
    if (!(size > 0) || box[0] == "abc" || (step == 3 && number_at(box, at + 2) != 0))
      throw Error("the box's bounds are tilted, or do not rise; a world is an upright rectangle");
    frame.box.push_back({number_at(box, at), size, flags >= 3 && box[flags - 3 + axis] == "pp"});
  }
}

void read_xyz_head(std::string_view line, TableLayout& frame) {
  const std::vector<std::string> parts = words_after(line, "Properties=", " \t\n", ":\"");
  for (std::size_t i = 0; i + 2 < parts.size(); i += 3) {  // as in pos:R:3
    const double width = std::min(number_at(parts, i + 2), 99.0);
    const std::string_view axes = lowercase(parts[i]) == "color" ? "rgb" : "xyz";
    for (int axis = 0; axis < width; ++axis) {
      const std::string part = width <= 3 ? std::string(1, axes[axis]) : std::to_string(axis + 1);
      frame.columns.push_back(column_headed(parts[i] + (width > 1 ? "_" + part : "")));
    }
  }
  // Ballpit writes these only for other programs, so they are passed over without a word.
  const bool is_own = line.find(":id:I:1:masses:R:1:momenta:R:3") != nowhere;
  for (TableColumn& it : frame.columns) {
    if (is_own && is_among(it.name, {"species", "posz", "veloz", "masses", "momentax", "momentay",
                                     "momentaz"}))
      it.name.clear();
  }
  const std::string keys = " " + lowercase(line);
  frame.units = units_named(words_after(keys, " units=", " \t\n", "\""));
  const std::vector<std::string> cell = words_after(keys, " lattice=\"", "\"");
  const std::vector<std::string> origin = words_after(keys, " origin=\"", "\"");
  if (!(number_at(cell, 4) > 0)) return;
  if (number_at(cell, 1) != 0 || number_at(cell, 3) != 0)
    throw Error("the lattice is tilted; a world is an upright rectangle");
  for (const std::size_t axis : {0, 1})
    frame.box.push_back({origin.empty() ? 0 : number_at(origin, axis), number_at(cell, 4 * axis)});
}

/// The lines at the start that are rows, and how many they are.
std::pair<std::string_view, double> leading_rows(std::string_view text) {
  std::size_t end = 0;
  double rows = 0;
  for (std::string_view line; end < text.size(); end += line.size() + 1) {
    line = text.substr(end, text.find('\n', end) - end);
    if (trimmed(line).empty() || is_plain_comment(line)) continue;
    if (line.starts_with("ITEM:") || trimmed(line).find_first_of(" \t") == nowhere) break;
    ++rows;
  }
  return {text.substr(0, end), rows};
}

}  // namespace

std::optional<TableLayout> last_dump_frame(std::string_view text) {
  const bool is_lammps = text.find("\nITEM: ATOMS") != nowhere;
  const std::string_view marker = is_lammps ? "ITEM: ATOMS" : "Properties=";
  const auto count_above = [&](std::size_t at) {
    const std::string_view above = text.substr(0, text.rfind('\n', at));
    if (is_lammps) return number_at(words_after(above, "ITEM: NUMBER OF ATOMS", ":"), 0);
    return parse_number(trimmed(above.substr(above.rfind('\n') + 1))).value_or(NAN);
  };
  std::vector<std::size_t> starts;
  for (std::size_t at = 0; (at = text.find(marker, at)) != nowhere; ++at) starts.push_back(at);
  if (starts.empty() || (!is_lammps && std::isnan(count_above(starts[0])))) return std::nullopt;
  for (std::size_t number = starts.size();; --number) {
    const std::size_t at = starts[number - 1];
    const std::string_view head = text.substr(0, text.find('\n', at));
    const std::string_view rest = text.substr(std::min(head.size() + 1, text.size()));
    const auto [body, rows] = leading_rows(rest);
    const double declared = count_above(at);
    // Without a line end, the last number may have lost digits.
    const bool is_cut = rows < declared || (rows > 0 && !body.ends_with('\n'));
    if (is_cut && number == starts.size() && number > 1) continue;
    const auto line = static_cast<int>(std::ranges::count(head, '\n')) + 1;
    if (rows != declared && !std::isnan(declared))
      throw FileError("", line,
                      fmt::format("this frame should have {} rows and has {}", declared, rows));
    TableLayout frame{.rows = RowReader(body, ' ', line), .is_dump = true};
    const std::string_view last_line = head.substr(head.rfind('\n') + 1);
    is_lammps ? read_lammps_head(head, frame) : read_xyz_head(last_line, frame);
    if (number > 1)
      frame.warning = fmt::format("the file has {} frames, and the last is read", number);
    if (rest.find_first_not_of(" \t\n", body.size()) != nowhere)
      frame.warning = fmt::format("the last frame is cut short, so frame {} is read", number);
    return frame;
  }
}

}  // namespace ballpit
