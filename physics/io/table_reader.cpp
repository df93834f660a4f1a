#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "ballpit/io/numbers.hpp"
#include "ballpit/io/scene_file.hpp"
#include "ballpit/io/text_file.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/text.hpp"
#include "physics/io/particle_dump.hpp"
#include "physics/io/table_header.hpp"

namespace ballpit {
namespace {

bool is_among(std::string_view cell, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, lowercase(cell)) > 0;
}

/// What R, pandas, databases and spreadsheets write for no value.
bool is_missing(std::string_view cell) {
  if (!cell.empty() && cell.back() >= '0' && cell.back() <= '9') return false;
  return is_among(cell, {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "missing", "\\n",
                         "-", "\u2013", "\u2014", ".", "?"});
}

bool flag_in(const std::string& cell, const Field& field) {
  if (is_among(cell, {"true", "t", "yes", "y", "1", "wahr", "vrai"})) return true;
  if (is_among(cell, {"false", "f", "no", "n", "0", "falsch", "faux"})) return false;
  const std::optional<double> number = parse_number(cell);
  if (number == 0.0 || number == 1.0) return number == 1.0;
  throw Error(fmt::format("{} must be true or false, not {}", field.name, quote(cell)));
}

/// R and pandas start each row with a name that has no heading. An extra cell could as well be a
/// decimal comma or a forgotten heading, so every row must have one, and it must look like a name:
/// a word, something in quotes, or a count of the rows.
bool has_row_names(const TableHeader& header) {
  RowReader rows = header.rows;
  bool are_names = true;
  bool count_from_0 = true;
  bool count_from_1 = true;
  std::size_t count = 0;
  try {
    for (TableRow row; rows.next_uncommented(row); ++count) {
      if (row.cells.size() > header.headings.size() + 1 || row.width <= header.headings.size())
        return false;
      if (count == 0 && row.cells.size() <= header.headings.size()) return false;
      const std::string& name = row.cells[0];
      const WrittenNumber number = parse_written_number(name);
      const bool is_word = !number.with_point && !number.with_comma && !is_missing(name) &&
                           comment_mark(name).empty();
      const bool is_whole = name.find_first_not_of("0123456789") == std::string::npos;
      are_names = are_names && (is_word || (row.only_first_quoted && is_whole));
      count_from_0 = count_from_0 && name == std::to_string(count);
      count_from_1 = count_from_1 && name == std::to_string(count + 1);
    }
  } catch (const Error&) {
    return false;  // reading the rows will report it
  }
  const bool may_be_decimal_comma = count == 1 && rows.delimiter() == ',';
  return count > 0 && (are_names || ((count_from_0 || count_from_1) && !may_be_decimal_comma));
}

bool has_length(const Quantity& quantity) { return quantity.plain.starts_with("px"); }

class TableReader {
 public:
  TableReader(TableHeader header, const std::string& name)
      : header_(std::move(header)), file_{name} {}

  SceneFile read() && {
    std::optional<int> blamed_line;
    try {
      columns_ = columns_of(header_.headings);
      settle_units();
      if (has_row_names(header_)) columns_.insert(columns_.begin(), TableColumn{});
      for (TableRow row; header_.rows.next_uncommented(row);) {
        if (row.cells != header_.as_written && !is_comment(row)) read_row(row);
      }
      for (const Unclear& cell : unclear_) {
        blamed_line = file_.lines["ball"][cell.ball];
        put_number(*cell.column, decide(cell), cell.ball);
      }
    } catch (Error& error) {
      error.facts.line = static_cast<std::size_t>(blamed_line.value_or(header_.rows.line()));
      error.facts.misfit.reset();  // a table cannot be given other [units]
      throw file_.located(error);
    }
    name_passed_over();
    return std::move(file_);
  }

 private:
  /// A cell such as 1,234, which only the rest of the file can settle.
  struct Unclear {
    std::size_t ball;
    const TableColumn* column;
    double with_point;
    double with_comma;
  };

  std::vector<Ball>& balls() { return file_.experiment.scene.balls; }

  void put(const Field& field, const Value& value, std::size_t ball) {
    field.check(value);
    field.put(&balls()[ball], value);
  }

  void put_number(const TableColumn& column, double number, std::size_t ball) {
    const double value = number * column.factor;
    const Quantity& quantity = column.field->quantity;
    if (file_.demands_units && column.unit.empty() && has_length(quantity) && value != 0) {
      throw Error(fmt::format(
          "{0} has no unit where other columns have; head it \"{0} ({1})\" or \"{0} ({2})\"",
          column.heading, quantity.si, quantity.plain));
    }
    put(*column.field,
        column.unit.empty() || column.unit == quantity.plain
            ? value
            : Scale{}.read(*column.field, to_text(value) + " " + column.unit),
        ball);
  }

  /// Leaves a unit only on the columns that are to be converted. On a colour or a share it is a
  /// remark.
  void settle_units() {
    for (TableColumn& column : columns_) {
      if (column.unit.empty()) continue;
      const Quantity& quantity = column.field->quantity;
      if (column.unit == "pixel" || column.unit == "pixels") column.unit = "px";
      if (quantity.si.empty()) column.unit.clear();
      if (column.unit.empty() || column.unit == quantity.plain) continue;
      need_decoded(column.unit);
      read_quantity("1 " + column.unit, quantity, {}, column.field->name);
      if (has_length(quantity)) file_.experiment.view.units.emplace();
    }
    file_.demands_units = file_.experiment.view.units.has_value();
    if (file_.demands_units) file_.put_on_earth();
  }

  [[nodiscard]] bool lines_up(const TableRow& row) const {
    return row.cells.size() <= columns_.size() && row.width >= columns_.size();
  }

