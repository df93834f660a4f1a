// Keeps a few fast balls from setting the pace of rebuilds for all.
//
// Each gets some leeway: it may drift that much farther than the others, and is listed with every
// ball that it could then reach. To the grid it is just a large ball.
#pragma once

#include "physics/solver/storage/balls.hpp"

namespace ballpit::solver {

struct FastBalls {
  double speed = 0;  ///< the balls that are faster are the fast ones
  Slot count = 0;    ///< of those
  double top_speed = 0;
  double largest_r = 0;
  double leeway = 0;  ///< px

  [[nodiscard]] bool is_for(Vec2 vel) const { return count > 0 && dot(vel, vel) > speed * speed; }
};

/// Picks out the few balls, if any, that are far faster than the rest, and leaves `leeway` at 0.
/// None goes farther than `travel` in a step of `dt`.
FastBalls find_fast_balls(const Balls& balls, const Extremes& extremes, double travel, double dt);

/// Long enough to last the `steps` that the lists should, unless its pairs would cost more than the
/// rebuilds that it saves.
double best_leeway(const FastBalls& fast, Slot balls, const Extremes& extremes, double steps,
                   double dt);

}  // namespace ballpit::solver
