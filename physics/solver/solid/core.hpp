// The solid part of two balls: all of them, or under a soft spring their cores.
#pragma once

#include "physics/rule.hpp"
#include "physics/solver/storage/balls.hpp"

namespace ballpit::solver {

/// How deep two balls overlap before their solid parts touch, as a share of the smaller radius.
inline double softness_of(const Settings& settings) {
  return settings.spring == solid ? 0 : rule::core_depth;
}

struct Core {
  Core(double one_r, double other_r, double softness)
      : reach(one_r + other_r - softness * smaller(one_r, other_r)),
        give(rule::give_share * smaller(one_r, other_r)) {}

  double reach;  ///< the distance between the centres at which they touch
  double give;
};

/// Whether it is a rod or rope that holds its two balls inside each other's cores. That is how
/// shapes are built, so those two are left to it.
bool is_weld(const Link& link, const State& state);

/// Whether two balls that meet are kept out of each other.
bool have_cores(const State& state, Slot a, Slot b);

/// Of grips with this sum of Strain::squared(). Those of solid balls have their stiffness built in.
inline double grip_energy(const Settings& settings, double squares) {
  return rule::grip_energy(settings.spring == solid ? 1 : settings.spring, squares);
}

inline double depth_of(const Balls& balls, Slot a, Slot b) {
  return balls.r[a] + balls.r[b] - length(balls.pos[b] - balls.pos[a]);
}

struct Compression {
  double force = 0;
  double energy = 0;
};
/// Of two balls that overlap by `depth`. Overlap that is still to be eased apart holds nothing.
Compression compression_of(const State& state, Slot a, Slot b, double depth);

}  // namespace ballpit::solver
