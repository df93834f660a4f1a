#include "app/files/table_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/files/numbers.hpp"
#include "app/files/text_file.hpp"
#include "physics/text.hpp"

namespace ballpit::app {
namespace {

using Row = std::vector<std::string>;

constexpr std::array<std::string_view, 8> column_names{"x",  "y",    "r",    "vx",
                                                       "vy", "mass", "spin", "color"};
constexpr std::size_t required_columns = 3;
constexpr std::size_t most_columns = 20'000;  // more than a spreadsheet has
constexpr int most_title_rows = 100;

/// Cuts text into rows of cells. A space as the delimiter stands for any run of them.
class RowReader {
 public:
  RowReader(std::string_view text, char delimiter) : text_(text), delimiter_(delimiter) {}

  /// Skips blank rows, and drops empty cells from the end. Throws Error.
  bool next(Row& row) {
    for (row.clear(); row.empty() && at_ < text_.size();) {
      line_ = ++lines_read_;
      if (text_[at_] == '\n') {
        ++at_;
        continue;
      }
      do {
        if (row.size() == most_columns)
          throw Error("too many columns; the limit is " + with_commas(most_columns));
        row.push_back(cell());
      } while (at_ < text_.size() && text_[at_++] == delimiter_);
      while (!row.empty() && row.back().empty()) row.pop_back();
    }
    return !row.empty();
  }

  [[nodiscard]] int line() const { return line_; }
  [[nodiscard]] char delimiter() const { return delimiter_; }

 private:
  std::string cell() {
    while (at_ < text_.size() && text_[at_] == ' ') ++at_;
    std::string content;
    for (bool doubled = false; at_ < text_.size() && text_[at_] == '"'; doubled = true) {
      const std::size_t close = text_.find('"', at_ + 1);
      if (close == std::string_view::npos) throw Error("a quote opens here and is never closed");
      const std::string_view inside = text_.substr(at_ + 1, close - at_ - 1);
      lines_read_ += static_cast<int>(std::ranges::count(inside, '\n'));
      content.append(doubled ? "\"" : "").append(inside);
      at_ = close + 1;
    }
    const std::size_t start = at_;
    while (at_ < text_.size() && text_[at_] != delimiter_ && text_[at_] != '\n') ++at_;
    return std::string(trimmed(content.append(text_.substr(start, at_ - start))));
  }

  std::string_view text_;
  char delimiter_;
  std::size_t at_ = 0;
  int line_ = 0;
  int lines_read_ = 0;
};

/// "Radius (px)" is "r".
std::string column_name(std::string_view heading) {
  if (heading.starts_with('#')) heading.remove_prefix(1);
  const std::string name = lowercase(trimmed(heading.substr(0, heading.find_first_of("(["))));
  if (name == "radius") return "r";
  return name == "colour" ? "color" : name;
}

struct Header {
  RowReader rows;  ///< just past it
  Row cells{};
  Row names{};

  [[nodiscard]] bool has(std::string_view name) const {
    return std::ranges::count(names, name) > 0;
  }
  [[nodiscard]] std::ptrdiff_t score() const {
    const auto known = [&](std::string_view name) { return has(name); };
    return 10 *
               std::count_if(column_names.begin(), column_names.begin() + required_columns, known) +
           std::ranges::count_if(column_names, known);
  }
};

/// The row and delimiter that name the most columns. Whatever is above it is a title.
Header find_header(std::string_view text, const std::string& file) {
  Header best{RowReader(text, ',')};
  for (const char delimiter : {',', ';', '\t', '|', ' '}) {
    if (delimiter == ' ' && best.score() >= 20)
      break;  // or a title that mentions x, y and r could win
    Header candidate{RowReader(text, delimiter)};
    try {
      for (int i = 0; i < most_title_rows && candidate.rows.next(candidate.cells); ++i) {
        candidate.names.resize(candidate.cells.size());
        std::ranges::transform(candidate.cells, candidate.names.begin(), column_name);
        if (candidate.score() > best.score()) best = candidate;
      }
    } catch (const Error&) {
      continue;  // the wrong delimiter, or a fault in the rows that reading them will report
    }
  }
  if (best.score() == 0)
    throw FileError(file, 1, "there is no header row; name the columns, as in x,y,r");
  for (std::size_t i = 0; i < column_names.size(); ++i) {
    const auto count = std::ranges::count(best.names, column_names[i]);
    const std::string label = column_names[i] == "r" ? "'r' (or 'radius')" : quote(column_names[i]);
    const auto line = static_cast<std::size_t>(best.rows.line());
    if (count > 1)
      throw FileError(file, line,
                      fmt::format("the column {} appears twice; rename or remove one", label));
    if (count == 0 && i < required_columns) {
      throw FileError(file, line,
                      fmt::format("the column {} is missing; a table needs x, y and r", label));
    }
  }
  return best;
}

class TableReader {
 public:
  TableReader(std::string_view text, const std::string& name)
      : header_(find_header(text, name)), file_{name} {
    for (const std::string& column : header_.names) {
      fields_.push_back(std::ranges::count(column_names, column) > 0
                            ? &schema_of<Ball>().field(column)
                            : nullptr);
    }
  }

