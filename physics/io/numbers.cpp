#include "ballpit/io/numbers.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>

#include "ballpit/io/text_file.hpp"
#include "ballpit/schema/units.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit {
namespace {

constexpr std::array<std::string_view, 4> spaces{" ", "\t", "\u00a0", "\u202f"};

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

/// With a decimal point. Thousands come in threes, after a first group of one to three digits.
std::optional<double> parse_grouped(std::string text) {
  const std::size_t point = std::min(text.find('.'), text.size());
  std::size_t end = point;  // of the first group
  while (end > 4 && std::string_view(", '").find(text[end - 4]) != std::string_view::npos)
    text.erase(end -= 4, 1);
  if (end == point) return parse_number(text);
  const std::size_t start = text.find_first_not_of("+-");
  const bool starts_well = end > start && end - start <= 3 && text[start] != '0';
  const bool ends_well = text.find_first_of("eE") >= text.find('.');  // 1,234e3 has a decimal comma
  return starts_well && ends_well ? parse_number(text) : std::nullopt;
}

bool starts_like_unit(std::string_view text) {
  return ((text[0] | 32) >= 'a' && (text[0] | 32) <= 'z') || text.starts_with("\u00b5") ||
         text.starts_with("\u03bc") || text.starts_with("\u00b0");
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

bool is_among(std::string_view text, std::initializer_list<std::string_view> words) {
  if (!text.empty() && text.back() >= '0' && text.back() <= '9') return false;  // most cells
  return std::ranges::count(words, lowercase(text)) > 0;
}

bool is_missing(std::string_view text) {
  return is_among(text, {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "missing", "\\n",
                         "-", "\u2013", "\u2014", ".", "?"});
}

WrittenNumber parse_written_number(std::string_view text) {
  if (text.size() > 400) return {};
  std::string plain(text.substr(text.starts_with('\'') ? 1 : 0));  // a spreadsheet's "this is text"
  constexpr std::string_view numeric = "0123456789+-eE.,' ";
  std::string unit;
  if (plain.find_first_not_of(numeric) != std::string::npos) {  // most cells need none of this
    replace_all(plain, "\u2212", "-");
    replace_all(plain, "\u2019", "'");
    replace_all(plain, "D+", "e+");  // Fortran's
    replace_all(plain, "D-", "e-");
    for (const std::string_view space : spaces) replace_all(plain, space, " ");
    std::size_t end = plain.find_first_not_of(numeric);
    if (end == std::string::npos || parse_number(plain)) end = plain.size();  // nan is no unit
    if (end < plain.size() && !starts_like_unit(plain.substr(end))) return {};
    unit = unit_in(plain.substr(end));
    plain = trimmed(plain.substr(0, end));
  }
  std::string swapped = plain;
  for (char& c : swapped) c = c == ',' ? '.' : c == '.' ? ',' : c;
  return {parse_grouped(plain), parse_grouped(swapped), unit};
}

std::string unit_in(std::string_view text) {
  static const std::map<std::string, std::string> spelled{
      {"pixel", "px"}, {"pixels", "px"}, {"metres", "m"}, {"meters", "m"}, {"microns", "um"},
      {"inch", "in"},  {"inches", "in"}, {"feet", "ft"},  {"grams", "g"},  {"lbs", "lb"},
      {"mps", "m/s"},  {"m/sec", "m/s"}, {"kmh", "km/h"}, {"kph", "km/h"}};
  text = text.substr(0, text.find_first_of(")]"));
  std::string unit(trimmed(text.substr(std::min(text.find_first_not_of("([/_ .,-"), text.size()))));
  if (unit.starts_with("in ") || unit.starts_with("in_")) unit.erase(0, 3);
  for (const std::string_view per : {"_per_", " per ", "_"}) replace_all(unit, per, "/");
  for (const std::string_view micro : {"µ", "μ"}) replace_all(unit, micro, "u");
  const bool is_mega = unit.size() > 1 && unit[0] == 'M' && unit[1] >= 'a';  // Mm is not mm
  if (is_mega || is_unit(unit)) return unit;
  const std::string lower = lowercase(unit);
  if (spelled.contains(lower)) return spelled.at(lower);
  return is_unit(lower) ? lower : unit;
}

}  // namespace ballpit
