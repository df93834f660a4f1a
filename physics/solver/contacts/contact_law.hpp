// The constants of step 1, and the grid that its forces are rounded to.
//
// Each force is rounded to a fixed fine grid before it is added. Sums on that grid are exact, so
// they do not depend on the order of the pairs, and so not on threads, vector width, the age of the
// neighbour lists, or whether there are any.
#pragma once

#include "ballpit/support/arithmetic.hpp"
#include "physics/solver/solid/core_law.hpp"

namespace ballpit::solver {

struct PairMaterial {
  double damping_ratio = 0;
  double friction = 0;
  double rolling = 0;
};

struct ContactLaw {
  ContactLaw() = default;
  ContactLaw(const State& state, const Extremes& extremes, double most_damping_ratio, double dt,
             double least_hit);

  /// As material_between(), with the restitution already turned into a damping ratio.
  [[nodiscard]] PairMaterial between(const Balls& balls, Slot a, Slot b) const {
    if (!own_materials) return world;
    const double damping_ratio = larger(balls.damping_ratio[a], balls.damping_ratio[b]);
    return {damping_ratio < 0 ? world.damping_ratio : damping_ratio,
            lower_or(balls.materials[a].friction, balls.materials[b].friction, world.friction),
            lower_or(balls.materials[a].rolling, balls.materials[b].rolling, world.rolling)};
  }

  double spring = 0;  ///< of soft balls
  bool is_solid = false;
  CoreLaw core;
  double dt = 0;
  PairMaterial world;
  bool own_materials = false;   ///< whether any pair may differ from `world`
  bool rubs = false;            ///< whether any pair may have friction or rolling resistance
  bool rolls = false;           ///< the same for rolling resistance alone
  double strongest = 0;         ///< a cap on one force, which keeps the sums exact
  double rounder = 0;           ///< adding and subtracting this rounds a force to the grid
  double common_inv_mass = -1;  ///< negative unless every ball has the same
};

}  // namespace ballpit::solver
