// The vector loops that move the balls with nothing in their way, which is nearly all of them.
// A ball with too little `clearance` is left as it was and handed back, for flight.hpp to deal
// with.
#pragma once

#include <vector>

#include "physics/model/material.hpp"
#include "physics/solver/search/grid.hpp"
#include "physics/solver/storage/forces.hpp"

namespace ballpit::solver {

struct BlockedBall {
  Slot slot;
  Vec2 accel;
  double spin_accel;
  Vec2 resistance;  ///< the forces whose work counts as dissipated
  double path;      ///< the farthest it could go in this step
};

struct StepRule {
  double dt = 0;
  bool classic = false;
  Medium medium;
};

/// Returns the longest `path` of any ball, blocked or not.
double fly_free(Balls& balls, const Forces& forces, Slots slots, const StepRule& rule,
                std::vector<BlockedBall>& blocked);

/// Puts each midpoint halfway along the ball's straight path over the time `lead`.
void place_free_midpoints(Balls& balls, Slots slots, double lead, std::vector<Slot>& blocked);

/// The largest squared distance from a midpoint to its anchor.
double squared_drift(const Balls& balls, const Grid& grid, Slots slots);

}  // namespace ballpit::solver
