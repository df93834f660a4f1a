#include "physics/io/toml_cures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "ballpit/io/numbers.hpp"
#include "ballpit/io/text_file.hpp"
#include "ballpit/schema/units.hpp"
#include "ballpit/support/text.hpp"
#include "physics/io/toml_outline.hpp"

namespace ballpit {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::string_view small_letters = "abcdefghijklmnopqrstuvwxyz";

bool lacks_quotes(std::string_view value) {
  std::string plain = lowercase(value);
  std::erase(plain, '_');
  const bool is_layers = plain.starts_with("0x") || plain.starts_with("0b");
  if (is_layers || parse_number(plain) || plain == "true" || plain == "false") return false;
  const bool has_name =
      plain.find_first_of(small_letters) != std::string::npos || plain.ends_with("°");
  return plain.starts_with('#') || plain.find_first_of(small_letters) == 0 ||
         (has_name && has_unit(value));
}

/// The value with no quotes that starts here, or nothing if it is a key.
std::string_view bare_value(std::string_view rest, bool in_brackets) {
  const std::size_t end = rest.find_first_of(in_brackets ? "#=,]}" : "#=", 1);
  return end != std::string_view::npos && rest[end] == '=' ? "" : trimmed(rest.substr(0, end));
}

bool has_decimal_comma(std::string_view value) {
  const std::size_t comma = value.find_first_not_of("+-0123456789");
  return comma > 0 && comma != std::string_view::npos && value[comma] == ',' &&
         value.find_first_of(decimal_digits, comma) == comma + 1;
}

}  // namespace

std::string cure_for_line(std::string_view text, int line) {
  for (; line > 1; --line) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  text = trimmed(text.substr(0, text.find('\n')));
  if (text.starts_with("```")) return "this line is Markdown's fence around the scene; remove it";
  if (std::ranges::any_of(text, [](unsigned char c) { return c < ' ' && c != '\t'; }))
    return "this line has a control character, such as a terminal's colour code; remove it";
  // A table's heading has no values, but a line of a list may start with one.
  if (text.find_first_of("=,") == std::string_view::npos) return "";
  std::string cured;
  std::string first_value;
  std::size_t copied = 0;
  std::size_t at = 0;
  for (bool in_brackets = false; at < text.size() && text[at] != '#'; ++at) {
    const char c = text[at];
    if (c == '"' || c == '\'') at = end_of_string(text, at);
    in_brackets = in_brackets || c == '[' || c == '{';
    if (c != '=' && !(in_brackets && (c == '[' || c == ','))) continue;
    const std::size_t start = std::min(text.find_first_not_of(" \t", at + 1), text.size());
    const std::string_view rest = text.substr(start);
    if (c == '=' && has_decimal_comma(rest)) return "write decimals with a point, as in 0.5";
    const bool is_comment = rest.starts_with('#') && (c != '=' || rest.starts_with("# "));
    const std::string_view value = bare_value(rest, in_brackets);
    if (is_comment || !lacks_quotes(value)) continue;
    if (first_value.empty()) first_value = value;
    cured += fmt::format("{}\"{}\"", text.substr(copied, start - copied), value);
    copied = start + value.size();
    at = copied - 1;
  }
  if (first_value.empty()) return "";
  cured += text.substr(copied, at - copied);
  constexpr std::size_t longest_shown = 120;
  return fmt::format("{} needs quotes{}", quote(first_value),
                     cured.size() > longest_shown ? "" : fmt::format("; write {}", trimmed(cured)));
}

FileError syntax_error(const TomlPiece& piece, std::string_view file, std::size_t line,
                       std::string_view parsers_words) {
  const std::string cure = cure_for_line(piece.text, static_cast<int>(line));
  return {file, line + static_cast<std::size_t>(piece.lines_before),
          cure.empty() ? std::string(parsers_words) : cure};
}

}  // namespace ballpit
