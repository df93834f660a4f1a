// A step whose forces are being found, or are known, and all that its stages share.
#pragma once

#include "physics/plain_step.hpp"
#include "physics/solver/search/neighbours.hpp"
#include "physics/solver/walls/wall_bouncer.hpp"

namespace ballpit::solver {

class Linkages;

/// What is to be noted in a frame, beyond the motion.
struct Wants {
  bool paths = false;
  bool wall_loads = false;
  bool hits = false;
  bool ball_forces = false;  ///< which takes all of those
};

struct Step {
  const State& state;
  const Forces& forces;
  const StepRule& rule;
  const ContactLaw& law;
  const Neighbours& neighbours;
  const Team& team;
  Linkages& linkages;  ///< whose paths are foreseen once all the forces are in
  Surroundings around;
  Wants wants;

  [[nodiscard]] Thrust thrust_of(Slot slot) const { return thrust_of(slot, state.balls.vel[slot]); }
  [[nodiscard]] Thrust thrust_of(Slot slot, Vec2 velocity) const {
    return plain::add_gravity(state.balls, forces, slot, velocity, rule);
  }
  /// Has a ball's flight tell what is wanted of it.
  void listen_to(Flight& flight, Slot slot, WallReports& reports) const {
    if (wants.wall_loads) {
      flight.loads = reports.loads.about(wants.ball_forces ? state.balls.tag(slot).id : no_id);
      flight.mass = 1 / state.balls.inv_mass[slot];
    }
    if (wants.hits)
      flight.hits =
          reports.hits.about(state.balls.tag(slot).id, flight.accel, rule.classic ? rule.dt : 0);
  }
};

}  // namespace ballpit::solver
