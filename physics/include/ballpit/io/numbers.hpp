// Numbers as people and spreadsheets write them, whatever the locale.
#pragma once

#include <optional>
#include <string_view>

namespace ballpit {

/// Without the spaces around it, no-break spaces included.
std::string_view trimmed(std::string_view text);

/// A number that may have a decimal comma and separators between its thousands.
struct WrittenNumber {
  std::optional<double> with_point;  ///< its value if the decimal mark is '.'
  std::optional<double> with_comma;  ///< and if it is ','
};
WrittenNumber parse_written_number(std::string_view text);

}  // namespace ballpit