  /// For a row with no space after its comment mark, which may be part of a colour or a label.
  bool is_comment(const TableRow& row) {
    const std::string& first = row.cells[0];
    const std::string_view mark = comment_mark(first);
    if (mark.empty() || is_missing(first)) return false;
    if (mark[0] != '#' || row.cells.size() == 1) return true;
    if (const Field* field = columns_[0].field; field != nullptr) {
      // "#100" is a row commented out, but "#DIV/0!" and "####" are a spreadsheet's errors.
      const WrittenNumber rest = parse_written_number(first.substr(mark.size()));
      return field->type != FieldType::color &&
             (rest.with_point || rest.with_comma || !lines_up(row));
    }
    if (!std::exchange(warned_of_label_, true)) {
      file_.warnings.push_back(
          fmt::format("{} on line {} is read as a label; a comment needs a space after its #",
                      quote(first), header_.rows.line()));
    }
    return false;
  }

  void drop_closing_comment(TableRow& row) const {
    std::vector<std::string>& cells = row.cells;
    const std::size_t width = columns_.size();
    if (cells.size() < width) return;
    const std::size_t inside = cells[width - 1].find(" #");
    if (inside != std::string::npos) {
      cells[width - 1] = std::string(trimmed(std::string_view(cells[width - 1]).substr(0, inside)));
      cells.resize(width);
    } else if (cells.size() > width && !cells[width].empty() &&
               comment_mark(cells[width]) == cells[width].substr(0, cells[width].find(' '))) {
      cells.resize(width);
    }
  }

  [[noreturn]] void refuse_width(const TableRow& row) const {
    const bool is_short = row.width < columns_.size();
    std::string_view advice = "name every column, and put text with spaces in quotes";
    if (header_.rows.delimiter() == ',') {
      advice =
          "if it has decimal commas, put those numbers in quotes or separate the cells with "
          "semicolons";
    }
    throw Error(fmt::format("this row has {} cells and the header has {}; {}",
                            is_short ? row.width : row.cells.size(), columns_.size(),
                            is_short ? "write NA where there is no value" : advice));
  }

  void read_row(TableRow& row) {
    check_count(Kind::ball, balls().size() + 1);
    drop_closing_comment(row);
    if (!lines_up(row)) refuse_width(row);
    row.cells.resize(columns_.size());
    balls().emplace_back();
    file_.lines["ball"].push_back(header_.rows.line());
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const TableColumn& column = columns_[i];
      const std::string& cell = row.cells[i];
      if (column.field == nullptr) {
        if (column.heading == "id" && cell != std::to_string(balls().size() - 1)) ids_kept_ = false;
      } else if (!is_missing(cell)) {
        read_cell(column, cell);
      } else if (column.field->required) {
        throw Error(fmt::format("{} is {}; every ball needs x, y and r", column.field->name,
                                cell.empty() ? "empty" : quote(cell)));
      }
    }
  }

  void read_cell(const TableColumn& column, const std::string& cell) {
    const Field& field = *column.field;
    const std::size_t ball = balls().size() - 1;
    need_decoded(cell);
    if (field.type == FieldType::color) return put(field, cell, ball);
    if (field.type == FieldType::flag) return put(field, flag_in(cell, field), ball);
    const auto [with_point, with_comma] = parse_written_number(cell);
    if (with_point && with_comma) {
      if (cell.find_first_of(".,") == std::string::npos)
        return put_number(column, *with_point, ball);
      unclear_.push_back({ball, &column, *with_point, *with_comma});
    } else if (with_point) {
      seen_point_ = true;
      put_number(column, *with_point, ball);
    } else if (with_comma) {
      seen_comma_ = true;
      put_number(column, *with_comma, ball);
    } else if (has_unit(cell) && !field.quantity.si.empty() && cell.back() > '9') {
      put(field, Scale{}.read(field, cell) * column.factor, ball);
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
                    cell.column->field->name, to_text(cell.with_point), to_text(cell.with_comma)));
  }

  void name_passed_over() {
    constexpr std::size_t most_named = 30;
    std::string names;
    std::size_t count = 0;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const std::string& heading = columns_[i].heading;
      const bool is_index = (i == 0 && heading.empty()) || (heading == "id" && ids_kept_);
      if (columns_[i].field != nullptr || is_index || ++count > most_named) continue;
      names.append(count > 1 ? ", " : "")
          .append(heading.empty() || heading.find(undecodable) != std::string::npos
                      ? fmt::format("column {}", i + 1)
                      : quote(heading));
    }
    if (count > most_named) names += fmt::format(" and {} more", count - most_named);
    if (count > 0) file_.warnings.push_back("columns passed over: " + names);
  }

  TableHeader header_;
  SceneFile file_;
  std::vector<TableColumn> columns_;
  std::vector<Unclear> unclear_;
  bool seen_point_ = false;
  bool seen_comma_ = false;
  bool ids_kept_ = true;  // an `id` column says just what the order of the rows does
  bool warned_of_label_ = false;
};

}  // namespace

SceneFile parse_table(std::string_view text, const std::string& name) {
  const std::optional<DumpFrame> frame = last_dump_frame(text);
  if (!frame) return TableReader(find_header(text, name), name).read();
  SceneFile file = TableReader(frame->header, name).read();
  const std::size_t rows = file.experiment.scene.balls.size();
  if (frame->balls && *frame->balls != static_cast<double>(rows)) {
    throw FileError(name, static_cast<std::size_t>(frame->header.rows.line()),
                    fmt::format("this frame should have {} rows and has {}; is the file cut short?",
                                to_text(*frame->balls), rows));
  }
  if (frame->frames_in_file > 1) {
    file.warnings.push_back(
        fmt::format("the file has {} frames, and the last is read", frame->frames_in_file));
  }
  return file;
}

}  // namespace ballpit
