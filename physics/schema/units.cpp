#include "ballpit/schema/units.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "ballpit/error.hpp"
#include "physics/schema/keys.hpp"

namespace ballpit {
namespace {

using Powers = std::array<int, 5>;

/// So many of the SI unit that has these powers of length, time, mass, angle and charge.
struct Unit {
  double size = 1;
  Powers powers{};
};

auto known_units(const Units& units) {
  constexpr Powers length{1, 0, 0, 0};
  constexpr Powers time{0, 1, 0, 0};
  constexpr Powers mass{0, 0, 1, 0};
  constexpr Powers angle{0, 0, 0, 1};
  constexpr Powers force{1, -2, 1, 0};
  constexpr Powers charge{0, 0, 0, 0, 1};
  constexpr double degree = std::numbers::pi / 180;
  return std::to_array<std::pair<std::string_view, Unit>>({{"m", {1, length}},
                                                           {"cm", {1e-2, length}},
                                                           {"mm", {1e-3, length}},
                                                           {"um", {1e-6, length}},
                                                           {"nm", {1e-9, length}},
                                                           {"km", {1e3, length}},
                                                           {"in", {0.0254, length}},
                                                           {"ft", {0.3048, length}},
                                                           {"AU", {149'597'870'700, length}},
                                                           {"s", {1, time}},
                                                           {"ms", {1e-3, time}},
                                                           {"us", {1e-6, time}},
                                                           {"min", {60, time}},
                                                           {"h", {3600, time}},
                                                           {"day", {86'400, time}},
                                                           {"yr", {365.25 * 86'400, time}},
                                                           {"kg", {1, mass}},
                                                           {"g", {1e-3, mass}},
                                                           {"mg", {1e-6, mass}},
                                                           {"lb", {0.45359237, mass}},
                                                           {"N", {1, force}},
                                                           {"kN", {1e3, force}},
                                                           {"Pa", {1, {-1, -2, 1, 0}}},
                                                           {"J", {1, {2, -2, 1, 0}}},
                                                           {"W", {1, {2, -3, 1, 0}}},
                                                           {"Hz", {1, {0, -1, 0, 0}}},
                                                           {"rpm", {6 * degree, {0, -1, 0, 1}}},
                                                           {"rad", {1, angle}},
                                                           {"deg", {degree, angle}},
                                                           {"°", {degree, angle}},
                                                           {"C", {1, charge}},
                                                           {"uC", {1e-6, charge}},
                                                           {"V", {1, {2, -2, 1, 0, -1}}},
                                                           {"T", {1, {0, -1, 1, 0, -1}}},
                                                           {"charge", {units.charge, charge}},
                                                           {"px", {units.pixel, length}},
                                                           {"frame", {units.frame, time}},
                                                           {"frames", {units.frame, time}},
                                                           {"mass", {units.mass, mass}}});
}

Unit named_unit(std::string_view name, const Units& units) {
  const auto known = known_units(units);
  for (const auto& [each, unit] : known) {
    if (each == name) return unit;
  }
  std::string names;
  for (const auto& each : known) names.append(names.empty() ? "" : ", ").append(each.first);
  throw Error("the unit " + quote(name) + " is unknown; use " + names);
}

bool eat(std::string_view& text, std::string_view start) {
  if (!text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}

bool starts_with_digit(std::string_view text) {
  return !text.empty() && text[0] >= '0' && text[0] <= '9';
}

void eat_spaces(std::string_view& text) {
  while (eat(text, " ") || eat(text, "\u00a0")) {
  }
}

std::optional<double> eat_decimal(std::string_view& text) {
  const std::size_t end = std::min(text.find_first_not_of("+-.0123456789eE"), text.size());
  const std::optional<double> number = parse_number(text.substr(0, end));
  if (number) text.remove_prefix(end);
  return number;
}

/// A decimal or a fraction, with the spaces around it.
std::optional<double> eat_number(std::string_view& text) {
  eat_spaces(text);
  std::optional<double> number = eat_decimal(text);
  if (std::string_view rest = text; number && eat(rest, "/")) {
    if (const auto divisor = eat_decimal(rest)) *number /= *divisor, text = rest;
  }
  eat_spaces(text);
  return number;
}

/// As in s2, s², s^2 and s-1.
int eat_power(std::string_view& text) {
  if (eat(text, "²")) return 2;
  if (eat(text, "³")) return 3;
  std::string_view rest = text;
  eat(rest, "^");
  const int sign = eat(rest, "-") ? -1 : 1;
  if (!starts_with_digit(rest)) return 1;
  text = rest.substr(1);
  return sign * (rest[0] - '0');
}

/// The micro sign and the Greek mu both become "u".
std::string eat_name(std::string_view& text) {
  if (eat(text, "°")) return "°";
  std::string name = eat(text, "\u00b5") || eat(text, "\u03bc") ? "u" : "";
  for (; !text.empty() && (text[0] | 32) >= 'a' && (text[0] | 32) <= 'z'; text.remove_prefix(1))
    name += text[0];
  return name;
}

Unit parse_unit(const std::string_view whole, const Units& units) {
  const auto unreadable = [&] {
    return Error(quote(whole) + " is not a unit; write one such as m, m/s2 or kg m/s");
  };
  if (whole.size() > 60) throw unreadable();
  Unit result;
  std::string_view text = whole.substr(whole.starts_with("1/") ? 1 : 0);
  for (bool divided = false; !text.empty(); eat_spaces(text)) {
    const bool divides = eat(text, "/");
    // "kg/m s" could mean either of two things.
    if (divided && !divides) throw unreadable();
    divided = divides;
    if (!divides && !eat(text, "*")) eat(text, "·");
    eat_spaces(text);
    const std::string name = eat_name(text);
    if (name.empty()) throw unreadable();
    const Unit part = named_unit(name, units);
    const int power = eat_power(text) * (divides ? -1 : 1);
    // No pow(): its last bit varies between systems, and this number goes into the run.
    for (int i = 0; i < std::abs(power); ++i)
      result.size = power > 0 ? result.size * part.size : result.size / part.size;
    for (std::size_t i = 0; i < part.powers.size(); ++i) result.powers[i] += power * part.powers[i];
  }
  return result;
}

struct Typed {
  double number;
  std::string_view unit;
};

Typed split_typed(std::string_view text, const Quantity& quantity, std::string_view name) {
  std::string_view rest = text;
  const std::optional<double> number = eat_number(rest);
  if (!number || (rest.starts_with(',') && starts_with_digit(rest.substr(1)))) {
    throw Error(
        Error::Key{std::string(name)},
        " must be a number" +
            (quantity.si.empty() ? "" : ", such as 0.5 or 0.5 " + std::string(quantity.si)) +
            ", not the text " + quote(text));
  }
  return {*number, rest.substr(0, rest.find_last_not_of(' ') + 1)};
}

/// How many of `wanted` one `typed` is.
double ratio_of(std::string_view typed, std::string_view wanted, const Quantity& quantity,
                const Units& units, std::string_view name) {
  if (wanted.empty())
    throw Error(Error::Key{std::string(name)}, " is a plain number, so leave out " + quote(typed));
  if (typed == wanted) return 1;
  const Unit from = parse_unit(typed, units);
  const Unit to = parse_unit(wanted, units);
  if (from.powers == to.powers) return from.size / to.size;
  std::string noun = "not";
  for (const Quantity& other : quantities::all) {
    if (parse_unit(other.si, units).powers == from.powers) noun = other.noun;
  }
  throw Error(Error::Key{std::string(name)}, " is " + std::string(quantity.noun) + ", as in " +
                                                 std::string(quantity.si) + ", but " +
                                                 std::string(typed) + " is " + noun);
}

double power_of_ten_below(double value) {
  return to_digits(std::pow(10.0, std::floor(std::log10(value))), 1);
}

/// Those in which the scene is most like the usual one: balls of a few px and of mass about 1, with
/// Earth's gravity the same part of a px a frame, and contacts that last some thousandths of one.
Units natural_units(const Spellings& typed, const Units& now) {
  constexpr double most_swing = 100;  // rad a frame
  constexpr double most_speed = 30;   // px a frame
  Units units = now;
  if (const auto r = typed.extremes("r")) units.pixel = power_of_ten_below(r->min * now.pixel / 3);
  for (const char* const key : {"width", "height"}) {
    const double side = typed.extremes(key).value_or(Interval{}).max * now.pixel;
    if (side > units.pixel * limits::box_side)
      units.pixel = power_of_ten_below(9.9 * side / limits::box_side);
  }
  if (const auto mass = typed.extremes("mass"))
    units.mass = power_of_ten_below(3 * mass->min * now.mass);
  if (units.pixel != now.pixel)
    units.frame = to_digits(now.frame * std::sqrt(units.pixel / now.pixel), 1);
  if (const auto spring = typed.extremes("spring")) {
    const double swing = std::sqrt(spring->max * now.mass / units.mass) / now.frame;  // rad/s
    if (swing * units.frame > most_swing) units.frame = power_of_ten_below(most_swing / swing);
  }
  for (const char* const key : {"vx", "vy", "spread"}) {
    const double speed =
        typed.extremes(key).value_or(Interval{}).max * now.pixel / now.frame;  // m/s
    if (speed * units.frame > most_speed * units.pixel)
      units.frame = power_of_ten_below(most_speed * units.pixel / speed);
  }
  return units;
}

/// Changes the one key under which the amount would be as many of the engine's units as `usual`.
Units units_that_fit(const Error::Amount& amount, double usual, Units units) {
  const Powers powers = parse_unit(amount.quantity.plain, units).powers;
  const std::size_t base = powers[4] != 0                     ? 4
                           : powers[0] != 0 && powers[2] == 0 ? 0
                           : powers[1] != 0                   ? 1
                                                              : 2;
  double& size = base == 0   ? units.pixel
                 : base == 1 ? units.frame
                 : base == 2 ? units.mass
                             : units.charge;
  if (powers[base] != 0)
    size =
        power_of_ten_below(3 * size * std::pow(std::abs(amount.value) / usual, 1.0 / powers[base]));
  return units;
}

std::string advice_on_units(const Error::Amount& amount, double usual, const Spellings& typed,
                            const Units& now) {
  using namespace quantities;
  for (const char* const key : {"width", "height"}) {
    const auto side = typed.extremes(key);
    const bool is_too_narrow = side && amount.quantity == quantities::length &&
                               amount.value != side->max && 2 * amount.value > side->max;
    if (is_too_narrow) return "";  // in any units
  }
  const bool is_about_size =
      std::ranges::count(std::array{quantities::length, mass, stiffness, rate, speed},
                         amount.quantity) > 0;
  Units units = is_about_size ? natural_units(typed, now) : now;
  if (units == now) units = units_that_fit(amount, usual, now);
  std::string keys;
  for (const Field& field : schema_of<Units>().fields) {
    const double size = std::get<double>(field.get(&units));
    if (!(size >= field.allowed.min && size <= field.allowed.max)) return "";
    if (Value(size) == field.get(&now)) continue;
    keys.append(keys.empty() ? "" : ", ")
        .append(field.name)
        .append(" = \"" + base_unit_text(field, size) + '"');
  }
  return keys.empty() ? "" : ". It would fit with [units] " + keys;
}

}  // namespace

Schema describe(const Units& /*units*/) {
  constexpr Interval sizes{1e-30, 1e30};
  return {"units",
          {key<&Units::pixel>("pixel", "The length of one px.", {quantities::length, sizes}),
           key<&Units::frame>("frame", "The time of one frame. Less gives slow motion.",
                              {quantities::time, sizes}),
           key<&Units::mass>("mass", "What a mass of 1 is.", {quantities::mass, sizes}),
           key<&Units::charge>("charge", "What a charge of 1 is.", {quantities::charge, sizes})}};
}

double converted(double value, double factor) {
  if (factor == 1) return value;
  const double product = value * factor;
  const double round = to_digits(product, 12);
  return std::abs(round - product) <= 2e-15 * std::abs(product) ? round : product;
}

bool is_unit(std::string_view text) {
  // Most text fails on its first word, which spares an exception.
  std::string_view start = text.substr(text.starts_with("1/") ? 2 : 0);
  const std::string name = eat_name(start);
  if (std::ranges::none_of(known_units({}), [&](const auto& it) { return it.first == name; }))
    return false;
  try {
    parse_unit(text, {});
    return true;
  } catch (const Error&) {
    return false;
  }
}

Quantity quantity_in(std::string_view unit) {
  for (const Quantity& each : quantities::all) {
    if (with_unit(1, unit) == with_unit(1, each.si) || unit == each.plain) return each;
  }
  return {unit, unit, unit};
}

double size_in_si(std::string_view unit) { return is_unit(unit) ? parse_unit(unit, {}).size : 1; }

double real_coulomb(const Units& units) {
  const Field& field = schema_of<Settings>().field("coulomb");
  return std::min(read_quantity(field.real, field.quantity, units, field.name), field.allowed.max);
}

Units units_for(double radius, double side, double mass, double speed) {
  Spellings sizes;
  sizes.note("r", radius, "");
  sizes.note("width", side, "");
  sizes.note("mass", mass, "");
  sizes.note("vx", speed, "");
  return natural_units(sizes, {});
}

bool has_unit(std::string_view text) { return eat_number(text) && !text.empty(); }

std::string_view number_part(std::string_view text) {
  eat_spaces(text);
  std::string_view rest = text;
  eat_number(rest);
  text.remove_suffix(rest.size());
  return text.substr(0, text.find_first_of(" \u00a0"));
}

std::string with_unit(double number, std::string_view unit) {
  std::string text = to_text(number).append(" ").append(unit);
  for (const auto& [raised, digit] :
       {std::pair<std::string_view, const char*>{"²", "2"}, {"³", "3"}}) {
    for (std::size_t at = 0; (at = text.find(raised, at)) != std::string::npos;)
      text.replace(at, raised.size(), digit);
  }
  return text;
}

bool needs_unit(const Field& field, double number) {
  return number != 0 && field.type != FieldType::whole &&
         (field.always_has_unit || field.quantity.si != field.quantity.plain);
}

void refuse_bare(const Field& field, double number) {
  if (!needs_unit(field, number) || !std::isfinite(number)) return;
  if (field.always_has_unit)
    throw Error(std::string(field.name) + " needs its unit; write \"" +
                with_unit(number, field.quantity.si) + '"');
  throw Error(std::string(field.name) + " needs a unit in a scene with [units]; write \"" +
              with_unit(number, field.quantity.si) + "\" or \"" +
              with_unit(number, field.quantity.plain) + "\"");
}

double read_quantity(std::string_view text, const Quantity& quantity, const Units& units,
                     std::string_view name) {
  const auto [number, unit] = split_typed(text, quantity, name);
  if (unit.empty()) return number;
  const double ratio = ratio_of(unit, quantity.plain, quantity, units, name);
  return converted(number, ratio);
}

double read_base_unit(const Field& field, std::string_view text) {
  const auto [number, unit] = split_typed(text, field.quantity, field.name);
  if (unit.empty()) {
    throw Error(field.key(), " needs a unit, as in \"" +
                                 base_unit_text(field, std::get<double>(field.initial)) + "\"");
  }
  const double ratio = ratio_of(unit, field.quantity.si, field.quantity, {}, field.name);
  const double value = converted(number, ratio);
  field.check(value);
  return value;
}

std::string base_unit_text(const Field& field, double value) {
  const std::string si(field.quantity.si);
  std::string best = to_text(value) + " " + si;
  std::vector<std::string> others{"1/" + to_text(std::round(1 / value)) + " " + si};
  for (const std::string_view unit : {"cm", "mm", "km", "ms", "g", "mg"}) {
    const Unit named = named_unit(unit, {});
    const bool is_far_too_small = named.size < 1 && value >= 1;  // as grams are for a planet
    if (named.powers == named_unit(si, {}).powers && !is_far_too_small)
      others.push_back(to_text(converted(value, 1 / named.size)) + " " + std::string(unit));
  }
  for (const std::string& text : others) {
    if (text.size() < best.size() && !text.starts_with("1/0") &&
        read_base_unit(field, text) == value)
      best = text;
  }
  return best;
}

double Scale::factor(const Quantity& quantity) const {
  return si && !quantity.si.empty() ? ratio_of(quantity.plain, quantity.si, quantity, units, "")
                                    : 1;
}

double Scale::shown(double value, const Quantity& quantity) const {
  return converted(value, factor(quantity));
}

double Scale::stored(double shown, const Quantity& quantity) const {
  if (!si || quantity.si.empty() || !std::isfinite(shown)) return shown;
  return read_quantity(to_text(shown) + " " + std::string(quantity.si), quantity, units, "");
}

std::string Scale::text(double value, const Quantity& quantity, int digits) const {
  const std::string number = to_text(to_digits(value * factor(quantity), digits) + 0.0);
  if (quantity == quantities::angle) return number + "°";
  return unit(quantity).empty() ? number : number + " " + std::string(unit(quantity));
}

std::string Scale::heading(std::string_view name, const Quantity& quantity) const {
  return std::string(name) +
         (si && !quantity.si.empty() ? " (" + std::string(quantity.si) + ")" : "");
}

std::optional<Interval> Spellings::extremes(const std::string& key) const {
  std::optional<Interval> found;
  for (auto at = texts_.lower_bound({key, -HUGE_VAL}); at != texts_.end() && at->first.first == key;
       ++at) {
    const double size = std::abs(at->first.second);
    if (size > 0)
      found = found ? Interval{std::min(found->min, size), std::max(found->max, size)}
                    : Interval{size, size};
  }
  return found;
}

Error Scale::told(const Error& error, std::string key, const Spellings& typed) const {
  const Error::Facts& facts = error.facts;
  Error::Wording wording{.amount = {}, .key = std::move(key), .advice = {}};
  if (!si && facts.unit.empty()) return {facts, wording};
  wording.amount = [&](const Error::Amount& amount) {
    const std::string unit(facts.unit.empty() ? amount.quantity.si : facts.unit);
    const double value =
        amount.value /
        (unit.empty() ? 1 : ratio_of(unit, amount.quantity.plain, amount.quantity, units, ""));
    return (amount.is_limit ? with_commas(to_digits(value, 6)) : to_text(to_digits(value, 10))) +
           (unit.empty() ? "" : " " + unit);
  };
  if (facts.misfit)
    wording.advice = advice_on_units(facts.misfit->first, facts.misfit->second, typed, units);
  return {facts, wording};
}

double Scale::read(const Field& field, std::string_view text) const {
  const Quantity& quantity = field.quantity;
  const auto [number, typed_unit] =
      split_typed(field.is_real(text) ? field.real : text, quantity, field.name);
  const std::string_view unit = typed_unit.empty() && si ? quantity.si : typed_unit;
  if (unit.empty() || !std::isfinite(number)) return field.check_number(number), number;

  double value =
      read_quantity(to_text(number) + " " + std::string(unit), quantity, units, field.name);
  if (field.type == FieldType::whole) value = std::round(value);
  try {
    field.check_number(value);
  } catch (Error& error) {
    error.facts.unit = unit;
    throw told(error);
  }
  return value;
}

}  // namespace ballpit
