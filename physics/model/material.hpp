// What things are made of. No libm here: its last bits vary by system.
#pragma once

#include <limits>

#include "ballpit/scene.hpp"

namespace ballpit {

/// A thing's own values. One that it lacks is infinite, so that the other side's is the lower.
struct Material {
  static constexpr double none = std::numeric_limits<double>::infinity();

  double bounce = none;
  double restitution = none;
  double friction = none;
  double rolling = none;

  friend bool operator==(const Material&, const Material&) = default;
};

template <class Thing>
Material material_of(const Thing& thing) {
  Material own{thing.bounce.value_or(Material::none), Material::none,
               thing.friction.value_or(Material::none), thing.rolling.value_or(Material::none)};
  if constexpr (requires { thing.restitution; })
    own.restitution = thing.restitution.value_or(Material::none);
  return own;
}

/// A thing's own value beats the world's, and of two the lower.
inline double lower_or(double one, double other, double worlds) {
  const double lower = one < other ? one : other;
  return lower == Material::none ? worlds : lower;
}

/// What holds where two things touch.
inline Material material_between(const Material& a, const Material& b, const Settings& world) {
  return {lower_or(a.bounce, b.bounce, world.bounce),
          lower_or(a.restitution, b.restitution, world.restitution),
          lower_or(a.friction, b.friction, world.friction),
          lower_or(a.rolling, b.rolling, world.rolling)};
}

/// The damping ratio at which a spring and a damper that may not pull give this restitution.
double damping_ratio(double restitution);

/// For a ball that has no colour of its own.
Color palette_color(std::uint64_t index);

/// The accelerations that act on a ball by itself.
struct Medium {
  double gravity = 0;
  double drag = 0;
  /// (1 - exp(-drag dt)) / (drag dt). With it a constant acceleration ends at the exact velocity.
  double gain = 1;
};

}  // namespace ballpit
