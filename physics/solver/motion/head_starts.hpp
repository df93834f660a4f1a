// The balls that hits have taken part of the way through a step, for the Mover to carry on from.
#pragma once

#include <span>

#include "physics/solver/motion/free_flight.hpp"
#include "physics/solver/walls/flight.hpp"

namespace ballpit::solver {

/// A ball as it starts a step.
inline Flight flight_of(const Balls& balls, const Thrust& ball, bool has_spin) {
  Flight flight(balls.circle(ball.slot), balls.vel[ball.slot]);
  flight.spin = balls.spin[ball.slot];
  flight.accel = ball.accel;
  flight.spin_accel = ball.spin_accel;
  flight.material = balls.material(ball.slot);
  flight.filter = balls.filter(ball.slot);
  flight.can_spin = has_spin;
  return flight;
}

/// The energy that a flight has lost to its thrust, which friction's torque is part of.
inline double resisted(const Flight& flight, const Thrust& thrust, const Forces& forces) {
  const double torque = forces.has_spin ? forces.spin_force[thrust.slot] * flight.r : 0;
  return -(dot(thrust.resistance, flight.moved) + torque * flight.turned);
}

/// A ball as of its last hit, or of the start of the step.
struct HeadStart {
  HeadStart(const Balls& balls, const Thrust& ball, bool has_spin)
      : thrust(ball),
        flight(flight_of(balls, ball, has_spin)),
        clearance(balls.clearance[ball.slot]) {}

  /// Whether no wall is within its reach for the rest of a step of this length.
  [[nodiscard]] bool is_in_the_open(double dt) const {
    return clearance - path > flight.reach(dt - time) + 1e-9;
  }

  Thrust thrust;
  Flight flight;
  double clearance;  ///< at the start of the step
  double time = 0;
  double path = 0;      ///< it has gone no farther than this
  double resisted = 0;  ///< energy, by earlier thrusts
  std::uint32_t hits = 0;
  std::uint32_t first_leg = 0;  ///< of the path that the HitPlanner foresees from here
  std::uint32_t leg_count = 0;
};

class HeadStarts {
 public:
  [[nodiscard]] std::span<const HeadStart> all() const { return all_; }
  [[nodiscard]] const HeadStart* find(Slot slot) const {
    return all_.empty() || places_[slot] == 0 ? nullptr : &all_[places_[slot] - 1];
  }
  [[nodiscard]] HeadStart* find(Slot slot) {
    return const_cast<HeadStart*>(std::as_const(*this).find(slot));
  }
  [[nodiscard]] std::uint32_t hits_of(Slot slot) const {
    const HeadStart* const start = find(slot);
    return start == nullptr ? 0 : start->hits;
  }

  HeadStart& add(const Balls& balls, const Thrust& ball, bool has_spin) {
    if (all_.empty()) places_.resize(balls.size(), 0);
    places_[ball.slot] = static_cast<std::uint32_t>(all_.size() + 1);
    return all_.emplace_back(balls, ball, has_spin);
  }
  void clear() {
    for (const HeadStart& start : all_) places_[start.thrust.slot] = 0;
    all_.clear();
  }

 private:
  std::vector<HeadStart> all_;
  Column<std::uint32_t> places_;  // by slot: one more than its place in `all_`, or 0
};

}  // namespace ballpit::solver
