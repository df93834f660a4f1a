// Finds a table's header, and works out what each column holds.
#pragma once

#include "ballpit/schema/fields.hpp"
#include "physics/io/table_rows.hpp"

namespace ballpit {

struct TableHeader {
  RowReader rows;  ///< just past the header
  std::vector<std::string> headings{};
  std::vector<std::string> as_written{};  ///< to know it when it is repeated further down
  bool commented = false;
};

/// The row and delimiter that name the most columns. Whatever is above it is a title.
/// Throws FileError.
TableHeader find_header(std::string_view text, const std::string& file);

struct TableColumn {
  std::string heading;
  const Field* field = nullptr;  ///< of a ball; null for a column that is passed over
  double factor = 1;             ///< a half for a diameter
  std::string unit{};            ///< from its brackets
};

/// Throws Error if x, y or r is missing, or if two columns have an equal claim to a field.
std::vector<TableColumn> columns_of(const std::vector<std::string>& headings);

}  // namespace ballpit
