// Links that are springs. Rods and ropes are in rig.hpp.
#pragma once

#include "physics/solver/storage/forces.hpp"

namespace ballpit::solver {

void pull_springs(const State& state, Forces& forces);

/// From the link's `ball` to its other end.
Vec2 span_of(const Link& link, const Balls& balls);
double elastic_energy(const Link& link, const Balls& balls);

}  // namespace ballpit::solver
