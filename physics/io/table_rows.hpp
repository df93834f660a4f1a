// Cuts the text of a table into rows of cells.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ballpit {

/// The comment marks (#, %, ! or //) that this text starts with. Empty if it has none.
std::string_view comment_mark(std::string_view text);

struct TableRow {
  std::vector<std::string> cells;  ///< without the empty ones at the end
  std::size_t width = 0;           ///< with them
  bool only_first_quoted = false;  ///< the first cell is in quotes and some other is not
};

class RowReader {
 public:
  /// A space as the delimiter stands for any run of spaces and tabs.
  RowReader(std::string_view text, char delimiter, int lines_above = 0)
      : text_(text), delimiter_(delimiter), line_(lines_above), lines_read_(lines_above) {}

  /// Skips blank rows and ruled lines. Throws Error.
  bool next(TableRow& row);
  /// The same, and also skips lines that can only be comments.
  bool next_uncommented(TableRow& row);

  [[nodiscard]] int line() const { return line_; }  ///< where the last row began
  [[nodiscard]] char delimiter() const { return delimiter_; }
  void set_delimiter(char delimiter) { delimiter_ = delimiter; }

 private:
  bool read(TableRow& row, bool skip_comments);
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
