// What is known of a table before its balls are read, and the steps that work it out.
#pragma once

#include <fmt/ranges.h>

#include <cmath>
#include <set>

#include "ballpit/io/numbers.hpp"
#include "ballpit/io/scene_file.hpp"
#include "ballpit/io/text_file.hpp"
#include "ballpit/support/text.hpp"
#include "physics/io/table_rows.hpp"

namespace ballpit {

struct TableColumn {
  std::string heading{};         ///< as written
  std::string name{};            ///< in lower case, without its unit or gaps between its words
  std::string unit{};            ///< empty if none is stated
  std::string read_as = "-";     ///< its usual name, such as "x" or "diameter"
  const Field* field = nullptr;  ///< of a ball; null for a column that is passed over
  double factor = 1;             ///< from its unit to the default units

  void state_unit(const std::string& stated);  ///< throws Error if it has another
};
using TableColumns = std::vector<TableColumn>;

struct TableLayout {
  struct Side {
    double low = 0;
    double size = 0;
    bool periodic = false;
  };
  RowReader rows;                         ///< just before the first ball
  TableColumns columns{};                 ///< with empty headings if there is no header
  std::vector<std::string> header_row{};  ///< to know it when it is repeated further down
  std::vector<Side> box{};                ///< a dump's, along x and y
  std::optional<Units> units{};           ///< what a dump's numbers are counted in
  bool is_dump = false;
  std::string warning{};
  std::string title{};  ///< the lines above the first ball, but for the header and its units
};

/// Whatever is above the header is a title. Like the rest, it throws Error.
TableLayout layout_of(std::string_view text);
/// As in "Positions (mm)", "all in mm" or "units: mm". Empty if the title states none.
std::string length_unit_in(std::string_view title);
/// The last whole frame of a LAMMPS dump or an extended XYZ file, if the text is one.
std::optional<TableLayout> last_dump_frame(std::string_view text);

TableColumn column_headed(const std::string& heading);
/// Gives each field to the columns with the best claim to it. `names` replaces their own.
void choose_columns(TableColumns& columns, std::string_view names = "");
/// Refuses them if x, y or r is missing, or if two have an equal claim to a field.
void check_columns(const TableColumns& columns, bool is_radius_given);
const TableColumn* column_for(const TableColumns& columns, std::string_view field);

/// Gives balls in the default units a box and units in which they can be seen.
void fit_world(SceneFile& file, bool states_box);

}  // namespace ballpit
