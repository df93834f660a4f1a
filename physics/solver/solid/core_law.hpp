// The constants that keep balls solid through one step.
//
// As for soft balls, what is summed is first rounded to a grid on which sums are exact. Each ball
// has its own grid for forces, to suit its mass: a step in which they could outgrow it is too long,
// and is taken again.
#pragma once

#include <bit>
#include <cstdint>

#include "physics/solver/solid/core.hpp"

namespace ballpit::solver {

/// Caps on one contact, far beyond any step that stands.
inline constexpr double most_stiffness = 64;
inline constexpr double most_of_give = 1 - 1e-9;
inline constexpr double stiffness_rounder = 0x1.8p18;
inline constexpr std::uint64_t exponent_bits = 0x7ff0'0000'0000'0000;

inline double on_grid(double value, double rounder) { return value + rounder - rounder; }
inline Vec2 on_grid(Vec2 value, double rounder) {
  return {on_grid(value.x, rounder), on_grid(value.y, rounder)};
}

/// For on_grid(): the grid on which sums up to `most` are exact.
inline double rounder_for(double most) {
  return 3 * std::bit_cast<double>(std::bit_cast<std::uint64_t>(most) & exponent_bits);
}

struct CoreLaw {
  CoreLaw() = default;
  CoreLaw(const Settings& settings, const Extremes& extremes, double most_friction, double dt,
          double least_hit)
      : softness(softness_of(settings)),
        deep(settings.rule == Rule::classic ? endless : softness * extremes.smallest_r / 2),
        dt(dt),
        least_hit(least_hit),
        most_load(4 * rule::give_share * extremes.largest_r / (dt * dt)),
        load_rounder(rounder_for(0x1p16 * most_load)),
        most_accel(4 * (1 + most_friction) * most_load) {}

  /// Two balls that close faster than this make a hit. `load` is the sum of theirs.
  [[nodiscard]] double slow_limit(double give, double load) const {
    return larger(rule::fastest_slow_touch(give, load, dt), least_hit);
  }
  /// The least distance that two balls may get to in a step that they start at this one.
  [[nodiscard]] static double closest_allowed(const Core& core, double distance) {
    const double give_left = distance - (core.reach - core.give);
    // The spring may not yet act in the step in which they touch.
    return distance >= core.reach ? core.reach - first_share * core.give
                                  : distance - later_share * give_left;
  }
  /// Soft balls that overlap by less have not reached their cores, whatever the rounding.
  [[nodiscard]] double nearly_at_cores() const { return 1.99 * deep; }
  static constexpr double first_share = 0.15;
  static constexpr double later_share = 0.4;

  double softness = 0;
  double deep = 0;  ///< soft balls that overlap by less are under halfway to their cores
  double dt = 0;
  double least_hit = 0;  ///< px/frame; above 0 only after hits have failed to die out
  double most_load = 0;
  double load_rounder = 0;
  double most_accel = 0;
};

/// With so many soft pairs deeper than CoreLaw::deep, sifting the lists for hits is quicker than
/// noting each, and only those at their cores need be noted.
inline bool are_many_deep(std::size_t pairs, std::size_t balls) { return pairs > balls / 32; }

/// The worst that the solid contacts of a step come to.
struct Pressure {
  double squeeze = 0;  ///< rule::squeeze(), or 0 if there are none
  double haste = 0;    ///< how many times in a frame one would use up the give that it has left

  void include(const Pressure& other) {
    squeeze = larger(squeeze, other.squeeze);
    haste = larger(haste, other.haste);
  }
};

}  // namespace ballpit::solver
