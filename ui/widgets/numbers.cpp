#include "ui/widgets/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ballpit/support/arithmetic.hpp"
#include "ballpit/support/text.hpp"
#include "ui/draw/ticks.hpp"
#include "ui/widgets/widgets.hpp"

namespace ballpit::ui {
namespace {

double power_of_ten_in(double size) { return std::pow(10.0, std::floor(std::log10(size) + 1e-6)); }

/// The next number of one digit at or above it.
double round_end_above(double value) {
  if (value == 0) return 0;
  const double step = power_of_ten_in(std::abs(value));
  return to_digits(std::ceil(value / step - 1e-6) * step, 2);
}

bool counts_things(const Field& field) {
  return field.type == FieldType::whole && field.quantity.si.empty();
}

}  // namespace

ShownNumber::ShownNumber(const Field& field, const Scale& scale, double floor, bool is_y)
    : field_(field), scale_(scale) {
  if (!scale.si) return;
  struct Upward {
    std::string_view key, name, help;
  };
  static constexpr std::array twins{Upward{"vy", "v_up", "Speed upward."},
                                    Upward{"ay", "a_up", "Acceleration upward, beside gravity."},
                                    Upward{"ey", "e_up", "Electric field upward."},
                                    Upward{"push_y", "push_up", "A steady force upward."}};
  const std::span<const Upward> known = twins;
  if (const auto twin = std::ranges::find(known, field.name, &Upward::key); twin != known.end()) {
    zero_ = 0;
    field_.name = twin->name;
    field_.help = twin->help;
  } else if (is_y || field.name == "y") {
    zero_ = floor;
    field_.name = "height";
    field_.help = "Height of the centre above the floor.";
  }
  if (zero_) field_.allowed = {flipped(field.allowed.max), flipped(field.allowed.min)};
}

double ShownNumber::flipped(double value) const {
  if (!zero_) return value;
  return *zero_ == 0 ? 0 - value : to_digits(*zero_ - value, 13);
}

std::string ShownNumber::unit() const {
  if (field_.quantity == quantities::angle) return "°";
  const std::string_view unit = scale_.unit(field_.quantity);
  return unit == quantities::mass.plain ? "" : std::string(unit);
}

double ShownNumber::shown(double stored) const {
  return scale_.shown(flipped(stored), field_.quantity) + 0.0;
}

std::string ShownNumber::digits(double stored, int count) const {
  if (field_.is_infinite(stored)) return std::string(field_.infinity);
  return counts_things(field_) ? fmt::format("{:.0f}", stored) : brief(shown(stored), count);
}

double ShownNumber::read(std::string_view text) const {
  return field_.is_infinite(std::string(text)) ? endless : flipped(scale_.read(field_, text));
}

Interval ShownNumber::ends(const std::optional<Interval>& given) const {
  const Interval stored = given.value_or(field_.slider);
  Interval ends{shown(stored.min), shown(stored.max)};
  if (zero_) std::swap(ends.min, ends.max);
  if (given || scale_.factor(field_.quantity) == 1) return ends;
  return {0 - round_end_above(-ends.min), round_end_above(ends.max)};
}

bool ShownNumber::is_logarithmic(Interval ends) const {
  return field_.logarithmic && ends.min > 0 && ends.max > 25 * ends.min;
}

double ShownNumber::share_of(double stored, Interval ends) const {
  const double value = std::clamp(shown(stored), ends.min, ends.max);
  return is_logarithmic(ends) ? std::log(value / ends.min) / std::log(ends.max / ends.min)
                              : (value - ends.min) / (ends.max - ends.min);
}

double ShownNumber::at_share(double share, Interval ends) const {
  const bool logarithmic = is_logarithmic(ends);
  const double exact = logarithmic ? ends.min * std::pow(ends.max / ends.min, share)
                                   : std::lerp(ends.min, ends.max, share);
  const double step =
      logarithmic ? power_of_ten_in(exact) / 10 : power_of_ten_in(ends.max - ends.min) / 100;
  double value = std::clamp(to_digits(std::round(exact / step) * step, 12), ends.min, ends.max);
  if (share <= 0 || share >= 1) value = share <= 0 ? ends.min : ends.max;
  value = scale_.stored(value, field_.quantity) + 0.0;
  if (field_.type == FieldType::whole) value = std::round(value);
  return flipped(std::clamp(value, field_.allowed.min, field_.allowed.max));
}

double ShownNumber::share_after(double stored, int steps, int count, Interval ends) const {
  const double share = share_of(stored, ends);
  if (is_logarithmic(ends)) return share + 1.0 * steps / count;
  const double range = ends.max - ends.min;
  const double step = round_step(range / count * 0.999);
  return ((std::round((ends.min + share * range) / step) + steps) * step - ends.min) / range;
}

std::string plain_digits(std::string typed, const Field& field) {
  if (counts_things(field)) std::erase(typed, ',');
  // 1,280 could be either of two numbers, so it is left to be refused.
  const std::size_t comma = typed.find(',');
  if (comma != std::string::npos && typed.find_first_of("123456789") < comma &&
      std::min(typed.find_first_not_of("0123456789", comma + 1), typed.size()) == comma + 4)
    return typed;
  std::ranges::replace(typed, ',', '.');
  std::string unspaced = typed;
  std::erase(unspaced, ' ');
  return unspaced.empty() || parse_number(unspaced) ? unspaced : typed;
}

}  // namespace ballpit::ui
