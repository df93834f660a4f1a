#include "ballpit/support/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <numeric>

#include "ballpit/error.hpp"

// libc++ has no from_chars() for doubles.
#ifdef __cpp_lib_to_chars
using std::from_chars;
#else
#include <fast_float/fast_float.h>
using fast_float::from_chars;
#endif

namespace ballpit {
namespace {

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced = diagonal + (lower(letter) == b[j] ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, diagonal + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string to_text(double value) {
  std::array<char, 48> buffer{};
  char* const first = buffer.data();
  char* const last = first + buffer.size();
  const bool plain = std::abs(value) >= 1e-4 && std::abs(value) < 1e16;
  const auto result = plain ? std::to_chars(first, last, value, std::chars_format::fixed)
                            : std::to_chars(first, last, value);
  return {first, result.ptr};
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = from_chars(text.data(), text.data() + text.size(), value);
  if (text.empty() || end != text.data() + text.size()) return std::nullopt;
  if (error == std::errc{}) return value;
  const bool tiny = text.find('-', 1) != std::string_view::npos;
  return tiny ? 0 : std::numeric_limits<double>::infinity();
}

std::string with_commas(double value) {
  std::string text = to_text(value);
  if (text.find_first_not_of("-0123456789") != std::string::npos) return text;
  const std::size_t sign = value < 0 ? 1 : 0;
  for (std::size_t end = text.size(); end > sign + 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string to_text(Color color) {
  std::string text = "#";
  for (int shift = 20; shift >= 0; shift -= 4) {
    text += "0123456789abcdef"[(static_cast<std::uint32_t>(color) >> shift) & 15];
  }
  return text;
}

Color parse_color(std::string_view text) {
  std::string digits(text.substr(text.starts_with('#') ? 1 : 0, 7));
  if (digits.size() == 3 && text.starts_with('#')) {
    digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
  }
  std::uint32_t rgb = 0;
  const char* const end = digits.data() + digits.size();
  if (digits.size() != 6 || std::from_chars(digits.data(), end, rgb, 16).ptr != end) {
    throw Error("color must be six hex digits such as \"#e4572e\", not " + quote(text));
  }
  return Color{rgb};
}

std::string quote(std::string_view text) {
  std::size_t kept = std::min<std::size_t>(text.size(), 60);
  while (kept > 0 && kept < text.size() && (text[kept] & 0xc0) == 0x80) --kept;  // whole UTF-8
  std::string quoted = "'";
  for (const char c : text.substr(0, kept)) quoted += static_cast<unsigned char>(c) < 32 ? '?' : c;
  return quoted + (kept < text.size() ? "...'" : "'");
}

std::string suggest(std::string_view word, const std::vector<std::string_view>& choices) {
  word = word.substr(0, 60);
  if (word == "radius" && std::ranges::count(choices, "r") > 0) return "did you mean 'r'?";
  std::string_view best;
  std::size_t best_distance = std::min(word.size(), word.size() / 4 + 2);
  std::string all;
  for (const std::string_view choice : choices) {
    if (const std::size_t distance = edit_distance(word, choice); distance < best_distance) {
      best = choice;
      best_distance = distance;
    }
    all.append(all.empty() ? "" : ", ").append(choice);
  }
  if (!best.empty()) return "did you mean " + quote(best) + "?";
  return all.empty() ? "there are none" : "choose from " + all;
}

double to_digits(double value, int digits) {
  if (!std::isfinite(value)) return value;
  std::array<char, 48> buffer{};
  const auto result = std::to_chars(buffer.data(), buffer.data() + buffer.size(), value,
                                    std::chars_format::scientific, digits - 1);
  return parse_number({buffer.data(), result.ptr}).value_or(value);
}

double rounded_up(double value) {
  const double scale = std::pow(10.0, 1 - std::floor(std::log10(value)));
  const double digits = std::ceil(value * scale);
  return scale < 1 ? digits * std::round(1 / scale) : digits / scale;
}

std::string crushed_warning(std::int64_t balls) {
  return with_commas(static_cast<double>(balls)) + (balls == 1 ? " ball was" : " balls were") +
         " squeezed with nowhere to go, and so crushed and removed";
}

}  // namespace ballpit
