// A velocity as a speed and an angle.
#pragma once

#include <optional>

#include "ballpit/geometry.hpp"

namespace ballpit::ui {

/// In degrees anticlockwise from the right, as on paper.
double angle_of(Vec2 velocity);
/// Quarter turns are exact.
Vec2 velocity_at(double speed, double degrees);

/// A new speed or a new angle.
struct Aim {
  std::optional<double> speed;
  double angle = 0;  ///< with a new speed, it is only for what is at rest

  [[nodiscard]] Vec2 applied_to(Vec2 velocity) const;
};
/// Two rows. An angle that is given at rest waits for a speed.
std::optional<Aim> edit_aim(Vec2 velocity);

}  // namespace ballpit::ui
