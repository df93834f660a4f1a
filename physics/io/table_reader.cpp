// Turns a table's rows into balls.
#include "ballpit/schema/kinds.hpp"
#include "physics/io/table_layout.hpp"

namespace ballpit {
namespace {

bool flag_in(const std::string& cell, const Field& field) {
  const std::optional<double> number = parse_number(cell);
  if (number == 1.0 || is_among(cell, {"true", "t", "yes", "y", "wahr", "vrai"})) return true;
  if (number == 0.0 || is_among(cell, {"false", "f", "no", "n", "falsch", "faux"})) return false;
  throw Error(fmt::format("{} must be true or false, not {}", field.name, quote(cell)));
}

/// By the first word of the first cell that has one. Elsewhere, a "sum" or "max" may be a note.
bool is_totals(const TableRow& row) {
  if (std::ranges::any_of(row.cells, [](auto& it) { return is_among(it, {"total"}); })) return true;
  const auto label = std::ranges::find_if_not(row.cells, &std::string::empty);
  return label != row.cells.end() &&
         is_among(
             label->substr(0, label->find_first_of(" :(.")),
             {"total",   "totals", "grand",  "subtotal", "sum",      "summe", "somme",   "mean",
              "average", "avg",    "median", "min",      "minimum",  "max",   "maximum", "sd",
              "std",     "stdev",  "stddev", "sem",      "variance", "count"});
}

/// As pandas heads a table whose columns have no names.
bool counts_columns(const TableRow& row) {
  std::size_t next = 0;
  return std::ranges::all_of(row.cells, [&](auto& cell) { return cell == std::to_string(next++); });
}

const Quantity& quantity_of(const TableColumn& column) {
  return column.read_as.starts_with("momentum") ? quantities::momentum : column.field->quantity;
}

bool has_length(const Quantity& it) { return it.plain.find("px") != std::string_view::npos; }

class TableReader {
 public:
  TableReader(std::string_view text, SceneFile& file) : table_(layout_of(text)), file_(file) {}

  void read(const TableOptions& options) {
    try {
      settle_columns(options);
      for (TableRow row; rows_.next(row);) {
        if (row.cells != table_.header_row && !is_comment(row)) read_row(row);
      }
    } catch (Error& error) {
      error.facts.line = static_cast<std::size_t>(std::max(1, rows_.line()));
      throw;
    }
    if (table_.is_dump) std::ranges::stable_sort(entries_, {}, &Entry::id);
    for (const Entry& entry : entries_) {
      file_.experiment.scene.balls.push_back(entry.ball);
      file_.lines["ball"].push_back(entry.line);
    }
    if (!totals_.empty())
      file_.warnings.push_back(fmt::format("totals or statistics are passed over, on line {}",
                                           fmt::join(totals_, ", ")));
    name_passed_over();
    if (!table_.warning.empty()) file_.warnings.push_back(table_.warning);
    file_.demands_units = has_converted_ && !has_bare_;
    fit_world(file_, !table_.box.empty());
  }

 private:
  struct Entry {
    int line;
    double id = 0;
    Ball ball{};
  };

  /// Every unit comes through here. On a colour or a share, all but % are remarks.
  double factor_of(const TableColumn& column, const std::string& unit) {
    const Quantity& quantity = quantity_of(column);
    if (unit == "%" && quantity.si.empty()) return 0.01;
    if (unit.empty() || quantity.si.empty() || unit == quantity.plain) return 1;
    need_decoded(unit);
    has_converted_ = has_converted_ || has_length(quantity);
    return read_quantity("1 " + unit, quantity, {}, column.field->name);
  }

  void settle_columns(const TableOptions& options) {
    try {
      choose_columns(columns_, options.columns);
      check_columns(columns_, !options.radius.empty());
      use_title_unit();
    } catch (Error& error) {
      error.facts.needs_table_options = !columns_.empty();
      throw;
    }
    for (TableColumn& column : columns_) {
      if (column.field == nullptr) continue;
      const Quantity& quantity = quantity_of(column);
      if (table_.units) {
        column.state_unit(std::string(quantity.si));
        column.factor = Scale{*table_.units, true}.factor(quantity);
      }
      column.factor *= factor_of(column, column.unit);
      if (quantity == quantities::momentum && column_for(columns_, "mass") == nullptr)
        throw Error("momenta give no speeds without a column of masses");
    }
    if (!options.radius.empty()) use_radius(options.radius);
    refuses_bare_ = has_converted_;
    if (table_.box.empty()) return;
    Settings& world = file_.experiment.scene.settings;
    world.width = converted(table_.box[0].size, column_for(columns_, "x")->factor);
    world.height = converted(table_.box[1].size, column_for(columns_, "y")->factor);
  }

