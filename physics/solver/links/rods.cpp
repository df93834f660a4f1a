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

}  // namespace

void Rods::rebuild(const State& state) { rigs_ = Rig::all_of(state); }

void Rods::begin_frame(WallLoads* loads) {
  books = {.loads = loads};
  steps_to_adjust_.assign(rigs_.size(), 0);
  first_step_ = true;
}

bool Rods::bounce(Balls& balls, bool has_spin, double dt, Surroundings around) {
  bool any = false;
  for (Rig& rig : rigs_) {
    if (bounce_rig(rig, balls, has_spin, dt, around, flyer_, books)) any = true;
  }
  return any;
}

/// Returns whether some rod is too far from its length to get there in this step.
bool Rods::take_aim(Rig& rig, const Setting& setting) {
  const Balls& balls = setting.balls;
  const double dt = setting.step.dt;
  rig.aim(balls, balls.midpoint);
  other_forces_.clear();
  for (const Rig::Body& body : rig.bodies) other_forces_.push_back(setting.forces.total(body.slot));
  aims_.clear();
  bool closing = false;
  for (const Rig::Tie& tie : rig.ties) {
    const double distance = dot(rig.span(tie, balls.midpoint), tie.direction);
    const double most = closing_speed * dt;
    const double wanted =
        std::clamp(tie.length, distance - most, tie.rope ? endless : distance + most);
    closing = closing || wanted != tie.length;
    aims_.push_back({distance, wanted, rig.jerks(tie, dt) || distance < tie.length - 1e-4});
  }
  return closing;
}

/// Sets the forces from the ties' impulses, and each body's `vel` to the velocity of its midpoint.
void Rods::try_tensions(Rig& rig, const Setting& setting) {
  const auto& [balls, step, around, forces] = setting;
  for (std::size_t i = 0; i < rig.bodies.size(); ++i)
    forces.total(rig.bodies[i].slot) = other_forces_[i];
  const double force_per_impulse = 1 / (step.dt * step.medium.gain);
  for (const Rig::Tie& tie : rig.ties) {
    const Vec2 force = tie.direction * (tie.impulse * force_per_impulse);
    forces.total(rig.bodies[tie.first].slot) += force;
    if (tie.second != Rig::fixed) forces.total(rig.bodies[tie.second].slot) -= force;
  }
  moves_.clear();
  for (Rig::Body& body : rig.bodies) {
    const Thrust thrust = plain::add_gravity(balls, forces, body.slot, step);
    Flight flight = flight_of(balls, thrust, forces.has_spin);
    body.vel = rule::velocity_after(flight.vel, thrust.accel, step.dt);
    moves_.push_back(step.classic ? rule::classic_move(flight.vel, thrust.accel, step.dt)
                                  : rule::exact_move(flight.vel, thrust.accel, step.dt));
    if (balls.clearance[body.slot] > flight.reach(step.dt) + step.wall_travel) continue;
    mover_.try_out(flight, step, around);
    if (!flight.touched && flight.box_impulse == 0) continue;
    moves_.back() = flight.moved;
    const Vec2 midpoint = step.classic ? flight.pos : flight.pos + flight.vel * (step.dt / 2);
    body.vel = (midpoint - balls.midpoint[body.slot]) / step.dt;
  }
}

/// Returns how far out the tie would be.
double Rods::find_excess(Rig& rig, std::size_t index, double dt) const {
  Rig::Tie& tie = rig.ties[index];
  const Vec2 shift = rig.relative_velocity(tie) * dt;
  const double sideways = cross(tie.direction, shift);
  const double squared = aims_[index].length * aims_[index].length;
  const double excess = aims_[index].distance + dot(shift, tie.direction) -
                        std::sqrt(std::max(squared - sideways * sideways, squared / 4));
  tie.excess = excess / dt;
  return tie.rope && tie.impulse == 0 ? std::max(excess, 0.0) : std::abs(excess);
}

/// Returns false if solving directly has made things worse, as it can where rods pull almost in
/// line.
bool Rods::find_tensions(Rig& rig, const Setting& setting, bool directly) {
  const double dt = setting.step.dt;
  double first = 0;
  double lately = endless;
  for (int sweep = 0;; ++sweep) {
    try_tensions(rig, setting);
    double worst = 0;
    for (std::size_t i = 0; i < rig.ties.size(); ++i)
      worst = std::max(worst, find_excess(rig, i, dt));
    if (sweep == 0) first = worst;
    if (directly && !(worst <= 4 * first)) return false;
    if (worst < close_enough || sweep == most_sweeps) return true;
    if (sweep % 10 == 0 && worst > 0.99 * std::exchange(lately, worst))
      return !directly || worst < first;

    if (directly) rig.correct_directly();
    for (std::size_t n = 0; n < rig.ties.size(); ++n) {
      const std::size_t i = sweep % 2 == 0 ? n : rig.ties.size() - 1 - n;
      if (directly && rig.ties[i].direct) continue;
      find_excess(rig, i, dt);
      rig.correct(rig.ties[i]);
    }
  }
}

void Rods::pull(const Balls& balls, const StepRule& step, Surroundings around, Forces& forces) {
  const Setting setting{balls, step, around, forces};
  for (std::size_t index = 0; index < rigs_.size(); ++index) {
    Rig& rig = rigs_[index];
    const bool closing = take_aim(rig, setting);
    if (!find_tensions(rig, setting, true)) {
      for (Rig::Tie& tie : rig.ties) tie.impulse = 0;
      find_tensions(rig, setting, false);
    }

    // A rod at its length does no work, so whatever it seems to do is left to show as `error`.
    int& steps_to_adjust = steps_to_adjust_[index];
    for (std::size_t i = 0; first_step_ && i < rig.ties.size(); ++i) {
      // An edit or a file may have left the ends of a rod parting.
      if (aims_[i].jerks && !rig.ties[i].rope) steps_to_adjust = 2;
    }
    if (closing) steps_to_adjust = 3;
    for (std::size_t i = 0; i < rig.ties.size(); ++i) {
      const Rig::Tie& tie = rig.ties[i];
      const Vec2 closed =
          moves_[tie.first] - (tie.second == Rig::fixed ? Vec2{} : moves_[tie.second]);
      const double work = dot(closed, tie.direction) * tie.impulse / (step.dt * step.medium.gain);
      if (steps_to_adjust > 0) {
        books.work += work;
      } else if (tie.rope && aims_[i].jerks) {
        books.lost -= work;
      }
    }
    if (steps_to_adjust > 0) --steps_to_adjust;
  }
  first_step_ = false;
}

}  // namespace ballpit::solver
