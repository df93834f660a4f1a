#include "ballpit/io/numbers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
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

bool is_among(std::string_view text, std::initializer_list<std::string_view> words) {
  if (!text.empty() && text.back() >= '0' && text.back() <= '9') return false;  // most cells
  return std::ranges::count(words, lowercase(text)) > 0;
}

bool is_missing(std::string_view text) {
  return is_among(text, {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "missing", "\\n",
                         "-", "\u2013", "\u2014", ".", "?"});
}

void DecimalMarks::note(const WrittenNumber& number) {
  point = point || (number.with_point && !number.with_comma);
  comma = comma || (number.with_comma && !number.with_point);
}

double WrittenNumber::settled(const DecimalMarks& marks, std::string_view name) const {
  if (!is_unclear()) return with_point ? *with_point : *with_comma;
  if (marks.point != marks.comma) return marks.point ? *with_point : *with_comma;
  // With nothing else to go by, a mark is decimal if it is the usual one.
  const bool has_point = std::abs(*with_point) < std::abs(*with_comma);
  if (!marks.point && has_point != marks.comma_is_usual)
    return has_point ? *with_point : *with_comma;
  throw Error(std::string(name) + " is ambiguous: it could be " + to_text(*with_point) + " or " +
              to_text(*with_comma) +
              "; write it with no thousands separator, or with one more decimal");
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

WrittenAmount split_unit(std::string_view text) {
  const WrittenNumber whole = parse_written_number(text);
  if (whole.exists()) return {whole, {}};
  const auto starts_unit = [](char c) {
    return (c | 32) >= 'a' && (c | 32) <= 'z' && (c | 32) != 'e';
  };
  std::size_t end = std::ranges::find_if(text, starts_unit) - text.begin();
  for (const std::string_view sign : {"\u00b5", "\u03bc", "\u00b0"})
    end = std::min(end, text.find(sign));
  return {parse_written_number(trimmed(text.substr(0, end))), text.substr(end)};
}

}  // namespace ballpit
