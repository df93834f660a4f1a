#include "physics/solver/contacts/contact_law.hpp"

#include <algorithm>
#include <cmath>

#include "physics/rule.hpp"

namespace ballpit::solver {

ContactLaw::ContactLaw(const State& state, const Extremes& extremes, double damping_ratio,
                       double dt)
    : spring(state.scene.settings.spring),
      damping_ratio(damping_ratio),
      friction(state.scene.settings.friction),
      grip(0.2 / dt),
      strongest(rule::spring_force(spring, 2 * extremes.largest_r) * (1 + 16 * damping_ratio)) {
  // The grid is as fine as it can be while the largest possible sum fits in a double's 53 bits.
  int exponent = 0;
  std::frexp(2 * strongest * (1 + friction) * std::max(state.balls.size(), Slot{4}), &exponent);
  rounder = std::ldexp(1.5, exponent - 1);
  if (extremes.least_inv_mass == extremes.most_inv_mass) common_inv_mass = extremes.most_inv_mass;
}

}  // namespace ballpit::solver
