#include "physics/io/table_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "ballpit/io/numbers.hpp"
#include "ballpit/io/text_file.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit {
namespace {

using Headings = std::vector<std::string>;

constexpr int most_title_rows = 1000;
constexpr std::array<char, 5> delimiters{',', ';', '\t', '|', ' '};
constexpr std::array<std::string_view, 3> required_columns{"x", "y", "r"};

/// Of two columns for one field, the one with the better claim is read.
enum class Claim : std::uint8_t { own_name, other_name, guess };

struct Meaning {
  std::string field;
  Claim claim;
  double factor;
};

/// By heading, in lower case and with nothing between its words.
std::map<std::string, Meaning> list_meanings() {
  std::map<std::string, Meaning> all;
  const auto add = [&](const std::string& field, Claim claim, const Headings& names,
                       double factor = 1) {
    for (const std::string& name : names) all[name] = {field, claim, factor};
  };
  for (const std::string axis : {"x", "y"}) {
    const std::string speed = "v" + axis;
    add(axis, Claim::own_name, {axis});
    add(speed, Claim::own_name, {speed});
    for (const std::string word :
         {"pos", "position", "center", "centre", "centroid", "coord", "coordinate", "location"})
      add(axis, Claim::other_name, {word + axis, axis + word});
    for (const std::string word : {"vel", "velo", "velocity", "speed"})
      add(speed, Claim::other_name, {word + axis, axis + word});
    add(axis, Claim::guess, {"c" + axis, axis + "c", axis + "u", axis + "0"});
    add(speed, Claim::guess, {speed + "0", "v0" + axis, axis + "dot"});
  }
  add("r", Claim::own_name, {"r", "radius"});
  add("r", Claim::other_name, {"rad", "radii"});
  add("r", Claim::other_name, {"diameter", "diam", "dia"}, 0.5);
  add("r", Claim::guess, {"d"}, 0.5);
  add("mass", Claim::own_name, {"mass"});
  add("mass", Claim::other_name, {"masses"});
  add("mass", Claim::guess, {"m"});
  add("spin", Claim::own_name, {"spin"});
  add("spin", Claim::other_name, {"omega", "omegaz", "angularvelocity", "angularvelocityz"});
  add("color", Claim::own_name, {"color", "colour"});
  add("pinned", Claim::own_name, {"pinned"});
  add("pinned", Claim::other_name, {"fixed", "static", "ispinned", "isfixed", "isstatic"});
  for (const std::string material : {"bounce", "restitution", "friction", "rolling"})
    add(material, Claim::own_name, {material});
  return all;
}

/// "Radius (px)" is "radius", and "Velocity.X" is "velocity.x".
std::string without_unit(std::string_view heading) {
  heading.remove_prefix(comment_mark(heading).size());
  std::string name = lowercase(trimmed(heading.substr(0, heading.find_first_of("(["))));
  if (name.size() > 2 && name.front() == '\'' && name.back() == '\'')
    return name.substr(1, name.size() - 2);
  return name;
}

std::string unit_in(std::string_view heading) {
  const std::size_t open = heading.find_first_of("([");
  if (open == std::string_view::npos) return "";
  return lowercase(trimmed(heading.substr(open + 1, heading.find_first_of(")]", open) - open - 1)));
}

std::optional<Meaning> meaning_of(std::string_view heading) {
  static const std::map<std::string, Meaning> meanings = list_meanings();
  const std::string name = without_unit(heading);
  std::string joined = name;
  std::erase_if(joined, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '.'; });
  for (const std::string_view unit : {"/px", "inpx", "px", "pixels"}) {
    if (joined.ends_with(unit)) joined.resize(joined.size() - unit.size());
  }
  const auto found = meanings.find(joined);
  if (found == meanings.end()) return std::nullopt;
  Meaning meaning = found->second;
  if (meaning.claim == Claim::own_name && joined != name) meaning.claim = Claim::other_name;
  return meaning;
}

/// Some letters mean one thing or another by the company that they keep.
std::vector<std::optional<Meaning>> meanings_of(const Headings& headings) {
  std::vector<std::optional<Meaning>> meanings(headings.size());
  std::ranges::transform(headings, meanings.begin(), meaning_of);
  const auto find = [&](std::string_view name) -> std::optional<Meaning>* {
    const auto found = std::ranges::find(headings, name, without_unit);
    return found == headings.end() ? nullptr : &meanings[found - headings.begin()];
  };
  if (auto* u = find("u"), *v = find("v"); u != nullptr && v != nullptr) {
    *u = Meaning{"vx", Claim::guess, 1};
    *v = Meaning{"vy", Claim::guess, 1};
  }
  const auto is_size = [](const auto& meaning) { return meaning && meaning->field == "r"; };
  if (auto* red = find("r"); red != nullptr && find("g") != nullptr && find("b") != nullptr &&
                             std::ranges::count_if(meanings, is_size) > 1)
    red->reset();
  // Alone, either of these is more likely a stratum or a filter of the user's own.
  if (auto* layer = find("layer"), *mask = find("mask"); layer != nullptr && mask != nullptr) {
    *layer = Meaning{"layer", Claim::own_name, 1};
    *mask = Meaning{"mask", Claim::own_name, 1};
  }
  return meanings;
}