  SceneFile read() && {
    std::optional<int> blamed_line;
    try {
      for (Row row; header_.rows.next(row);) {
        const bool comment =
            row[0].starts_with("# ") || (row[0].starts_with('#') && row.size() == 1);
        if (!comment && row != header_.cells) read_row(row);
      }
      for (const Unclear& cell : unclear_) {
        blamed_line = file_.lines["ball"][cell.ball];
        put(*cell.field, decide(cell), cell.ball);
      }
    } catch (const Error& error) {
      throw FileError(file_.name,
                      static_cast<std::size_t>(blamed_line.value_or(header_.rows.line())),
                      error.what());
    }
    return std::move(file_);
  }

 private:
  /// A cell such as 1,234, which only the rest of the file can settle.
  struct Unclear {
    std::size_t ball;
    const Field* field;
    double with_point;
    double with_comma;
  };

  std::vector<Ball>& balls() { return file_.experiment.scene.balls; }

  void put(const Field& field, const Value& value, std::size_t ball) {
    field.check(value);
    field.put(&balls()[ball], value);
  }

  void read_row(const Row& row) {
    if (balls().size() == limits::balls)
      throw Error("too many balls; the limit is " + with_commas(limits::balls));
    if (row.size() > fields_.size()) {
      throw Error(
          fmt::format("this row has {} cells and the header has {}; if it has decimal commas, put "
                      "those numbers in quotes or separate the cells with semicolons",
                      row.size(), fields_.size()));
    }
    balls().emplace_back();
    file_.lines["ball"].push_back(header_.rows.line());
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      if (fields_[i] == nullptr) continue;
      if (i < row.size() && !row[i].empty()) {
        read_cell(*fields_[i], row[i]);
      } else if (fields_[i]->required) {
        throw Error(fmt::format("{} is empty; every ball needs x, y and r", fields_[i]->name));
      }
    }
  }

  void read_cell(const Field& field, const std::string& cell) {
    const std::size_t ball = balls().size() - 1;
    if (field.type == FieldType::color) return put(field, cell, ball);
    const auto [with_point, with_comma] = parse_written_number(cell);
    if (with_point && with_comma) {
      if (cell.find_first_of(".,") == std::string::npos) return put(field, *with_point, ball);
      unclear_.push_back({ball, &field, *with_point, *with_comma});
    } else if (with_point) {
      seen_point_ = true;
      put(field, *with_point, ball);
    } else if (with_comma) {
      seen_comma_ = true;
      put(field, *with_comma, ball);
    } else {
      throw Error(fmt::format("{} must be a number, not {}", field.name, quote(cell)));
    }
  }

  [[nodiscard]] double decide(const Unclear& cell) const {
    if (seen_point_ != seen_comma_) return seen_point_ ? cell.with_point : cell.with_comma;
    // With nothing else to go by, a mark is decimal if it is the usual one for the delimiter.
    const bool has_point = std::abs(cell.with_point) < std::abs(cell.with_comma);
    if (!seen_point_ && has_point != (header_.rows.delimiter() == ';'))
      return has_point ? cell.with_point : cell.with_comma;
    throw Error(
        fmt::format("{} is ambiguous: it could be {} or {}; write it with no thousands separator, "
                    "or with one more decimal",
                    cell.field->name, to_text(cell.with_point), to_text(cell.with_comma)));
  }

  Header header_;
  SceneFile file_;
  std::vector<const Field*> fields_;  // null for a column that is passed over
  std::vector<Unclear> unclear_;
  bool seen_point_ = false;
  bool seen_comma_ = false;
};

}  // namespace

SceneFile read_table(std::string_view text, const std::string& name) {
  return TableReader(text, name).read();
}

}  // namespace ballpit::app
