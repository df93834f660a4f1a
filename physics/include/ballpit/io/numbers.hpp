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

struct WrittenNumber;

/// What the numbers of one file show of its decimal mark.
struct DecimalMarks {
  bool comma_is_usual = false;  ///< as it is between semicolons
  bool point = false;
  bool comma = false;

  void note(const WrittenNumber& number);
};

/// A number that may have a decimal comma and separators between its thousands.
struct WrittenNumber {
  std::optional<double> with_point;  ///< its value if the decimal mark is '.'
  std::optional<double> with_comma;  ///< and if it is ','

  [[nodiscard]] bool exists() const { return with_point || with_comma; }
  /// As 1,234 is.
  [[nodiscard]] bool is_unclear() const {
    return with_point && with_comma && with_point != with_comma;
  }
  /// One that exists(). Throws Error, which calls it `name`, if the marks leave it unclear.
  [[nodiscard]] double settled(const DecimalMarks& marks, std::string_view name) const;
};
WrittenNumber parse_written_number(std::string_view text);

struct WrittenAmount {
  WrittenNumber number;
  std::string_view unit;  ///< whatever follows it
};
WrittenAmount split_unit(std::string_view text);
/// As a scene spells it: "[Pixels]" is "px", and "m_per_s" is "m/s".
std::string unit_in(std::string_view text);

}  // namespace ballpit
