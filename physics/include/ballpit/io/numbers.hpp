// Numbers and their units as people and spreadsheets write them, whatever the locale.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace ballpit {

/// Without the spaces around it, no-break spaces included.
std::string_view trimmed(std::string_view text);
/// Whatever its letter case. The words are in lower case, and none ends in a digit.
bool is_among(std::string_view text, std::initializer_list<std::string_view> words);
/// What R, pandas, databases and spreadsheets write for no value.
bool is_missing(std::string_view text);

/// A number that may have a decimal comma, separators between its thousands, and a unit.
struct WrittenNumber {
  std::optional<double> with_point;  ///< its value if the decimal mark is '.'
  std::optional<double> with_comma;  ///< and if it is ','
  std::string unit;                  ///< whatever follows it, through unit_in()

  [[nodiscard]] bool exists() const { return with_point || with_comma; }
};
WrittenNumber parse_written_number(std::string_view text);
/// As a scene spells it: "[Pixels]" is "px", and "m_per_s" is "m/s".
std::string unit_in(std::string_view text);

}  // namespace ballpit
