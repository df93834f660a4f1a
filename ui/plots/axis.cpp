#include "ui/plots/axis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ui/draw/ticks.hpp"

namespace ballpit::ui {

Axis::Axis(std::string name, const Quantity& quantity, const Scale& scale)
    : name(std::move(name)),
      quantity(quantity),
      unit(quantity == quantities::time ? scale.clock().first : scale.unit(quantity)),
      factor(quantity == quantities::time ? scale.clock().second : scale.factor(quantity)) {}

Interval Axis::range_for(std::optional<Interval> values) const {
  auto [low, high] = values.value_or(Interval{0, 0});
  const double size = std::max(std::abs(low), std::abs(high));
  if (size < 1e-9 * factor) return {-1.06, 1.06};
  if (from_zero || high - low > size / 2 || high - low < size / 1000)
    low = std::min(low, 0.0), high = std::max(high, 0.0);
  // The ends move in steps, so that the axis mostly stands still while the line grows.
  const double step = round_step((high - low) / 12);
  const double margin = (high - low) / 30;
  const auto outward = [&](double end) {
    return (std::abs(end) < margin / 2 ? 0 : std::ceil(end / step - 0.05) * step) + margin;
  };
  return {-outward(-low), outward(high)};
}

std::vector<Tick> ticks_in(Interval range, double most) {
  const double step = round_step((range.max - range.min) / std::max(most, 2.5));
  const double size = std::max(std::abs(range.min), std::abs(range.max));
  const bool is_extreme = size >= 1e9 || size < 1e-3;
  const auto [divisor, suffix] = step >= 1e5 && size >= 1e6   ? std::pair(1e6, "M")
                                 : step >= 1e3 && size >= 1e4 ? std::pair(1e3, "k")
                                                              : std::pair(1.0, "");
  const int decimals =
      std::max(0, -static_cast<int>(std::floor(std::log10(step / divisor) + 1e-9)));
  std::vector<Tick> ticks;
  const double first = std::ceil(range.min / step - 1e-9);
  for (int i = 0; i < 40 && (first + i - 1e-9) * step <= range.max; ++i) {
    const double value = (first + i) * step + 0.0;
    ticks.push_back({value, value == 0 ? "0"
                            : is_extreme
                                ? fmt::format("{:.10g}", value)
                                : fmt::format("{:.{}f}{}", value / divisor, decimals, suffix)});
  }
  return ticks;
}

std::string reading_text(double value, double size) {
  if (std::abs(value) <= 1e-9 * size) return "0";
  const bool is_long = std::abs(value) >= 9999.5 && std::abs(value) < 1e7;
  if (is_long) return fmt::format("{:.0f}", value);
  return fmt::format("{:.{}g}", value, std::abs(value) < 0.1 || std::abs(value) >= 1e7 ? 3 : 4);
}

SlopeUnit slope_unit(const Axis& x, const Axis& y, const Scale& scale) {
  struct Ratio {
    Quantity over, under, gives;
  };
  namespace q = quantities;
  constexpr std::array ratios{
      Ratio{q::length, q::time, q::speed}, Ratio{q::speed, q::time, q::acceleration},
      Ratio{q::momentum, q::time, q::force}, Ratio{q::energy, q::length, q::force},
      Ratio{q::momentum, q::speed, q::mass}};
  for (const Ratio& ratio : ratios) {
    if (ratio.over == y.quantity && ratio.under == x.quantity)
      return {x.factor / y.factor * scale.factor(ratio.gives),
              std::string(scale.unit(ratio.gives))};
  }
  if (x.unit == y.unit) return {};
  if (x.unit.empty()) return {1, y.unit};
  return {1, y.unit + (y.unit.empty() ? "per " : " per ") + x.unit};
}

}  // namespace ballpit::ui
