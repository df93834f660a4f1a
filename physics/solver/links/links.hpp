// The shape of a link, and the force and energy of one that is a spring.
#pragma once

#include <span>

#include "physics/solver/storage/forces.hpp"

namespace ballpit::solver {

/// A rod or rope stretches by this many px for each px/frame² that its tension would give its ends.
/// That is too little to see, and enough to share a load between rods that brace each other.
inline constexpr double rod_give = 1e-8;

/// Along the link, over its pulleys.
double length_of(const Link& link, const Balls& balls);
/// From its first pulley to its last.
double length_between_pulleys(const Link& link);
double elastic_energy(const Link& link, const Balls& balls);

/// Adds the forces of the spring links, and sets their `tensions`, which run beside the links.
void pull_springs(const State& state, Forces& forces, std::span<double> tensions);

}  // namespace ballpit::solver
