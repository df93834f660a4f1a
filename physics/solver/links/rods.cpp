#include "physics/solver/links/rods.hpp"

#include <algorithm>
#include <utility>

#include "physics/plain_step.hpp"
#include "physics/rule.hpp"

namespace ballpit::solver {
namespace {

constexpr int most_sweeps = 200;
constexpr double closing_speed = 2;    // px/frame, for a rod that is not yet its length
constexpr double close_enough = 1e-8;  // px
// Each stage of a rig's search waits on the roots and divisions of the last. Taking several rigs
// through each stage together lets the processor overlap them.
constexpr std::size_t rigs_at_once = 32;

void take_aim(Rig& rig, const Balls& balls, const Forces& forces, double dt) {
  for (Rig::Body& body : rig.bodies) body.other_force = forces.total(body.slot);
  for (Rig::Tie& tie : rig.ties) {
    tie.distance = dot(rig.span(tie, balls.midpoint), tie.direction);
    const double most = closing_speed * dt;
    tie.wanted =
        std::clamp(tie.length, tie.distance - most, tie.rope ? endless : tie.distance + most);
    tie.jerked = rig.jerks(tie, dt) || tie.distance < tie.length - 1e-4;
  }
}

/// Returns how far out the tie would be.
double find_excess(const Rig& rig, Rig::Tie& tie, double dt) {
  const Vec2 shift = rig.relative_velocity(tie) * dt;
  const double sideways = cross(tie.direction, shift);
  const double squared = tie.wanted * tie.wanted;
  const double excess = tie.distance + dot(shift, tie.direction) -
                        std::sqrt(std::max(squared - sideways * sideways, squared / 4)) -
                        rig.stretching(tie) * dt;
  tie.excess = excess / dt;
  return tie.rope && tie.impulse == 0 ? std::max(excess, 0.0) : std::abs(excess);
}

}  // namespace

void Rods::rebuild(const State& state) { rigs_ = Rig::all_of(state); }

void Rods::begin_frame(WallLoads* loads) {
  books = {.loads = loads};
  steps_to_adjust_.assign(rigs_.size(), 0);
  first_step_ = true;
}

bool Rods::bounce(Balls& balls, bool has_spin, double dt, const Surroundings& around) {
  bool any = false;
  for (Rig& rig : rigs_) {
    if (bounce_rig(rig, balls, has_spin, dt, around, flyer_, books)) any = true;
  }
  return any;
}

/// Sets the forces from the ties' impulses, and each body's `vel` to the velocity of its midpoint.
void Rods::try_tensions(Rig& rig, const Setting& setting) {
  const auto& [balls, step, around, forces] = setting;
  for (const Rig::Body& body : rig.bodies) forces.total(body.slot) = body.other_force;
  const double force_per_impulse = 1 / (step.dt * step.medium.gain);
  for (const Rig::Tie& tie : rig.ties) {
    const Vec2 force = tie.direction * (tie.impulse * force_per_impulse);
    forces.total(rig.bodies[tie.first].slot) += force;
    if (tie.second != Rig::fixed) forces.total(rig.bodies[tie.second].slot) -= force;
  }
  for (Rig::Body& body : rig.bodies) {
    const Vec2 vel = balls.vel[body.slot];
    const Thrust thrust = plain::add_gravity(balls, forces, body.slot, vel, step);
    body.vel = rule::velocity_after(vel, thrust.accel, step.dt);
    body.moved = step.classic ? rule::classic_move(vel, thrust.accel, step.dt)
                              : rule::exact_move(vel, thrust.accel, step.dt);
    const double reach = flight_of(balls, thrust, forces.has_spin).reach(step.dt);
    if (balls.clearance[body.slot] > reach) continue;
    Flight flight = flight_of(balls, thrust, forces.has_spin);
    mover_.try_out(flight, step, around);
    if (!flight.touched && flight.box_impulse == 0) continue;
    body.moved = flight.moved;
    const Vec2 midpoint = step.classic ? flight.pos : flight.pos + flight.vel * (step.dt / 2);
    body.vel = (midpoint - balls.midpoint[body.slot]) / step.dt;
  }
}

/// Corrects the tensions that have just been tried. Returns false if they are to stand.
bool Rods::improve(Search& search, double dt) {
  Rig& rig = *search.rig;
  if (rig.soften(dt)) {
    search = {.rig = &rig};
    return true;
  }
  const int sweep = search.sweep++;
  const double worst = search.worst;
  if (sweep == 0) search.first = worst;
  const bool done = worst < close_enough || sweep == most_sweeps;
  const bool stalled =
      !done && sweep % 10 == 0 && worst > 0.99 * std::exchange(search.lately, worst);
  // Solving directly can make things worse, where rods pull almost in line.
  if (search.directly && (!(stalled ? worst < search.first : worst <= 4 * search.first))) {
    for (Rig::Tie& tie : rig.ties) tie.impulse = 0;
    search = {.rig = &rig, .directly = false};
    return true;
  }
  if (done || stalled) return false;

  if (search.directly) rig.correct_directly();
  for (std::size_t n = 0; n < rig.ties.size(); ++n) {
    Rig::Tie& tie = rig.ties[sweep % 2 == 0 ? n : rig.ties.size() - 1 - n];
    if (search.directly && tie.direct) continue;
    find_excess(rig, tie, dt);
    rig.correct(tie);
  }
  return true;
}

void Rods::find_tensions(std::span<Rig> rigs, const Setting& setting) {
  const Balls& balls = setting.balls;
  const double dt = setting.step.dt;
  for (Rig& rig : rigs) rig.aim(balls, balls.midpoint);
  for (Rig& rig : rigs) {
    take_aim(rig, balls, setting.forces, dt);
    searches_.push_back({&rig});
  }
  while (!searches_.empty()) {
    for (const Search& search : searches_) try_tensions(*search.rig, setting);
    for (Search& search : searches_) {
      search.worst = 0;
      for (Rig::Tie& tie : search.rig->ties)
        search.worst = std::max(search.worst, find_excess(*search.rig, tie, dt));
    }
    for (Search& search : searches_) search.over = !improve(search, dt);
    std::erase_if(searches_, [](const Search& search) { return search.over; });
  }
}

/// A rod at its length does no work, so whatever it seems to do is left to show as `error`.
void Rods::book_work(const Rig& rig, const StepRule& step, int& steps_to_adjust) {
  // An edit or a file may have left the ends of a rod parting.
  const auto is_jerked_rod = [](const Rig::Tie& tie) { return tie.jerked && !tie.rope; };
  const auto is_closing = [](const Rig::Tie& tie) { return tie.wanted != tie.length; };
  if (first_step_ && std::ranges::any_of(rig.ties, is_jerked_rod)) steps_to_adjust = 2;
  if (std::ranges::any_of(rig.ties, is_closing)) steps_to_adjust = 3;
  for (const Rig::Tie& tie : rig.ties) {
    if (steps_to_adjust == 0 && !(tie.rope && tie.jerked)) continue;
    const Vec2 closed = rig.bodies[tie.first].moved -
                        (tie.second == Rig::fixed ? Vec2{} : rig.bodies[tie.second].moved);
    const double work = dot(closed, tie.direction) * tie.impulse / (step.dt * step.medium.gain);
    if (steps_to_adjust > 0) {
      books.work += work;
    } else {
      books.lost -= work;
    }
  }
  if (steps_to_adjust > 0) --steps_to_adjust;
}

void Rods::pull(const Balls& balls, const StepRule& step, const Surroundings& around,
                Forces& forces) {
  for (std::size_t begin = 0; begin < rigs_.size(); begin += rigs_at_once) {
    const std::size_t count = std::min(rigs_at_once, rigs_.size() - begin);
    find_tensions(std::span(rigs_).subspan(begin, count), {balls, step, around, forces});
  }
}

void Rods::commit(const StepRule& step) {
  for (std::size_t i = 0; i < rigs_.size(); ++i) book_work(rigs_[i], step, steps_to_adjust_[i]);
  first_step_ = false;
}

}  // namespace ballpit::solver
