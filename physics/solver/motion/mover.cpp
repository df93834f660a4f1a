#include "physics/solver/motion/mover.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "physics/plain_step.hpp"
#include "physics/rule.hpp"

namespace ballpit::solver {

Flight flight_of(const Balls& balls, Slot slot, bool has_spin) {
  Flight flight(balls.circle(slot), balls.vel[slot]);
  flight.spin = balls.spin[slot];
  flight.material = balls.material(slot);
  flight.can_spin = has_spin;
  return flight;
}

Flight flight_of(const Balls& balls, const Thrust& ball, bool has_spin) {
  Flight flight = flight_of(balls, ball.slot, has_spin);
  flight.accel = ball.accel;
  flight.spin_accel = ball.spin_accel;
  return flight;
}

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

void Mover::try_out(Flight& flight, const StepRule& step, Surroundings around) {
  travel = std::max(travel, flight.reach(step.dt));
  // Looking farther than this step needs buys the ball some steps in the vector loop.
  const double lookout = 3 * flight.reach(step.dt) + around.walls.cheap_reach(flight.circle());
  if (!flyer_.look_around(flight, step.dt, around, lookout) && step.classic) {
    plain::move(flight, step.dt);
    plain::bounce_off_box(flight, around.settings);
    return;
  }
  if (step.classic) {  // moving first and looking afterwards would jump the wall
    flight.vel = rule::velocity_after(flight.vel, std::exchange(flight.accel, {}), step.dt);
    flight.spin = rule::velocity_after(flight.spin, std::exchange(flight.spin_accel, 0), step.dt);
  }
  flyer_.fly(flight, step.dt, around);
}

void Mover::move_blocked(Balls& balls, const Forces& forces, const Thrust& ball,
                         const StepRule& step, Surroundings around, bool keep_paths) {
  const Slot slot = ball.slot;
  const double inv_mass = balls.inv_mass[slot];
  if (inv_mass == 0) {
    balls.clearance[slot] = std::numeric_limits<double>::max();
    return;
  }
  Flight flight = flight_of(balls, ball, forces.has_spin);
  if (loads) flight.loads = &*loads, flight.mass = 1 / inv_mass;
  try_out(flight, step, around);
  if (keep_paths && flight.touched) {
    for (const Leg& leg : flyer_.legs()) deflected.push_back({slot, leg});
  }

  const double torque = forces.has_spin ? forces.spin_force[slot] * flight.r : 0;
  balls.lost[slot] -= dot(ball.resistance, flight.moved) + torque * flight.turned;
  if (flight.lost != 0) lost.add(flight.lost / inv_mass);
  if (flight.box_impulse != 0) box_impulse.add(flight.box_impulse / inv_mass);
  if (flight.work != 0) work.add(flight.work / inv_mass);
  if (flight.crushed) crushed.push_back(balls.tag(slot).id);
  // The classic rule can put a ball back from afar.
  travel = std::max({travel, flight.sped_up_path, taxicab(flight.pos - balls.pos[slot])});
  balls.pos[slot] = flight.pos;
  balls.vel[slot] = flight.vel;
  if (forces.has_spin) balls.spin[slot] = flight.spin;

  // One that has touched a wall will be back here anyway.
  double clearance = flight.touched ? 0 : endless;
  for (const Surface& side : walls_of(around.settings, flight.circle()))
    clearance = std::min(clearance, side.gap);
  if (clearance > 0)
    clearance = std::min(clearance, flyer_.gap_around(flight.circle(), around.time + step.dt));
  balls.clearance[slot] = clearance - 1e-6;
}

void Mover::place_midpoints(Balls& balls, Slots slots, double lead, bool has_spin,
                            Surroundings around) {
  if (lead == 0) {
    std::copy(balls.pos.begin() + slots.begin, balls.pos.begin() + slots.end,
              balls.midpoint.begin() + slots.begin);
    return;
  }
  blocked_midpoints_.clear();
  place_free_midpoints(balls, slots, lead, around.walls.top_speed(), blocked_midpoints_);
  for (const Slot slot : blocked_midpoints_) {
    const Vec2 vel = balls.vel[slot];
    if (balls.inv_mass[slot] == 0 || (vel == Vec2{} && !around.walls.any_driven())) continue;
    Flight flight = flight_of(balls, slot, has_spin);
    const Vec2 end = flight.pos + vel * lead;
    flyer_.look_around(flight, lead, around);
    if (flyer_.sees_only_the_box() && clamp_into(around.settings, {end, flight.r}) == end) continue;
    flyer_.fly(flight, lead, around);
    if (flight.touched) balls.midpoint[slot] = (balls.pos[slot] + flight.pos) / 2;
  }
}

}  // namespace ballpit::solver
