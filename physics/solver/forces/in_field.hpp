// What the forces of a field have in common.
#pragma once

#include "ballpit/model/region.hpp"
#include "physics/solver/forces/force_law.hpp"

namespace ballpit::solver {

/// Of a swing, a turn or a slowing. The error goes with the inverse square of this.
inline constexpr double field_steps_a_radian = 20;

/// Calls `visit(slot)` for each free ball on the layers that the field acts on.
void for_balls_under(const ForceField& field, const Balls& balls, auto visit) {
  for (Slot slot = 0; slot < balls.size(); ++slot) {
    if (balls.inv_mass[slot] > 0 && balls.filter(slot).is_in(field.mask)) visit(slot);
  }
}

/// Calls `visit(slot, share)` for those whose centres spend a share of the step in it.
void for_balls_in(const ForceField& field, const Step& step, auto visit) {
  const Balls& balls = step.state.balls;
  const Region region(field, step.state.scene.settings);
  for_balls_under(field, balls, [&](Slot slot) {
    const double share = region.share_of_path(balls.pos[slot], balls.vel[slot] * step.rule.dt);
    if (share > 0) visit(slot, share);
  });
}

/// The steps a frame for a ball that crosses the edge of a field, in which it gets this
/// acceleration.
inline double pace_at_edge(const Step& step, Slot slot, double accel) {
  const Balls& balls = step.state.balls;
  const double slowest =
      std::sqrt(accel * balls.r[slot]) / 4;  // or one that rests there stalls the run
  return accel > 0 ? field_steps_a_radian * accel / larger(length(balls.vel[slot]), slowest) : 0;
}

/// A ball's velocity after this time, under the forces so far.
inline Vec2 velocity_after(const Step& step, Slot slot, double time) {
  return rule::velocity_after(step.state.balls.vel[slot], step.thrust_of(slot).accel, time);
}

}  // namespace ballpit::solver