/// Takes out the words that stand over no column: the "#" and "(px)" of "# x (px) y (px)".
Headings headings_in(Headings cells, char delimiter) {
  if (delimiter != ' ') {
    const std::string_view first = cells[0];
    const std::size_t mark = comment_mark(first).size();
    if (mark > 0 && mark < first.size())
      cells[0] = std::string(trimmed(first.substr(std::max(mark, first.find(':') + 1))));
    return cells;
  }
  Headings headings;
  bool in_unit = false;
  for (std::string& cell : cells) {
    if (headings.empty()) {
      cell.erase(0, comment_mark(cell).size());
      if (cell.empty() || cell.ends_with(':')) continue;
    }
    if (!headings.empty() && (in_unit || cell.find_first_of("([") == 0)) {
      headings.back() += " " + cell;
    } else {
      headings.push_back(cell);
    }
    const std::size_t bracket = headings.back().find_last_of("([])");
    in_unit = bracket != std::string::npos && bracket == headings.back().find_last_of("([");
  }
  return headings;
}

/// How much a row looks like the header. Later members only break ties.
struct Likeness {
  std::ptrdiff_t required = 0;
  bool uncommented = false;
  std::size_t known = 0;

  [[nodiscard]] bool beats(const Likeness& other) const {
    return known > 0 && std::tie(required, uncommented, known) >
                            std::tie(other.required, other.uncommented, other.known);
  }
};

Likeness likeness_of(const TableHeader& header) {
  std::set<std::string, std::less<>> fields;
  for (const std::string& heading : header.headings) {
    if (const auto meaning = meaning_of(heading)) fields.insert(meaning->field);
  }
  return {std::ranges::count_if(required_columns, [&](auto name) { return fields.contains(name); }),
          !header.commented, fields.size()};
}

/// A header in a comment is free text: numpy.savetxt puts "# x,y,r" over cells with spaces between
/// them. So the first row has the last word on the delimiter, and on whether a lone "#" is a
/// column.
void fit_to_first_row(TableHeader& header) {
  const auto first_row_has = [&](char delimiter, std::size_t width) {
    RowReader rows = header.rows;
    rows.set_delimiter(delimiter);
    try {
      TableRow row;
      return rows.next_uncommented(row) && row.cells.size() <= width && row.width >= width;
    } catch (const Error&) {
      return false;
    }
  };
  Headings& headings = header.headings;
  const char own = header.rows.delimiter();
  if (first_row_has(own, headings.size())) return;
  if (own == '\t' && comment_mark(headings[0]) == headings[0] &&
      first_row_has(own, headings.size() - 1)) {
    headings.erase(headings.begin());
    return;
  }
  for (const char other : delimiters) {
    if (first_row_has(other, headings.size())) return header.rows.set_delimiter(other);
  }
}

}  // namespace

TableHeader find_header(std::string_view text, const std::string& file) {
  TableHeader best{RowReader(text, ',')};
  Likeness best_likeness;
  for (const char delimiter : delimiters) {
    if (delimiter == ' ' && best_likeness.required >= 2 && best_likeness.uncommented)
      break;  // or a title that mentions x, y and r could win
    RowReader rows(text, delimiter);
    TableRow row;
    try {
      for (int i = 0; i < most_title_rows && rows.next(row); ++i) {
        TableHeader candidate{rows, headings_in(row.cells, delimiter), row.cells,
                              !comment_mark(row.cells[0]).empty()};
        if (const Likeness likeness = likeness_of(candidate); likeness.beats(best_likeness)) {
          best = std::move(candidate);
          best_likeness = likeness;
        }
      }
    } catch (const Error&) {
      continue;  // the wrong delimiter, or a fault in the rows that reading them will report
    }
  }
  if (best_likeness.known == 0)
    throw FileError(file, 1, "there is no header row; name the columns, as in x,y,r");
  if (best.commented) fit_to_first_row(best);
  return best;
}

std::vector<TableColumn> columns_of(const Headings& headings) {
  const std::vector<std::optional<Meaning>> meanings = meanings_of(headings);
  std::map<std::string, Claim, std::less<>> best_claims;
  for (const auto& meaning : meanings) {
    if (!meaning) continue;
    Claim& best = best_claims.try_emplace(meaning->field, meaning->claim).first->second;
    best = std::min(best, meaning->claim);
  }
  std::vector<TableColumn> columns;
  for (const auto& meaning : meanings) {
    TableColumn column{headings[columns.size()]};
    if (meaning && meaning->claim == best_claims[meaning->field]) {
      column.field = &schema_of<Ball>().field(meaning->field);
      column.factor = meaning->factor;
      column.unit = unit_in(column.heading);
      const auto twin = std::ranges::find(columns, column.field, &TableColumn::field);
      if (twin != columns.end()) {
        throw Error(fmt::format("the column {} appears twice, as {} and {}; rename or remove one",
                                quote(meaning->field), quote(twin->heading),
                                quote(column.heading)));
      }
    }
    columns.push_back(std::move(column));
  }
  for (const std::string_view name : required_columns) {
    if (!best_claims.contains(name)) {
      throw Error(fmt::format("the column {} is missing; a table needs x, y and r",
                              name == "r" ? "'r' (or 'radius')" : quote(name)));
    }
  }
  return columns;
}

}  // namespace ballpit
