// Steps 2 and 3 of the rule for one thread's balls: they move, and meet walls and segments.
#pragma once

#include <span>

#include "physics/solver/motion/free_flight.hpp"
#include "physics/solver/walls/flyer.hpp"
#include "physics/support/exact_sum.hpp"

namespace ballpit::solver {

/// A ball as it starts a step, with no force on it yet.
inline Flight flight_of(const Balls& balls, Slot slot, bool has_spin) {
  Flight flight(balls.circle(slot), balls.vel[slot]);
  flight.spin = balls.spin[slot];
  flight.material = balls.material(slot);
  flight.filter = balls.filter(slot);
  flight.can_spin = has_spin;
  return flight;
}

/// The same under its thrust.
inline Flight flight_of(const Balls& balls, const Thrust& ball, bool has_spin) {
  Flight flight = flight_of(balls, ball.slot, has_spin);
  flight.accel = ball.accel;
  flight.spin_accel = ball.spin_accel;
  return flight;
}

/// A ball that hits have taken part of the way through a step.
struct HeadStart {
  Thrust thrust;  ///< since the last hit
  Flight flight;
  double time = 0;
  double path = 0;      ///< it has gone no farther than this
  double resisted = 0;  ///< energy that it has lost to its thrusts' resistance
};
using HeadStarts = std::span<const HeadStart>;  ///< by slot

/// The energy that a flight has lost to its thrust, which friction's torque is part of.
inline double resisted(const Flight& flight, const Thrust& thrust, const Forces& forces) {
  const double torque = forces.has_spin ? forces.spin_force[thrust.slot] * flight.r : 0;
  return -(dot(thrust.resistance, flight.moved) + torque * flight.turned);
}

class alignas(cache_line) Mover {
 public:
  struct DeflectedLeg {
    Slot slot;
    Leg leg;
  };

  // In this frame:
  ExactSum box_impulse;
  ExactSum lost;
  ExactSum work;
  std::vector<Id> crushed;
  std::optional<WallLoads> loads;  ///< if they are wanted
  std::optional<WallHits> hits;    ///< likewise

  std::vector<DeflectedLeg> deflected;  ///< the paths of this step that touched something, by slot
  double travel = 0;                    ///< no ball went farther in this step
  double squared_drift = 0;             ///< no midpoint is farther from its anchor

  HeadStarts head_starts;  ///< of the balls that are still to be moved in this step

  void move(Balls& balls, const Forces& forces, Slots slots, const StepRule& step,
            const Surroundings& around, bool keep_paths);
  /// The same, with no ball taken by the vector loop.
  void move_plainly(Balls& balls, const Forces& forces, Slots slots, const StepRule& step,
                    const Surroundings& around, bool keep_paths);
  /// Puts each midpoint halfway to where the ball would be after `lead` with no force on it. Forces
  /// found there and held for the step make the leapfrog method. Their drift is measured if there
  /// are `anchors`.
  void place_midpoints(Balls& balls, Slots slots, double lead, bool has_spin,
                       const Surroundings& around, const Grid* anchors);

  /// Takes a flight through the step, which leaves the ball itself where it is.
  void try_out(Flight& flight, const StepRule& step, const Surroundings& around,
               bool look_farther = false);

 private:
  void move_blocked(Balls& balls, const Forces& forces, const Thrust& ball, const StepRule& step,
                    const Surroundings& around, bool keep_paths);
  void finish(Balls& balls, const Forces& forces, const HeadStart& start, const StepRule& step,
              const Surroundings& around, bool keep_paths);
  void report_to(Flight& flight, const Balls& balls, const Thrust& ball, const StepRule& step);
  void put_down(Balls& balls, const Forces& forces, const Thrust& ball, const Flight& flight,
                const Surroundings& at_end);

  Flyer flyer_;
  std::vector<Thrust> blocked_;
  std::vector<Slot> blocked_midpoints_;
  std::vector<Leg> path_;
};

}  // namespace ballpit::solver
