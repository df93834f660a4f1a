// World::cast(): what a circle would touch first on a straight path.
#pragma once

#include "physics/solver/solver.hpp"

namespace ballpit {

/// Throws Error.
std::optional<Hit> first_touch(solver::Solver& solver, Circle circle, Vec2 travel, Layers mask);

}  // namespace ballpit
