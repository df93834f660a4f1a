#include "ui/tools/readings.hpp"

#include <fmt/format.h>

#include <cmath>

#include "ballpit/support/text.hpp"
#include "ui/tools/tidy.hpp"
#include "ui/widgets/aim.hpp"

namespace ballpit::ui {

std::string length_reading(double px, const Scale& scale) {
  return scale.text(std::round(px), quantities::length, 5);
}

std::string line_reading(Vec2 line, const Scale& scale) {
  return fmt::format("{}, {:.1f}°", length_reading(length(line), scale),
                     std::abs(std::remainder(angle_of(line), 180)));
}

std::string arc_reading(const Arc& arc, const Scale& scale) {
  return fmt::format("r {}, {:.0f}°", length_reading(arc.r, scale), std::abs(arc.sweep));
}

std::string velocity_reading(Vec2 velocity, const Scale& scale) {
  return fmt::format("{}, {:.0f}°", scale.text(length(velocity), quantities::speed, 3),
                     std::round(angle_of(velocity)) + 0.0);
}

double round_as_shown(double value, const Quantity& quantity, const Scale& scale) {
  return scale.stored(to_digits(scale.shown(value, quantity), 2), quantity);
}

Vec2 round_velocity(Vec2 velocity, const Scale& scale) {
  if (!scale.si) return tidy(velocity);
  return velocity_at(round_as_shown(length(velocity), quantities::speed, scale),
                     std::round(angle_of(velocity)));
}

}  // namespace ballpit::ui
