// Notices when the spring is too soft for the speeds.
#pragma once

#include "physics/solver/search/neighbours.hpp"
#include "physics/solver/walls/walls.hpp"

namespace ballpit::solver {

/// A spring stops an approach of at most `(ri + rj) * sqrt(spring / reduced mass)`. If a pair will
/// meet faster than that in the coming frame, returns a spring that would stop it halfway; else 0.
/// No ball may be faster than `top_speed`.
double spring_for_coming_collisions(const State& state, const Extremes& extremes,
                                    double damping_ratio, const Neighbours& neighbours,
                                    const Walls& walls, double top_speed);

}  // namespace ballpit::solver
