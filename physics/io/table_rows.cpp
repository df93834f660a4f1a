#include "physics/io/table_rows.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "ballpit/error.hpp"
#include "ballpit/io/numbers.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit {
namespace {

constexpr std::size_t most_columns = 20'000;  // more than a spreadsheet has

/// As under the header of a Markdown table, or around it.
bool is_ruled(std::string_view line) {
  return line.starts_with("```") || line.find_first_not_of("-=+:| \t") == std::string_view::npos;
}

}  // namespace

std::string_view comment_mark(std::string_view text) {
  return text.substr(0, text.find_first_not_of(text.starts_with("//") ? "/" : "#%!"));
}

bool is_plain_comment(std::string_view line) {
  const std::size_t mark = comment_mark(line).size();
  return mark > 0 && (mark == line.size() || line[mark] == ' ');
}

void TableRow::cut_to(std::size_t count) {
  const std::size_t inside = cells.size() < count ? std::string::npos : cells[count - 1].find(" #");
  if (inside != std::string::npos) {
    cells[count - 1] = std::string(trimmed(cells[count - 1].substr(0, inside)));
  } else if (!fits(count) && !(cells.size() > count && is_plain_comment(cells[count]))) {
    const char* const advice = width < count
                                   ? "write NA where there is no value"
                                   : "name every column, and quote text and decimal commas";
    throw Error(fmt::format("this row has {} cells and the header has {}; {}",
                            width < count ? width : cells.size(), count, advice));
  }
  cells.resize(count);
}

bool RowReader::next(TableRow& row, bool skip_comments) {
  std::vector<std::string>& cells = row.cells;
  for (cells.clear(); cells.empty() && at_ < text_.size();) {
    line_ = ++lines_read_;
    const std::string_view line = text_.substr(at_, text_.find('\n', at_) - at_);
    if (is_ruled(line) || (skip_comments && is_plain_comment(trimmed(line)))) {
      at_ += line.size() + 1;
      continue;
    }
    row.quoted = 0;
    do {
      if (cells.size() == most_columns)
        throw Error("too many columns; the limit is " + with_commas(most_columns));
      bool quoted = false;
      cells.push_back(cell(quoted));
      if (quoted) ++row.quoted;
      if (cells.size() == 1) row.starts_quoted = quoted;
    } while (at_ < text_.size() && is_delimiter(text_[at_++]));
    row.width = cells.size();
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    if (delimiter_ == ' ') row.width = cells.size();
  }
  return !cells.empty();
}

std::string RowReader::cell(bool& quoted) {
  while (at_ < text_.size() && (text_[at_] == ' ' || (delimiter_ == ' ' && text_[at_] == '\t')))
    ++at_;
  std::string content;
  for (; at_ < text_.size() && text_[at_] == '"'; quoted = true) {
    const std::size_t close = text_.find('"', at_ + 1);
    if (close == std::string_view::npos) throw Error("a quote opens here and is never closed");
    const std::string_view inside = text_.substr(at_ + 1, close - at_ - 1);
    lines_read_ += static_cast<int>(std::ranges::count(inside, '\n'));
    content.append(quoted ? "\"" : "").append(inside);  // a doubled quote stands for one
    at_ = close + 1;
  }
  const std::size_t start = at_;
  while (at_ < text_.size() && !is_delimiter(text_[at_]) && text_[at_] != '\n') ++at_;
  return std::string(trimmed(content.append(text_.substr(start, at_ - start))));
}

}  // namespace ballpit