  /// For a table whose own lengths state none.
  void use_title_unit() {
    std::vector<TableColumn*> lengths;
    for (TableColumn& column : columns_) {
      if (column.field == nullptr || quantity_of(column) != quantities::length) continue;
      if (!column.unit.empty()) return;
      lengths.push_back(&column);
    }
    const std::string unit = length_unit_in(table_.title);
    if (unit.empty() || unit == "px") return;
    for (TableColumn* const column : lengths) column->unit = unit;
    file_.warnings.push_back(fmt::format("lengths are read in {}, as the title says", unit));
  }

  void use_radius(const std::string& text) {
    if (column_for(columns_, "r") != nullptr)
      return file_.warnings.push_back("the table has its own radii, so the one given is not used");
    const WrittenNumber radius = parse_written_number(text);
    if (!(radius.with_point > 0.0))
      throw Error("the radius must be a length, such as 5 or 2 mm, not " + quote(text));
    if (has_converted_ && radius.unit.empty()) {
      const std::string& unit = column_for(columns_, "x")->unit;
      throw Error(
          fmt::format("the given radius needs a unit, as the table has units; write it as {} {}",
                      *radius.with_point, unit.empty() ? "px" : unit));
    }
    put_number({.field = &schema_of<Ball>().field("r")}, *radius.with_point, radius.unit, blank_);
  }

  /// A mark with no space after it may be part of a colour, a label or a spreadsheet's "#DIV/0!".
  bool is_comment(const TableRow& row) {
    const std::string& first = row.cells[0];
    const std::string_view mark = comment_mark(first);
    if (mark.empty() || is_missing(first)) return false;
    if (mark[0] != '#' || !row.fits(columns_.size())) return true;
    const bool hides_number = parse_written_number(trimmed(first.substr(1))).exists();
    if (columns_[0].field != nullptr) return columns_[0].read_as != "color" && hides_number;
    file_.warnings.emplace_back(
        "a row that starts with # is read as a ball; for a comment, put a space after the #");
    return false;
  }

  void read_row(TableRow& row) {
    if (entries_.empty() && table_.header_row.empty() && counts_columns(row))
      return file_.warnings.push_back(
          "the first row, 0, 1, 2 and so on, is passed over as column numbers");
    if (is_totals(row)) return totals_.push_back(rows_.line());
    check_count(Kind::ball, entries_.size() + 1);
    row.cut_to(columns_.size());
    Entry& entry = entries_.emplace_back(Entry{.line = rows_.line(), .ball = blank_});
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (columns_[i].name == "id") entry.id = parse_number(row.cells[i]).value_or(0);
      if (columns_[i].field != nullptr) read_cell(columns_[i], row.cells[i], entry.ball);
    }
    for (const TableColumn& column : columns_) {
      if (column.read_as == "momentum_x") entry.ball.vx /= entry.ball.mass;
      if (column.read_as == "momentum_y") entry.ball.vy /= entry.ball.mass;
    }
  }

  void read_cell(const TableColumn& column, const std::string& cell, Ball& ball) {
    const Field& field = *column.field;
    if (is_missing(cell) && !field.required) return;
    if (is_missing(cell))
      throw Error(fmt::format("{} is {}; every ball needs x, y and r", field.name,
                              cell.empty() ? "empty" : quote(cell)));
    need_decoded(cell);
    if (column.read_as == "color") return field.put(&ball, cell);
    if (field.type == FieldType::flag) return field.put(&ball, flag_in(cell, field));
    const WrittenNumber number = parse_written_number(cell);
    if (!number.exists() || (!number.unit.empty() && field.quantity.si.empty()))
      throw Error(fmt::format("{} must be a number, not {}", field.name, quote(cell)));
    put_number(column, value_of(number, field), number.unit, ball);
  }

  void put_number(const TableColumn& column, double number, const std::string& unit, Ball& ball) {
    const Field& field = *column.field;
    if (field.type == FieldType::color) {
      if (!(number >= 0 && number <= 1)) throw Error(column.heading + " must be from 0 to 1");
      const auto level = static_cast<std::uint32_t>(std::lround(number * 255));
      const std::size_t shift = 8 * std::string_view("bgr").find(column.read_as.back());
      ball.color = Color{static_cast<std::uint32_t>(ball.color.value_or(Color{})) | level << shift};
      return;
    }
    const bool is_bare = unit.empty() && column.unit.empty() && number != 0;
    has_bare_ = has_bare_ || (is_bare && has_length(field.quantity));
    if (refuses_bare_ && (has_bare_ || (is_bare && field.name == "spin"))) {
      throw Error(fmt::format("{} has no unit where lengths have; give it one, such as {} or {}",
                              field.name, quantity_of(column).si, quantity_of(column).plain));
    }
    if (!table_.box.empty() && (field.name == "x" || field.name == "y")) {
      const TableLayout::Side& side = table_.box[field.name == "x" ? 0 : 1];
      number = column.read_as.ends_with('s') ? converted(number, side.size) : number - side.low;
      if (side.periodic && number != side.size)
        number -= side.size * std::floor(number / side.size);
    }
    const double factor = unit.empty() ? column.factor : factor_of(column, unit);
    number = converted(number, column.read_as == "diameter" ? factor / 2 : factor);
    // How large or small a converted number may be depends on units that are not yet chosen.
    const bool is_sound = std::isfinite(number) && (number > 0 || field.allowed.min < 0);
    if (!has_converted_ || !is_sound || field.quantity.si.empty()) field.check_number(number);
    field.put(&ball, number);
  }

