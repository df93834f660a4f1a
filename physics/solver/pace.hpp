// How many steps a frame needs.
#pragma once

#include <algorithm>
#include <numbers>

#include "ballpit/model/surfaces.hpp"
#include "ballpit/schema/kinds.hpp"
#include "physics/solver/storage/balls.hpp"

namespace ballpit::solver {

/// The worst case among the balls, where n is a ball's contact count plus two.
struct Crowding {
  double spring = 0;  ///< n / mass
  double damper = 0;  ///< n² / mass
};

/// The most that any one thing asks of the step.
struct Demands {
  double inv_mass = 0;
  double restitution = 1;  ///< the least of the balls' own
  double stiffness = 0;    ///< of the forces on one ball, summed
  double damping = 0;      ///< likewise
  double steps = 0;        ///< a frame, whatever the balls
  bool rods = false;
  bool walls = false;
  double wall_pace = 0;  ///< rad/frame at which a wall turns or swings
  Id lightest = no_id;   ///< whose `inv_mass` that is, if it is known
  bool lightest_is_emitter = false;

  void include_mass(double mass, Id id, bool is_emitter);
  template <class Thing>
  void include(const Thing& thing) {
    if constexpr (std::is_same_v<Thing, Link>) rods = rods || !thing.spring;
    if constexpr (IsWall<Thing>) {
      walls = true;
      const bool swings = thing.period > 0 && is_driven(thing);
      wall_pace = std::max(
          wall_pace, std::abs(thing.spin) + (swings ? 2 * std::numbers::pi / thing.period : 0));
    }
  }
};

/// Enough for a contact between two of the lightest balls, and for forces, rods and walls.
/// Throws past limits::substeps.
int planned_substeps(const Settings& settings, const Demands& demands);

/// A ball pressed by many others vibrates faster than any pair. Returns the steps a frame that keep
/// it stable, and throws past limits::substeps.
double substeps_for_crowd(const Settings& settings, const Extremes& extremes, double damping_ratio,
                          Crowding crowding);

}  // namespace ballpit::solver
