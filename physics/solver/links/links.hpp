// Springs and rods between balls.
#pragma once

#include "physics/solver/motion/free_flight.hpp"
#include "physics/solver/storage/forces.hpp"

namespace ballpit::solver {

/// Comes last among the forces, because a rod has to answer all the others.
void pull_links(const State& state, const StepRule& step, Forces& forces);

/// From the link's `ball` to its other end.
Vec2 span_of(const Link& link, const Balls& balls);
double elastic_energy(const Link& link, const Balls& balls);

}  // namespace ballpit::solver
