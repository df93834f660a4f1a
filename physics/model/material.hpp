// Turns the settings into the constants of one step. No libm here: its last bits vary by system.
#pragma once

#include "ballpit/scene.hpp"

namespace ballpit {

/// The damping ratio at which a spring and a damper that may not pull give this restitution.
double damping_ratio(double restitution);

/// The accelerations that act on a ball by itself.
struct Medium {
  Medium() = default;
  Medium(const Settings& settings, double dt);

  double gravity = 0;
  double drag = 0;
  /// (1 - exp(-drag dt)) / (drag dt). With it a constant acceleration ends at the exact velocity.
  double gain = 1;
};

}  // namespace ballpit
