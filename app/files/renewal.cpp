#include "app/files/renewal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "ballpit/io/numbers.hpp"
#include "ballpit/io/text_file.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit::app {
namespace {

/// Takes the text up to the next `end` off the front.
std::string_view take_until(char end, std::string_view& text) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return trimmed(taken);
}

std::vector<std::string_view> take_cells(std::string_view& text) {
  std::vector<std::string_view> cells;
  for (std::string_view line = take_until('\n', text); !line.empty();)
    cells.push_back(take_until(',', line));
  return cells;
}

/// Putting a number in SI and back may change its last digits.
bool is_same_cell(std::string_view one, std::string_view other) {
  const double number = parse_number(one).value_or(NAN);
  return std::abs(number - parse_number(other).value_or(NAN)) <= 1e-12 * std::abs(number) ||
         lowercase(one) == other;
}

}  // namespace

// It compares the texts, and so holds whatever the reader of tables passes over or converts.
void refuse_to_lose_cells(const std::string& table, std::string_view state) {
  const std::string text = decode_text(read_bytes(table), table);
  std::string_view rest = text;
  std::size_t line = 1;
  const auto refuse = [&](std::string_view cell) {
    throw FileError(
        table, line,
        fmt::format("--state would write over the input and lose {}; give it a file of its own",
                    quote(cell)));
  };
  const std::vector<std::string_view> headings = take_cells(state);
  std::vector<std::size_t> columns;
  for (const std::string_view heading : take_cells(rest)) {
    columns.push_back(std::ranges::find(headings, heading) - headings.begin());
    if (columns.back() == headings.size()) refuse(heading);
  }
  for (++line; !rest.empty(); ++line) {
    const std::vector<std::string_view> cells = take_cells(rest);
    if (cells.empty()) continue;
    const std::vector<std::string_view> written = take_cells(state);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const bool is_kept = i < columns.size() && columns[i] < written.size() &&
                           is_same_cell(cells[i], written[columns[i]]);
      if (!is_kept && !cells[i].empty()) refuse(cells[i]);
    }
  }
}

std::optional<std::size_t> line_of_comment(const std::string& scene) {
  const std::string text = decode_text(read_bytes(scene), scene);
  std::size_t at = text.starts_with(hash_comment) ? text.find('\n') : 0;
  for (; (at = text.find_first_of("#\"'", at)) != std::string::npos; ++at) {
    if (text[at] == '#') return std::ranges::count(text.substr(0, at), '\n') + 1;
    at = end_of_string(text, at);
  }
  return std::nullopt;
}

void refuse_to_lose_comments(const std::string& scene) {
  if (const std::optional<std::size_t> line = line_of_comment(scene)) {
    throw FileError(
        scene, *line,
        "--save would write over the input and lose this comment; give it a file of its own");
  }
}

}  // namespace ballpit::app
