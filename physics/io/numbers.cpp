#include "ballpit/io/numbers.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "ballpit/support/text.hpp"

namespace ballpit {
namespace {

constexpr std::array<std::string_view, 4> spaces{" ", "\t", "\u00a0", "\u202f"};

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

/// Whether these digits are in groups of three after a first group of one to three.
bool well_grouped(std::string_view whole, std::string_view separators) {
  if (whole.size() % 4 == 0 || whole[0] == '0') return false;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    if ((separators.find(whole[i]) != std::string_view::npos) != ((whole.size() - i) % 4 == 0))
      return false;
  }
  return true;
}

std::optional<double> parse_with_mark(std::string text, char mark, std::string_view separators) {
  const std::size_t start = std::min(text.find_first_not_of("+-"), text.size());
  const std::string_view whole =
      std::string_view(text).substr(start, text.find(mark, start) - start);
  if (whole.find_first_of(separators) != std::string_view::npos) {
    if (!well_grouped(whole, separators) || whole.find_first_of("eE") != std::string_view::npos)
      return std::nullopt;
    const auto end = text.begin() + static_cast<std::ptrdiff_t>(start + whole.size());
    text.erase(std::remove_if(text.begin(), end,
                              [&](char c) { return separators.find(c) != std::string_view::npos; }),
               end);
  }
  std::ranges::replace(text, mark, '.');
  return parse_number(text);
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : spaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

WrittenNumber parse_written_number(std::string_view text) {
  if (text.size() > 400) return {};
  std::string plain(text.substr(text.starts_with('\'') ? 1 : 0));  // a spreadsheet's "this is text"
  replace_all(plain, "\u2212", "-");
  replace_all(plain, "\u2019", "'");
  for (const std::string_view fortran : {"D+", "D-"})
    replace_all(plain, fortran, fortran == "D+" ? "e+" : "e-");
  for (const std::string_view space : spaces) replace_all(plain, space, " ");
  return {parse_with_mark(plain, '.', ", '"), parse_with_mark(plain, ',', ". '")};
}

}  // namespace ballpit
