#include "ballpit/schema/fields.hpp"

#include <algorithm>
#include <cmath>

#include "ballpit/error.hpp"
#include "ballpit/support/arithmetic.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit {
namespace {

std::string in_words(const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) return to_text(*number);
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const auto* text = std::get_if<std::string>(&value)) return "the text " + quote(*text);
  if (std::holds_alternative<std::vector<Vec2>>(value)) return "a list of points";
  return std::holds_alternative<Vec2>(value) ? "a point" : "empty";
}

template <class T>
const T& expect(const Field& field, const Value& value, std::string_view wanted) {
  if (const T* held = std::get_if<T>(&value)) return *held;
  throw Error(field.key(), " must be " + std::string(wanted) + ", not " + in_words(value));
}

}  // namespace

bool Field::is_infinite(const Value& value) const {
  if (infinity.empty()) return false;
  const auto* const number = std::get_if<double>(&value);
  const auto* const word = std::get_if<std::string>(&value);
  return number != nullptr ? *number == endless : word != nullptr && *word == infinity;
}

void Field::check_number(double number) const {
  const bool whole = type != FieldType::whole || number == std::floor(number);
  if (whole && number >= allowed.min && number <= allowed.max) return;

  const Error::Key key{name == "r" ? "the radius r" : std::string(name)};
  if (std::isnan(number)) throw Error(key, " is NaN; it must be a number");
  if (std::isinf(number)) throw Error(key, " is infinite; it must be a finite number");
  const Error::Amount found{number, quantity};
  if (!whole) throw Error(key, " is ", found, "; it must be a whole number");
  const bool too_large = number > allowed.max;
  const double limit = too_large ? allowed.max : allowed.min;
  Error::Facts facts{{key, " is ", found, number < 0 && limit >= 0 ? ", which is negative" : "",
                      too_large ? "; the limit is " : "; it must be at least ",
                      Error::Amount{limit, quantity, true}}};
  const double within_limit = std::abs(limit) * (std::abs(number) > std::abs(limit) ? 1e-3 : 1e3);
  if (number * limit > 0) facts.misfit = {found, slider.max > 0 ? slider.max / 10 : within_limit};
  throw Error(std::move(facts), Error::Wording{});
}

void Field::check(const Value& value) const {
  if ((optional && std::holds_alternative<std::monostate>(value)) || is_infinite(value)) return;
  switch (type) {
    case FieldType::number:
    case FieldType::whole:
      if (!infinity.empty() && !std::holds_alternative<double>(value))
        expect<double>(*this, value, "a number or \"" + std::string(infinity) + '"');
      check_number(expect<double>(*this, value, "a number"));
      break;
    case FieldType::flag:
      expect<bool>(*this, value, "true or false");
      break;
    case FieldType::text:
      expect<std::string>(*this, value, "text in quotes");
      break;
    case FieldType::color:
      parse_color(expect<std::string>(*this, value, "text such as \"#e4572e\""));
      break;
    case FieldType::point: {
      const Vec2 point = expect<Vec2>(*this, value, "a point such as [100, 500]");
      check_number(point.x);
      check_number(point.y);
      break;
    }
    case FieldType::points: {
      const auto& points =
          expect<std::vector<Vec2>>(*this, value, "a list of points such as [[100, 500]]");
      if (points.size() > limits::pulleys) {
        throw Error(std::string(name) + " has " + std::to_string(points.size()) +
                    " points; the limit is " + std::to_string(limits::pulleys));
      }
      for (const Vec2 point : points) check_number(point.x), check_number(point.y);
      break;
    }
    case FieldType::choice: {
      const auto& word = expect<std::string>(*this, value, "a word in quotes");
      if (std::ranges::count(choices, word) == 0) {
        throw Error("unknown " + std::string(name) + " " + quote(word) + "; " +
                    suggest(word, choices));
      }
    }
  }
}

const Field& Schema::field(std::string_view key) const {
  const auto found = std::ranges::find(fields, key, &Field::name);
  if (found != fields.end()) return *found;
  std::vector<std::string_view> names;
  names.reserve(fields.size());
  for (const Field& known : fields) names.push_back(known.name);
  throw Error("unknown " + std::string(name) + " key " + quote(key) + "; " + suggest(key, names));
}

void Schema::assign(void* thing, const Assignment& assignment) const {
  const Field& target = field(assignment.key);
  target.check(assignment.value);
  target.put(thing, target.is_infinite(assignment.value) ? Value(endless) : assignment.value);
}

void Schema::check(const void* thing) const {
  for (const Field& each : fields) each.check(each.get(thing));
}

}  // namespace ballpit
