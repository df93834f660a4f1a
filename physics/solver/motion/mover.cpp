#include "physics/solver/motion/mover.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "physics/plain_step.hpp"
#include "physics/rule.hpp"
#include "physics/solver/sensing/crossings.hpp"

namespace ballpit::solver {
namespace {

// The clearance of a ball that has just touched a wall, and will most likely do so again.
constexpr double on_a_wall = -endless;

}  // namespace

[[gnu::flatten]] void Mover::move(Balls& balls, const Forces& forces, Slots slots,
                                  const StepRule& step, const Surroundings& around,
                                  bool keep_paths) {
  blocked_.clear();
  travel = std::max(travel, fly_free(balls, forces, slots, step, blocked_));
  for (const Thrust& ball : blocked_) move_blocked(balls, forces, ball, step, around, keep_paths);
}

void Mover::move_plainly(Balls& balls, const Forces& forces, Slots slots, const StepRule& step,
                         const Surroundings& around, bool keep_paths) {
  for (Slot slot = slots.begin; slot < slots.end; ++slot)
    move_blocked(balls, forces, plain::add_gravity(balls, forces, slot, balls.vel[slot], step),
                 step, around, keep_paths);
}

void Mover::try_out(Flight& flight, const StepRule& step, const Surroundings& around,
                    bool look_farther) {
  const bool near_a_wall = bouncer_.look_around(flight, step.dt, around, look_farther);
  travel = std::max(travel, bouncer_.reach());
  if (step.classic && !near_a_wall) {
    plain::move(flight, step.dt);
    if (flight.hits != nullptr)
      flight.hits->note_overshoot(around.settings, flight.circle(), flight.vel,
                                  around.time + step.dt);
    plain::bounce_off_box(flight, around.settings);
    return;
  }
  if (step.classic) {  // moving first and looking afterwards would jump the wall
    flight.vel = rule::velocity_after(flight.vel, std::exchange(flight.accel, {}), step.dt);
    flight.spin = rule::velocity_after(flight.spin, std::exchange(flight.spin_accel, 0), step.dt);
  }
  bouncer_.fly(flight, step.dt, around);
}

void Mover::move_blocked(Balls& balls, const Forces& forces, const Thrust& ball,
                         const StepRule& step, const Surroundings& around, bool keep_paths) {
  const Slot slot = ball.slot;
  const double inv_mass = balls.inv_mass[slot];
  if (inv_mass == 0) {
    balls.clearance[slot] = std::numeric_limits<double>::max();
    return;
  }
  if (const Linkages::Place place = linkages->find(slot); place.linkage != nullptr)
    return put_down_tied(balls, forces, place, step, around.settings, keep_paths);
  if (head_starts->hits_of(slot) > 0)
    return finish(balls, forces, *head_starts->find(slot), step, around, keep_paths);
  while (!flown.empty() && flown[0].slot < slot) flown = flown.subspan(1);
  if (!flown.empty() && flown[0].slot == slot) {
    put_down(balls, forces, ball, flown[0].flight);
    balls.clearance[slot] = on_a_wall;
    return;
  }
  Flight flight = flight_of(balls, ball, forces.has_spin);
  report_to(flight, balls, ball, step);
  // Looking farther than this step needs buys the ball some steps in the vector loop.
  try_out(flight, step, around, balls.clearance[slot] != on_a_wall);
  if (keep_paths && flight.touched) {
    for (const Leg& leg : bouncer_.legs()) deflected.push_back({slot, leg});
  }
  put_down(balls, forces, ball, flight);
  balls.clearance[slot] = clearance_after(flight, around.later(step.dt));
}

[[gnu::noinline, gnu::flatten]] void Mover::finish(Balls& balls, const Forces& forces,
                                                   const HeadStart& start, const StepRule& step,
                                                   const Surroundings& around, bool keep_paths) {
  const Slot slot = start.thrust.slot;
  const double left = step.dt - start.time;
  Flight flight = start.flight;
  const double path = start.path + flight.reach(left);
  path_.clear();
  if (start.is_in_the_open(step.dt)) {
    if (keep_paths) path_.push_back({start.time, flight.pos, flight.vel, flight.accel});
    flight.advance(flight.accel, flight.spin_accel, left);
    balls.clearance[slot] = start.clearance - path - 1e-9;
  } else {
    report_to(flight, balls, start.thrust, step);
    bouncer_.look_around(flight, left, around.later(start.time));
    bouncer_.fly(flight, left, around.later(start.time));
    if (keep_paths) bouncer_.append_path(start.flight, start.time, path_);
    balls.clearance[slot] = clearance_after(flight, around.later(step.dt));
  }
  for (const Leg& leg : path_) deflected.push_back({slot, leg});
  travel = std::max({travel, path, start.path + flight.sped_up_path});
  balls.lost[slot] += start.resisted;
  put_down(balls, forces, start.thrust, flight);
}

[[gnu::noinline]] void Mover::put_down_tied(Balls& balls, const Forces& forces,
                                            Linkages::Place place, const StepRule& step,
                                            const Settings& box, bool keep_paths) {
  const Linkage::Member& member = place.linkage->members[place.body];
  const LinkageState::Body& body = place.linkage->end.bodies[place.body];
  Flight flight({clamp_into(box, {body.pos, member.r}), member.r}, body.vel.centre);
  flight.spin = body.vel.rim / member.r;
  flight.moved = body.moved;
  flight.turned = body.rim_moved / member.r;
  path_.clear();
  place.linkage->append_path(place.body, path_);
  flight.sped_up_path = 2 * farthest_from(path_[0].pos, path_, step.dt);
  if (keep_paths) {
    for (const Leg& leg : path_) deflected.push_back({member.thrust.slot, leg});
  }
  put_down(balls, forces, member.thrust, flight);
  balls.clearance[member.thrust.slot] = body.clearance - 1e-6;
}

void Mover::report_to(Flight& flight, const Balls& balls, const Thrust& ball,
                      const StepRule& step) {
  if (loads) flight.loads = &*loads, flight.mass = 1 / balls.inv_mass[ball.slot];
  if (hits)
    flight.hits = hits->about(balls.tag(ball.slot).id, ball.accel, step.classic ? step.dt : 0);
}

void Mover::put_down(Balls& balls, const Forces& forces, const Thrust& ball, const Flight& flight) {
  const Slot slot = ball.slot;
  const double inv_mass = balls.inv_mass[slot];
  balls.lost[slot] += resisted(flight, ball, forces);
  if (flight.lost != 0) lost.add(flight.lost / inv_mass);
  if (flight.box_impulse != 0) box_impulse.add(flight.box_impulse / inv_mass);
  if (flight.work != 0) work.add(flight.work / inv_mass);
  if (flight.crushed) crushed.push_back(balls.tag(slot).id);
  // The classic rule can put a ball back from afar.
  travel = std::max({travel, flight.sped_up_path, taxicab(flight.pos - balls.pos[slot])});
  balls.pos[slot] = flight.pos;
  balls.vel[slot] = flight.vel;
  if (forces.has_spin) balls.spin[slot] = flight.spin;
}

double Mover::clearance_after(const Flight& flight, const Surroundings& at_end) const {
  if (flight.touched) return on_a_wall;
  double clearance = bouncer_.gap_around(flight.circle(), at_end.time);
  for (const Surface& side : walls_of(at_end.settings, flight.circle()))
    clearance = std::min(clearance, side.gap);
  return clearance - 1e-6;
}

void Mover::place_midpoints(Balls& balls, Slots slots, double lead, bool has_spin,
                            const Surroundings& around, const Grid* anchors) {
  blocked_midpoints_.clear();
  squared_drift = std::max(squared_drift,
                           place_free_midpoints(balls, slots, lead, anchors, blocked_midpoints_));
  for (const Slot slot : blocked_midpoints_) {
    const Vec2 vel = balls.vel[slot];
    if (balls.inv_mass[slot] == 0 || (vel == Vec2{} && !around.walls.any_driven())) continue;
    const Vec2 end = balls.pos[slot] + vel * lead;
    const bool stays_in_box = clamp_into(around.settings, {end, balls.r[slot]}) == end;
    if (stays_in_box && around.walls.empty()) continue;
    Flight flight = flight_of(balls, slot, has_spin);
    bouncer_.look_around(flight, lead, around);
    if (stays_in_box && bouncer_.sees_only_the_box()) continue;
    bouncer_.fly(flight, lead, around);
    if (!flight.touched) continue;
    balls.midpoint[slot] = (balls.pos[slot] + flight.pos) / 2;
    if (anchors == nullptr) continue;
    const Vec2 drift =
        balls.midpoint[slot] - Vec2{anchors->anchor_x[slot], anchors->anchor_y[slot]};
    squared_drift = std::max(squared_drift, dot(drift, drift));
  }
}

}  // namespace ballpit::solver
