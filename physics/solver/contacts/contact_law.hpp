// The constants of step 1, and the grid that its forces are rounded to.
//
// Each force is rounded to a fixed fine grid before it is added. Sums on that grid are exact, so
// they do not depend on the order of the pairs, and so not on threads, vector width, the age of the
// neighbour lists, or whether there are any.
#pragma once

#include "physics/solver/storage/balls.hpp"

namespace ballpit::solver {

struct ContactLaw {
  ContactLaw() = default;
  ContactLaw(const State& state, const Extremes& extremes, double damping_ratio, double dt);

  [[nodiscard]] double rounded(double force) const { return force + rounder - rounder; }
  [[nodiscard]] Vec2 rounded(Vec2 force) const { return {rounded(force.x), rounded(force.y)}; }

  double spring = 0;
  double damping_ratio = 0;
  double friction = 0;
  double grip = 0;              ///< how quickly friction may stop a slip without overshooting
  double strongest = 0;         ///< a cap on one force, which keeps the sums exact
  double rounder = 0;           ///< adding and subtracting this rounds a force to the grid
  double common_inv_mass = -1;  ///< negative unless every ball has the same
};

}  // namespace ballpit::solver
