#include "physics/solver/motion/mover.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "physics/plain_step.hpp"
#include "physics/rule.hpp"

namespace ballpit::solver {

void Mover::move(Balls& balls, const Forces& forces, Slots slots, const StepRule& step,
                 Surroundings around, bool keep_paths) {
  blocked_.clear();
  travel = std::max(travel, fly_free(balls, forces, slots, step, blocked_));
  for (const Thrust& ball : blocked_) move_blocked(balls, forces, ball, step, around, keep_paths);
}

void Mover::move_plainly(Balls& balls, const Forces& forces, Slots slots, const StepRule& step,
                         Surroundings around, bool keep_paths) {
  for (Slot slot = slots.begin; slot < slots.end; ++slot)
    move_blocked(balls, forces, plain::add_gravity(balls, forces, slot, step), step, around,
                 keep_paths);
}

void Mover::move_blocked(Balls& balls, const Forces& forces, const Thrust& ball,
                         const StepRule& step, Surroundings around, bool keep_paths) {
  const Slot slot = ball.slot;

  if (balls.inv_mass[slot] == 0) {
    balls.clearance[slot] = std::numeric_limits<double>::max();
    return;
  }
  Flight flight(balls.circle(slot), balls.vel[slot]);
  flight.spin = balls.spin[slot];
  flight.accel = ball.accel;
  flight.spin_accel = ball.spin_accel;
  double path = (taxicab(flight.vel) + taxicab(flight.accel) * step.dt) * step.dt;
  if (forces.has_spin)  // a wall can turn spin into speed
    path += (std::abs(flight.spin) + std::abs(flight.spin_accel) * step.dt) * flight.r * step.dt;
  // Looking farther than this step needs buys the ball some steps in the vector loop.
  const double lookout = around.segments.look_around(balls.circle(slot), 5 * path, near_);

  const auto in_reach = [&](const Segment* segment) {
    return surface_of(*segment, {flight.pos, flight.r}).gap <= path;
  };
  if (!step.classic) {
    flyer_.fly(flight, step.dt, path, around.settings, near_);
  } else if (std::ranges::any_of(near_, in_reach)) {
    // Moving first and looking afterwards would jump the segment.
    flight.vel = rule::velocity_after(flight.vel, std::exchange(flight.accel, {}), step.dt);
    flight.spin = rule::velocity_after(flight.spin, std::exchange(flight.spin_accel, 0), step.dt);
    flyer_.fly(flight, step.dt, path, around.settings, near_);
  } else {
    plain::move(flight, step.dt);
    plain::bounce_off_box(flight, around.settings);
  }
  if (keep_paths && flight.touched) {
    for (const Leg& leg : flyer_.legs()) deflected.push_back({slot, leg});
  }

  const double torque = forces.has_spin ? forces.spin_force[slot] * flight.r : 0;
  balls.lost[slot] -= dot(ball.resistance, flight.moved) + torque * flight.turned;
  if (flight.lost != 0 || flight.wall_impulse != 0) {
    lost.add(flight.lost / balls.inv_mass[slot]);
    wall_impulse.add(flight.wall_impulse / balls.inv_mass[slot]);
  }
  const Vec2 shift = flight.pos - balls.pos[slot];
  const double beeline = taxicab(shift);
  travel = std::max({travel, path, beeline});  // the classic rule can put a ball back from afar
  balls.pos[slot] = flight.pos;
  balls.vel[slot] = flight.vel;
  if (forces.has_spin) balls.spin[slot] = flight.spin;

  double clearance = lookout - beeline;
  for (const Surface& wall : walls_of(around.settings, balls.circle(slot)))
    clearance = std::min(clearance, wall.gap);
  for (const Segment* segment : near_)
    clearance = std::min(clearance, surface_of(*segment, balls.circle(slot)).gap);
  balls.clearance[slot] = clearance - 1e-6;
}

void Mover::place_midpoints(Balls& balls, Slots slots, double lead, Surroundings around) {
  if (lead == 0) {
    std::copy(balls.pos.begin() + slots.begin, balls.pos.begin() + slots.end,
              balls.midpoint.begin() + slots.begin);
    return;
  }
  blocked_midpoints_.clear();
  place_free_midpoints(balls, slots, lead, blocked_midpoints_);
  for (const Slot slot : blocked_midpoints_) {
    Flight flight(balls.circle(slot), balls.vel[slot]);
    const Vec2 end = flight.pos + flight.vel * lead;
    const double reach = taxicab(flight.vel) * lead;
    around.segments.find({flight.pos, flight.r + reach}, near_);
    if (near_.empty() && clamp_into(around.settings, {end, flight.r}) == end) continue;
    if (flight.vel == Vec2{}) continue;
    flyer_.fly(flight, lead, reach, around.settings, near_);
    if (flight.touched) balls.midpoint[slot] = (balls.pos[slot] + flight.pos) / 2;
  }
}

}  // namespace ballpit::solver
