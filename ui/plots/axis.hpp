// One axis of a plot: what it is called, how far it runs, and its numbers.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ballpit/schema/units.hpp"

namespace ballpit::ui {

struct Axis {
  Axis() = default;
  /// In the scale's units, except that a time is always in seconds.
  Axis(std::string name, const Quantity& quantity, const Scale& scale);

  std::string name;
  Quantity quantity;
  std::string unit;
  double factor = 1;      ///< from the engine's units
  bool from_zero = true;  ///< else it takes in zero only if the values come near it

  [[nodiscard]] std::string label() const { return unit.empty() ? name : name + " (" + unit + ")"; }
  /// A range that holds the values with a little to spare, and does not magnify rounding errors.
  [[nodiscard]] Interval range_for(std::optional<Interval> values) const;
};

struct Tick {
  double value;
  std::string text;
};
/// At round numbers, and no more than about `most`.
std::vector<Tick> ticks_in(Interval range, double most);

/// Four digits, or 0 for what is only rounding error beside `size`.
std::string reading_text(double value, double size);

/// What a slope in the axes' units is multiplied by, and the unit that it then has.
struct SlopeUnit {
  double factor = 1;
  std::string unit;
};
SlopeUnit slope_unit(const Axis& x, const Axis& y, const Scale& scale);

}  // namespace ballpit::ui
