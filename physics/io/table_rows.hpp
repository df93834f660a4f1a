// Cuts the text of a table into rows of cells.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ballpit {

/// The comment marks (#, %, ! or //) that this text starts with. Empty if it has none.
std::string_view comment_mark(std::string_view text);
/// A mark with no space after it may start a cell, as in "#e4572e".
bool is_plain_comment(std::string_view line);

struct TableRow {
  std::vector<std::string> cells;  ///< without the empty ones at the end
  std::size_t width = 0;           ///< with them
  std::size_t quoted = 0;          ///< how many are in quotes
  bool starts_quoted = false;

  [[nodiscard]] bool fits(std::size_t n) const { return cells.size() <= n && width >= n; }
  /// Drops a closing comment. Throws Error unless that leaves so many cells.
  void cut_to(std::size_t count);
};

class RowReader {
 public:
  /// A space as the delimiter stands for any run of spaces and tabs.
  RowReader(std::string_view text, char delimiter, int lines_above = 0)
      : text_(text), delimiter_(delimiter), line_(lines_above), lines_read_(lines_above) {}

  /// Skips blank rows and ruled lines. Throws Error.
  bool next(TableRow& row, bool skip_comments = true);

  [[nodiscard]] int line() const { return line_; }  ///< where the last row began
  [[nodiscard]] char delimiter() const { return delimiter_; }
  void set_delimiter(char delimiter) { delimiter_ = delimiter; }

 private:
  std::string cell(bool& quoted);
  [[nodiscard]] bool is_delimiter(char c) const {
    return c == delimiter_ || (delimiter_ == ' ' && c == '\t');
  }

  std::string_view text_;
  char delimiter_;
  std::size_t at_ = 0;
  int line_;
  int lines_read_;
};

}  // namespace ballpit
