// The vector loops that move the balls with nothing in their way, which is nearly all of them.
// A ball with too little `clearance` is left as it was and handed back, for the Mover to deal
// with.
#pragma once

#include <vector>

#include "physics/model/material.hpp"
#include "physics/solver/search/grid.hpp"
#include "physics/solver/storage/forces.hpp"

namespace ballpit::solver {

/// What drives one ball through a step.
struct Thrust {
  Slot slot;
  Vec2 accel;
  double spin_accel = 0;
  Vec2 resistance{};  ///< the forces whose work counts as dissipated
};

struct StepRule {
  double dt = 0;
  bool classic = false;
  Medium medium;
};

/// Returns how far any ball could go, blocked or not.
double fly_free(Balls& balls, const Forces& forces, Slots slots, const StepRule& step,
                std::vector<Slot>& blocked);

/// Puts each midpoint halfway along the ball's straight path over the time `lead`. Returns the
/// largest squared distance from one to its anchor, if there are any.
double place_free_midpoints(Balls& balls, Slots slots, double lead, const Grid* anchors,
                            std::vector<Slot>& blocked);

}  // namespace ballpit::solver
