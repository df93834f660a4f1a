// Finds where a table's rows start, and the headings and units above them.
#include "physics/io/table_layout.hpp"

namespace ballpit {
namespace {

constexpr int most_title_rows = 1000;
constexpr std::string_view delimiters = ",;\t| ";

bool is_amount(const std::string& cell) { return parse_written_number(cell).exists(); }

/// A fault may only mean the wrong delimiter. If not, reading the balls will report it.
bool peek(RowReader& rows, TableRow& row, bool skip_comments = true) {
  try {
    return rows.next(row, skip_comments);
  } catch (const Error&) {
    return false;
  }
}

/// Takes out the words that stand over no column: the "#" and "(px)" of "# x (px) y (px)".
TableColumns columns_in(std::vector<std::string> cells, bool spaced) {
  const std::size_t mark = comment_mark(cells[0]).size();
  if (mark > 0 && (mark < cells[0].size() || spaced))
    cells[0] = std::string(trimmed(cells[0].substr(std::max(mark, cells[0].find(':') + 1))));
  std::vector<std::string> headings;
  bool in_unit = false;
  for (const std::string& cell : cells) {
    if (spaced && headings.empty() && (cell.empty() || cell.ends_with(':'))) continue;
    const bool opens = cell == "/" || cell == "in" || cell.find_first_of("([") == 0;
    const bool joins = spaced && !headings.empty() && (in_unit || opens);
    std::string& heading = joins ? headings.back().append(" ") : headings.emplace_back();
    const std::size_t last = heading.append(cell).find_last_of("([])");
    in_unit = last == std::string::npos ? opens : heading[last] == '(' || heading[last] == '[';
  }
  TableColumns columns(headings.size());
  std::ranges::transform(headings, columns.begin(), column_headed);
  return columns;
}

/// Empty unless this is a row of units for so many columns.
std::vector<std::string> units_in(TableRow row, std::size_t columns) {
  std::vector<std::string>& cells = row.cells;
  if (cells.size() > columns && is_plain_comment(cells[0])) cells.erase(cells.begin());
  cells[0].erase(0, comment_mark(cells[0]).size());
  if (!row.fits(columns) || std::ranges::any_of(cells, is_amount)) return {};
  std::ranges::transform(cells, cells.begin(), unit_in);
  const bool are_dashes = std::ranges::count(cells, "") == std::ssize(cells);
  return are_dashes || std::ranges::any_of(cells, is_unit) ? cells : std::vector<std::string>{};
}

/// The row and delimiter that name the most columns. Failing two of x, y and r, it is whatever
/// stands over the first row of numbers.
TableLayout likeliest_header(std::string_view text) {
  TableLayout best{RowReader(text, ',')};
  std::tuple<int, bool, std::ptrdiff_t> best_likeness{1, false, 1};
  const auto offer = [&](const TableLayout& layout, decltype(best_likeness) likeness) {
    if (likeness > best_likeness) best = layout, best_likeness = likeness;
  };
  for (const char delimiter : delimiters) {
    if (delimiter == ' ' && std::get<bool>(best_likeness)) break;  // a title may mention x, y and r
    RowReader rows(text, delimiter);
    TableLayout above{rows};
    bool met_numbers = false;
    for (TableRow row; rows.line() < most_title_rows && peek(rows, row, false);) {
      const TableLayout here{rows, columns_in(row.cells, delimiter == ' '), row.cells};
      TableColumns chosen = here.columns;
      choose_columns(chosen);
      const auto known = std::ranges::count_if(chosen, &TableColumn::field);
      int needed = 0;
      for (const char* const field : {"x", "y", "r"}) needed += column_for(chosen, field) ? 1 : 0;
      if (needed >= 2) offer(here, {needed, comment_mark(row.cells[0]).empty(), known});
      // With a gap, such as NA, a row is still a ball's, and has to be refused as one.
      const auto gaps =
          std::ranges::count_if(row.cells, [](auto& it) { return !it.empty() && is_missing(it); });
      auto numbers = std::ranges::count_if(row.cells, is_amount);
      if (numbers > 0 && numbers + gaps == std::ssize(row.cells)) numbers += gaps;
      if (numbers < 2 || is_plain_comment(row.cells[0])) {
        if (above.columns.empty() || units_in(row, above.columns.size()).empty()) above = here;
      } else if (!met_numbers) {
        met_numbers = true;
        if (!row.fits(above.columns.size())) above.columns = TableColumns(row.cells.size());
        offer(above, {1, false, numbers});
      }
    }
  }
  return best;
}

/// A header in a comment is free text: numpy.savetxt puts "# x,y,r" over cells with spaces between
/// them. So the first row has the last word on the delimiter, and on whether "#" is a column.
void fit_to_first_row(TableLayout& table) {
  for (const char delimiter : table.rows.delimiter() + std::string(delimiters)) {
    RowReader rows = table.rows;
    rows.set_delimiter(delimiter);
    TableRow row;
    if (!peek(rows, row)) continue;
    if (table.columns[0].name.empty() && row.width + 1 == table.columns.size() && delimiter == '\t')
      table.columns.erase(table.columns.begin());
    if (row.fits(table.columns.size())) return table.rows.set_delimiter(delimiter);
  }
}

/// R and pandas start each row with a name that has no heading. An extra cell could as well be a
/// decimal comma or a forgotten heading, so every row must have one, and it must look like a name:
/// a word, something in quotes, or a count of the rows.
bool has_row_names(RowReader rows, std::size_t headings) {
  bool are_names = true;
  bool count_up = true;
  std::size_t count = 0;
  std::size_t first = 0;
  for (TableRow row; peek(rows, row); ++count) {
    if (!row.fits(headings + 1) || (count == 0 && row.fits(headings))) return false;
    const std::string& name = row.cells[0];
    if (count == 0 && name == "1") first = 1;
    const WrittenNumber number = parse_written_number(name);
    const bool has_letters =
        !number.exists() || (!number.unit.empty() && !is_unit(unit_in(number.unit)));
    const bool is_word = has_letters && !is_missing(name);
    const bool is_whole = name.find_first_not_of("0123456789") == std::string::npos;
    are_names = are_names && (is_word || (is_whole && row.starts_quoted && row.quoted < row.width));
    count_up = count_up && name == std::to_string(first + count);
  }
  const bool may_be_decimal_comma = count == 1 && rows.delimiter() == ',';
  return count > 0 && (are_names || (count_up && !may_be_decimal_comma));
}

/// Takes the text up to the first of `ends` off the front, and that one too.
std::string_view take_until(std::string_view& text, std::string_view ends) {
  const std::string_view taken = text.substr(0, text.find_first_of(ends));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

bool is_length_unit(const std::string& unit) {
  try {
    return is_unit(unit) && read_quantity("1 " + unit, quantities::length, {}, "x") > 0;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

std::string length_unit_in(std::string_view title) {
  std::set<std::string> found;
  bool promises_one = false;
  while (!title.empty()) {
    const std::string_view line = take_until(title, "\n");
    bool lists_units = false;
    std::string before;
    for (std::string_view rest = line; !rest.empty();) {
      const std::size_t at = line.size() - rest.size();
      const std::string_view word = take_until(rest, " \t,;:=.\"#%([])");
      if (word.empty()) continue;
      const std::string_view after = trimmed(line.substr(at + word.size()));
      const bool is_bracketed =
          at > 0 && (line[at - 1] == '(' || line[at - 1] == '[') && after.find_first_of(")]") == 0;
      const std::string unit = unit_in(word);
      if ((lists_units || is_bracketed || before == "in") && word != "in" && word != "M" &&
          is_length_unit(unit))
        found.insert(unit);
      before = lowercase(word);
      if (before != "unit" && before != "units") continue;
      lists_units = true;
      promises_one = promises_one || after.find_first_of(":=") == 0;
    }
  }
  constexpr std::string_view cure = "head each column with its unit, as in 'x (m)' or 'x (px)'";
  if (found.size() > 1)
    throw Error(fmt::format("the title states both {}; {}", fmt::join(found, " and "), cure));
  if (promises_one && found.empty())
    throw Error(fmt::format("the title states units, but no known length; {}", cure));
  return found.empty() ? "" : *found.begin();
}

TableLayout layout_of(std::string_view text) {
  if (const std::optional<TableLayout> frame = last_dump_frame(text)) return *frame;
  TableLayout table = likeliest_header(text);
  if (table.header_row.empty()) return table;
  const bool is_headed =
      std::ranges::any_of(table.columns, [](auto& it) { return !it.name.empty(); });
  const int header_line = is_headed ? table.rows.line() : 0;
  RowReader below = table.rows;
  if (TableRow row; peek(below, row, false) && row.cells != table.header_row) {
    const std::vector<std::string> units = units_in(row, table.columns.size());
    for (std::size_t i = 0; i < units.size(); ++i) table.columns[i].state_unit(units[i]);
    if (!units.empty()) table.rows = below;
  }
  if (!comment_mark(table.header_row[0]).empty()) fit_to_first_row(table);
  if (has_row_names(table.rows, table.columns.size())) table.columns.emplace(table.columns.begin());
  below = table.rows;
  TableRow first;
  peek(below, first);
  for (int line = 1; line < below.line(); ++line) {
    const std::string_view words = take_until(text, "\n");
    if (!is_headed || line < header_line || line > table.rows.line())
      table.title.append(words).append("\n");
  }
  return table;
}

}  // namespace ballpit
