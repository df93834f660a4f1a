#include "physics/solver/contacts/contact_law.hpp"

#include <algorithm>
#include <cmath>

#include "physics/rule.hpp"

namespace ballpit::solver {

ContactLaw::ContactLaw(const State& state, const Extremes& extremes, double most_damping_ratio,
                       double dt, double least_hit)
    : spring(state.scene.settings.spring),
      is_solid(spring == solid),
      dt(dt),
      world{most_damping_ratio, state.scene.settings.friction, state.scene.settings.rolling},
      own_materials(extremes.own_materials),
      strongest(rule::spring_force(spring, 2 * extremes.largest_r) *
                (1 + 16 * most_damping_ratio)) {
  if (own_materials) world.damping_ratio = damping_ratio(state.scene.settings.restitution);
  const double friction = std::max(world.friction, extremes.most_friction);
  const double rolling = std::max(world.rolling, extremes.most_rolling);
  rolls = rolling > 0;
  rubs = rolls || friction > 0;
  if (extremes.least_inv_mass == extremes.most_inv_mass) common_inv_mass = extremes.most_inv_mass;
  core = CoreLaw(state.scene.settings, extremes, friction + rolling, dt, least_hit);
  if (is_solid) return;
  // The grid is as fine as it can be while the largest possible sum fits in a double's 53 bits.
  int exponent = 0;
  std::frexp(2 * strongest * (1 + friction + rolling) * std::max(state.balls.size(), Slot{4}),
             &exponent);
  rounder = std::ldexp(1.5, exponent - 1);
}

}  // namespace ballpit::solver
