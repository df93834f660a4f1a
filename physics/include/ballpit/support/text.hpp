// Numbers, colours and spelling hints for messages and files, the same in every locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ballpit/scene.hpp"

namespace ballpit {

/// The shortest text that reads back as the same double.
std::string to_text(double value);
/// A plain number with a decimal point. NaN and infinity are read too, to be refused by name.
std::optional<double> parse_number(std::string_view text);
/// A whole number with thousands separated: "2,000,000".
std::string with_commas(double value);
std::string to_text(Color color);
/// Reads "#e4572e", "e4572e" or "#fa0". Throws Error.
Color parse_color(std::string_view text);

/// In quotes, shortened and with control characters masked, for use in a message.
std::string quote(std::string_view text);
/// "did you mean 'x'?" for a near miss, otherwise the list of choices.
std::string suggest(std::string_view word, const std::vector<std::string_view>& choices);

/// The nearest number that has so many significant digits.
double to_digits(double value, int digits);
/// To two digits. The value must be positive.
double rounded_up(double value);
/// What to tell the user about World::balls_crushed().
std::string crushed_warning(std::int64_t balls);

}  // namespace ballpit
