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
constexpr double clearance_margin = 1e-6;  // px, for rounding

}  // namespace

[[gnu::flatten]] void Mover::move(Balls& balls, const Step& step, Slots slots) {
  blocked_.clear();
  if (step.neighbours.is_plain()) {
    for (Slot slot = slots.begin; slot < slots.end; ++slot) blocked_.push_back(slot);
  } else {
    travel = std::max(travel, fly_free(balls, step.forces, slots, step.rule, blocked_));
  }
  for (const Slot slot : blocked_) move_blocked(balls, step, slot);
}

void Mover::try_out(Flight& flight, const Step& step, bool look_farther) {
  const double dt = step.rule.dt;
  const Surroundings& around = step.around;
  const bool near_a_wall = bouncer_.look_around(flight, dt, around, look_farther);
  travel = std::max(travel, bouncer_.reach());
  if (step.rule.classic && !near_a_wall) {
    plain::move(flight, dt);
    if (flight.hits != nullptr)
      flight.hits->note_overshoot(around.settings, flight.circle(), flight.vel, around.time + dt);
    plain::bounce_off_box(flight, around.settings);
    return;
  }
  if (step.rule.classic) {  // moving first and looking afterwards would jump the wall
    flight.vel = rule::velocity_after(flight.vel, std::exchange(flight.accel, {}), dt);
    flight.spin = rule::velocity_after(flight.spin, std::exchange(flight.spin_accel, 0), dt);
  }
  bouncer_.fly(flight, dt, around);
}

void Mover::move_blocked(Balls& balls, const Step& step, Slot slot) {
  if (balls.inv_mass[slot] == 0) {
    balls.clearance[slot] = std::numeric_limits<double>::max();
    return;
  }
  if (const Linkages::Place place = step.linkages.find(slot); place.linkage != nullptr)
    return put_down_tied(balls, step, place);
  if (head_starts->hits_of(slot) > 0) return finish(balls, step, *head_starts->find(slot));
  const Thrust ball = step.thrust_of(slot);
  while (!flown.empty() && flown[0].slot < slot) flown = flown.subspan(1);
  if (!flown.empty() && flown[0].slot == slot) {
    put_down(balls, step, ball, flown[0].flight);
    balls.clearance[slot] = on_a_wall;
    return;
  }
  Flight flight = flight_of(balls, ball, step.forces.has_spin);
  step.listen_to(flight, slot, reports);
  // Looking farther than this step needs buys the ball some steps in the vector loop.
  try_out(flight, step, balls.clearance[slot] != on_a_wall);
  put_down(balls, step, ball, flight, flight.touched ? bouncer_.legs() : std::span<const Leg>{});
  balls.clearance[slot] = clearance_after(flight, step);
}

[[gnu::noinline, gnu::flatten]] void Mover::finish(Balls& balls, const Step& step,
                                                   const HeadStart& start) {
  const Slot slot = start.slot;
  const double left = step.rule.dt - start.leg.start;
  Flight flight = start.flight(balls, step.forces.has_spin);
  const double path = start.path + flight.reach(left);
  path_.clear();
  if (start.is_in_the_open()) {
    if (step.wants.paths) path_.push_back(start.leg);
    flight.advance(flight.accel, flight.spin_accel, left);
    balls.clearance[slot] = start.clearance - path - 1e-9;
  } else {
    step.listen_to(flight, slot, reports);
    bouncer_.fly_rest(flight, start.leg.start, step.rule.dt, step.around, path_);
    balls.clearance[slot] = clearance_after(flight, step);
  }
  travel = std::max({travel, path, start.path + flight.sped_up_path});
  balls.lost[slot] += start.resisted;
  put_down(balls, step, start.thrust(), flight, path_);
}

[[gnu::noinline]] void Mover::put_down_tied(Balls& balls, const Step& step, Linkages::Place place) {
  const Linkage::Member& member = place.linkage->members[place.body];
  const LinkageState::Body& body = place.linkage->end.bodies[place.body];
  Flight flight({clamp_into(step.around.settings, {body.pos, member.r}), member.r},
                body.vel.centre);
  flight.spin = body.vel.rim / member.r;
  flight.moved = body.moved;
  flight.turned = body.rim_moved / member.r;
  path_.clear();
  place.linkage->append_path(place.body, path_);
  flight.sped_up_path = 2 * farthest_from(path_[0].pos, path_, step.rule.dt);
  put_down(balls, step, member.thrust, flight, path_);
  balls.clearance[member.thrust.slot] = body.clearance - clearance_margin;
}

/// The `path` is that of a ball which has been turned aside.
void Mover::put_down(Balls& balls, const Step& step, const Thrust& ball, const Flight& flight,
                     std::span<const Leg> path) {
  const Slot slot = ball.slot;
  if (step.wants.paths) {
    for (const Leg& leg : path) deflected.push_back({slot, leg});
  }
  balls.lost[slot] += resisted(flight, ball, step.forces);
  books.add(flight, balls.inv_mass[slot]);
  if (flight.crushed) crushed.push_back(balls.tag(slot).id);
  // The classic rule can put a ball back from afar.
  travel = std::max({travel, flight.sped_up_path, taxicab(flight.pos - balls.pos[slot])});
  balls.pos[slot] = flight.pos;
  balls.vel[slot] = flight.vel;
  if (step.forces.has_spin) balls.spin[slot] = flight.spin;
}

double Mover::clearance_after(const Flight& flight, const Step& step) const {
  if (flight.touched) return on_a_wall;
  return bouncer_.gap_around(flight.circle(), step.around.later(step.rule.dt)) - clearance_margin;
}

void Mover::place_midpoints(Balls& balls, Slots slots, double lead, bool has_spin,
                            const Surroundings& around, const Grid* anchors) {
  blocked_.clear();
  squared_drift =
      std::max(squared_drift, place_free_midpoints(balls, slots, lead, anchors, blocked_));
  for (const Slot slot : blocked_) {
    const Vec2 vel = balls.vel[slot];
    if (balls.inv_mass[slot] == 0 || (vel == Vec2{} && !around.walls.any_driven())) continue;
    const Vec2 end = balls.pos[slot] + vel * lead;
    const bool stays_in_box = clamp_into(around.settings, {end, balls.r[slot]}) == end;
    if (stays_in_box && around.walls.empty()) continue;
    Flight flight = flight_of(balls, {slot, {}}, has_spin);
    bouncer_.look_around(flight, lead, around);
    if (stays_in_box && bouncer_.sees_only_the_box()) continue;
    bouncer_.fly(flight, lead, around);
    if (!flight.touched) continue;
    balls.midpoint[slot] = (balls.pos[slot] + flight.pos) / 2;
    if (anchors == nullptr) continue;
    const Vec2 drift = balls.midpoint[slot] - anchors->anchor_of(slot);
    squared_drift = std::max(squared_drift, dot(drift, drift));
  }
}

}  // namespace ballpit::solver
