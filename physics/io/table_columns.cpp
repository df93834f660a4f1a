// Works out what each column of a table holds, and in which unit.
#include "physics/io/table_layout.hpp"

namespace ballpit {
namespace {

struct Meaning {
  std::string field;
  std::string read_as;
  int rank;  ///< of two columns for one field, the lower is read
};

std::map<std::string, Meaning> list_meanings() {
  std::map<std::string, Meaning> all;
  const auto add = [&](const Meaning& meaning, const std::vector<std::string>& names) {
    for (const std::string& name : names) all[name] = meaning;
  };
  for (const std::string own :
       {"x", "y", "vx", "vy", "r", "mass", "spin", "color", "pinned", "bounce", "restitution",
        "friction", "rolling", "layer", "mask", "charge"})
    add({own, own, 0}, {own});
  for (const std::string axis : {"x", "y"}) {
    const std::string speed = "v" + axis;
    for (const std::string word :
         {"pos", "position", "center", "centre", "centroid", "coord", "coordinate", "location"})
      add({axis, axis, 1}, {word + axis, axis + word});
    for (const std::string word : {"vel", "velo", "velocity", "velocities", "speed"})
      add({speed, speed, 1}, {word + axis, axis + word});
    add({"push_" + axis, "push_" + axis, 0}, {"push" + axis});
    add({axis, axis, 2}, {"c" + axis, axis + "c", axis + "u", axis + "0"});
    add({axis, axis + "s", 3}, {axis + "s", axis + "su"});
    add({speed, speed, 2}, {speed + "0", "v0" + axis, axis + "dot", axis == "x" ? "u" : "v"});
    add({speed, "momentum_" + axis, 3}, {"momentum" + axis, "momenta" + axis});
  }
  add({"r", "r", 0}, {"radius"});
  add({"r", "r", 1}, {"rad", "radii"});
  add({"r", "diameter", 1}, {"diameter", "diam", "dia"});
  add({"r", "diameter", 2}, {"d"});
  add({"mass", "mass", 1}, {"masses"});
  add({"mass", "mass", 2}, {"m"});
  add({"spin", "spin", 1}, {"omega", "omegaz", "angularvelocity", "angularvelocityz"});
  add({"color", "color", 0}, {"colour"});
  for (const std::string part : {"r", "g", "b"})
    add({"color", "color_" + part, 1}, {"color" + part});
  add({"pinned", "pinned", 1}, {"fixed", "static", "ispinned", "isfixed", "isstatic"});
  return all;
}

/// Where the unit starts in "x (m)", "x / m", "x in m" or "x_m"; the end if there is none.
std::size_t start_of_unit(std::string_view heading) {
  const std::size_t marked =
      std::min({heading.find_first_of("([/"), heading.find(" in "), heading.size()});
  constexpr std::size_t longest = 24;
  for (std::size_t at = heading.size() - std::min(heading.size(), longest); at < marked; ++at) {
    if (at == 0 || heading.substr(at, 1).find_first_of("_ .,-") != 0) continue;
    const std::string unit = unit_in(heading.substr(at));
    const bool is_name = unit == "min" || lowercase(heading).starts_with("color");  // color_g
    if (is_unit(unit) && !is_name) return at;
  }
  return marked;
}

void rename(TableColumns& columns, std::string_view list) {
  TableRow names;
  RowReader(list, ',').next(names);
  if (names.cells.size() != columns.size())
    throw Error(fmt::format("the table has {} columns, and {} names {}", columns.size(),
                            quote(list), names.cells.size()));
  const bool are_units = std::ranges::all_of(columns, is_unit, &TableColumn::heading);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (are_units) columns[i].unit = columns[i].heading;
    const TableColumn named = column_headed(names.cells[i]);
    columns[i].name = named.name;
    columns[i].state_unit(named.unit);
  }
}

}  // namespace

void TableColumn::state_unit(const std::string& stated) {
  if (stated.empty()) return;
  if (is_unit(unit) && unit != stated)
    throw Error(fmt::format("{} is given in both {} and {}", quote(heading), unit, stated));
  unit = stated;
}

TableColumn column_headed(const std::string& heading) {
  const std::string_view text = std::string_view(heading).substr(comment_mark(heading).size());
  const std::size_t split = start_of_unit(text);
  std::string name = lowercase(trimmed(text.substr(0, split)));
  std::erase_if(name,
                [](char c) { return std::string_view(" _-.'").find(c) != std::string::npos; });
  return {heading, name, unit_in(text.substr(split))};
}

void choose_columns(TableColumns& columns, std::string_view names) {
  static const std::map<std::string, Meaning> meanings = list_meanings();
  if (!names.empty()) rename(columns, names);
  std::map<std::string, TableColumn*> named;
  for (TableColumn& column : columns) named[column.name] = &column;
  // Alone, each of these more likely means something else.
  for (const auto& [one, other] : {std::pair{"u", "v"}, {"layer", "mask"}}) {
    if (!named.contains(one) || !named.contains(other)) named.erase(one), named.erase(other);
  }
  const TableColumn* red = nullptr;
  if (named.contains("r") && named.contains("g") && named.contains("b"))
    red = named["g"] != columns.data() && named["g"][-1].name == "r" ? named["g"] - 1 : named["r"];
  std::map<std::string, int> best_ranks;
  std::multimap<int, TableColumn*> claims;
  for (TableColumn& it : columns) {
    if (!meanings.contains(it.name) || !named.contains(it.name) || &it == red) continue;
    const bool has_suffix = !it.unit.empty() && it.heading.find_first_of("([") == std::string::npos;
    claims.emplace(2 * meanings.at(it.name).rank + (has_suffix ? 1 : 0), &it);
  }
  for (const auto& [rank, column] : claims) {
    const Meaning& meaning = meanings.at(column->name);
    if (best_ranks.try_emplace(meaning.field, rank).first->second < rank) continue;
    column->field = &schema_of<Ball>().field(meaning.field);
    column->read_as = meaning.read_as;
  }
  for (const TableColumn& column : columns) {
    if (names.empty() || column.field != nullptr || column.name.empty()) continue;
    throw Error(quote(column.name) + " is no name for a ball's column, or repeats another");
  }
}

void check_columns(const TableColumns& columns, bool is_radius_given) {
  for (const TableColumn& column : columns) {
    if (column.field == nullptr || column.read_as.starts_with("color_")) continue;
    if (const TableColumn* first = column_for(columns, column.field->name); first != &column) {
      throw Error(fmt::format("the column {} appears twice, as {} and {}", quote(column.read_as),
                              quote(first->heading), quote(column.heading)));
    }
  }
  for (const std::string_view name : {"x", "y", "r"}) {
    if (column_for(columns, name) != nullptr || (name == "r" && is_radius_given)) continue;
    if (std::ranges::all_of(columns, [](auto& it) { return it.name.empty(); }))
      throw Error("there is no header row to name the columns");
    throw Error(
        fmt::format("the column {} is missing; a table needs x, y (down from the top) and r",
                    name == "r" ? "'r' (or 'radius')" : quote(name)));
  }
}

const TableColumn* column_for(const TableColumns& columns, std::string_view field) {
  const auto it = std::ranges::find(columns, &schema_of<Ball>().field(field), &TableColumn::field);
  return it == columns.end() ? nullptr : &*it;
}

}  // namespace ballpit
