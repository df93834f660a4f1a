// The balls that hits have taken part of the way through a step, for the Mover to carry on from.
#pragma once

#include <span>

#include "physics/solver/motion/free_flight.hpp"
#include "physics/solver/walls/flight.hpp"
#include "physics/support/exact_sum.hpp"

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

/// What flights have added to the ledger, and to the pressure on the box.
struct FlightBooks {
  ExactSum lost;
  ExactSum work;
  ExactSum box_impulse;

  void add(const Flight& flight, double inv_mass) {
    if (flight.lost != 0) lost.add(flight.lost / inv_mass);
    if (flight.box_impulse != 0) box_impulse.add(flight.box_impulse / inv_mass);
    if (flight.work != 0) work.add(flight.work / inv_mass);
  }
  void clear() { lost.clear(), work.clear(), box_impulse.clear(); }
  /// Adds the other, and leaves it at zero.
  void take(FlightBooks& other) {
    lost.take(other.lost), work.take(other.work), box_impulse.take(other.box_impulse);
  }
};

/// A ball as of its last hit, or of the start of the step. Much of a landing pile has one at once,
/// so it is kept to two cache lines.
struct HeadStart {
  HeadStart(const Balls& balls, Slot its_slot)
      : leg{0, balls.pos[its_slot], balls.vel[its_slot], {}},
        spin(balls.spin[its_slot]),
        clearance(balls.clearance[its_slot]),
        slot(its_slot) {}

  [[nodiscard]] bool is_in_the_open() const { return leg_count == 0; }
  [[nodiscard]] Thrust thrust() const { return {slot, leg.accel, spin_accel, resistance}; }
  void set_thrust(const Thrust& to) {
    leg.accel = to.accel, spin_accel = to.spin_accel, resistance = to.resistance;
  }
  [[nodiscard]] Flight flight(const Balls& balls, bool has_spin) const {
    Flight now = flight_of(balls, thrust(), has_spin);
    now.pos = leg.pos, now.vel = leg.vel, now.spin = spin;
    now.touched = touched, now.crushed = crushed;
    return now;
  }

  Leg leg;  ///< from then on, if no wall is in the way
  double spin;
  double spin_accel = 0;
  Vec2 resistance;
  double clearance;     ///< at the start of the step
  double path = 0;      ///< it has gone no farther than this
  double resisted = 0;  ///< energy, by earlier thrusts
  Slot slot;
  std::uint32_t hits = 0;
  std::uint32_t first_leg = 0;       ///< of the path that the HitPlanner foresees from here
  std::uint32_t leg_count : 30 = 0;  ///< 0 if no wall is within its reach
  bool touched : 1 = false;
  bool crushed : 1 = false;
};
static_assert(sizeof(HeadStart) == 2 * cache_line);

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
  [[nodiscard]] const Column<std::uint32_t>& places() const { return places_; }

  HeadStart& add(const Balls& balls, Slot slot) {
    if (all_.empty()) {
      places_.resize(balls.size(), 0);
      all_.reserve(places_.capacity());  // growing would hold it twice; untouched pages are free
    }
    all_.emplace_back(balls, slot);
    places_[slot] = static_cast<std::uint32_t>(all_.size());
    return all_.back();
  }
  void clear() {
    for (const HeadStart& start : all_) places_[start.slot] = 0;
    all_.clear();
  }

 private:
  Column<HeadStart> all_;
  Column<std::uint32_t> places_;  // by slot: one more than its place in `all_`, or 0
};

}  // namespace ballpit::solver