  /// 1,234 has the decimal mark of the other numbers. If they show none, its own must be the usual.
  double value_of(const WrittenNumber& number, const Field& field) {
    const double with_point = number.with_point ? *number.with_point : *number.with_comma;
    const double with_comma = number.with_comma.value_or(with_point);
    if (with_point == with_comma) return with_point;
    if (!marks_) marks_ = marks_in_file();
    if (marks_->size() == 1) return marks_->contains('.') ? with_point : with_comma;
    const bool has_point = std::abs(with_point) < std::abs(with_comma);
    const bool point_is_usual = rows_.delimiter() != ';';
    if (marks_->empty() && has_point == point_is_usual) return has_point ? with_point : with_comma;
    throw Error(
        fmt::format("{} is ambiguous: it could be {} or {}; write it with no thousands separator, "
                    "or with one more decimal",
                    field.name, to_text(with_point), to_text(with_comma)));
  }

  /// The decimal marks of the numbers that can be read in only one way.
  [[nodiscard]] std::set<char> marks_in_file() const {
    std::set<char> marks;
    RowReader rows = table_.rows;
    for (TableRow row; rows.next(row);) {
      for (std::size_t i = 0; i < std::min(columns_.size(), row.cells.size()); ++i) {
        const WrittenNumber it = parse_written_number(columns_[i].field ? row.cells[i] : "");
        if (!it.with_point != !it.with_comma) marks.insert(it.with_point ? '.' : ',');
      }
    }
    return marks;
  }

  void name_passed_over() {
    constexpr std::size_t most_named = 30;
    const bool keeps_order = std::ranges::is_sorted(entries_, {}, &Entry::id);
    std::vector<std::string> names;
    for (const TableColumn& it : columns_) {
      if (it.field != nullptr || it.name.empty() || (it.name == "id" && keeps_order)) continue;
      const bool is_legible = it.heading.find(undecodable) == std::string::npos;
      names.push_back(is_legible ? quote(it.heading)
                                 : fmt::format("column {}", &it - columns_.data() + 1));
    }
    if (names.size() > most_named) names.resize(most_named), names.back() = "and more";
    if (!names.empty())
      file_.warnings.push_back(fmt::format("columns passed over: {}", fmt::join(names, ", ")));
  }

  TableLayout table_;
  SceneFile& file_;
  RowReader rows_ = table_.rows;
  TableColumns& columns_ = table_.columns;
  Ball blank_;  // what each row starts from: it has the given radius
  std::vector<Entry> entries_;
  std::vector<int> totals_;              // their lines
  std::optional<std::set<char>> marks_;  // sought only for a cell such as 1,234
  bool has_converted_ = false;           // a length or a speed
  bool has_bare_ = false;
  bool refuses_bare_ = false;  // as a whole column is converted, and not just a cell
};

}  // namespace

SceneFile parse_table(std::string_view text, const std::string& name, const TableOptions& options) {
  SceneFile file{name};
  try {
    TableReader(text, file).read(options);
  } catch (Error& error) {
    if (error.facts.misfit) {
      error.facts.pieces.emplace_back(". If it has a unit, head it with that");
      error.facts.needs_table_options = error.facts.misfit->first.quantity == quantities::length;
    }
    error.facts.misfit.reset();  // a table cannot be given other [units]
    throw file.located(error);
  }
  return file;
}

TablePreview preview_table(const std::string& name) {
  const std::string text = decode_text(read_bytes(name), name);
  TableLayout table = layout_of(text);
  choose_columns(table.columns);
  TablePreview preview;
  for (const TableColumn& column : table.columns) {
    preview.headings.push_back(column.heading);
    preview.read_as.push_back(column.read_as);
  }
  for (TableRow row; preview.rows.size() < TablePreview::most_rows && table.rows.next(row);)
    preview.rows.emplace_back(row.cells).resize(table.columns.size());
  return preview;
}

}  // namespace ballpit
