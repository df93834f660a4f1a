// Steps 2 and 3 of the rule for one thread's balls: they move, and meet walls and segments.
#pragma once

#include "physics/solver/links/linkages.hpp"
#include "physics/solver/motion/head_starts.hpp"
#include "physics/solver/solid/step.hpp"

namespace ballpit::solver {

class alignas(cache_line) Mover {
 public:
  struct DeflectedLeg {
    Slot slot;
    Leg leg;
  };

  struct Flown {
    Slot slot;
    Flight flight;
  };

  // In this frame:
  FlightBooks books;
  std::vector<Id> crushed;
  WallReports reports;

  std::vector<DeflectedLeg> deflected;  ///< the paths of this step that touched something, by slot
  double travel = 0;                    ///< no ball went farther in this step
  double squared_drift = 0;             ///< no midpoint is farther from its anchor

  std::span<const Flown> flown;  ///< by slot: flights of this step that need not be made again
  const HeadStarts* head_starts = nullptr;  ///< those that have been hit must have no clearance

  /// Tied balls must have no clearance, and are put where foreseen.
  void move(Balls& balls, const Step& step, Slots slots);
  /// Puts each midpoint halfway to where the ball would be after `lead` with no force on it. Forces
  /// found there and held for the step make the leapfrog method. Their drift is measured if there
  /// are `anchors`.
  void place_midpoints(Balls& balls, Slots slots, double lead, bool has_spin,
                       const Surroundings& around, const Grid* anchors);

 private:
  void move_blocked(Balls& balls, const Step& step, Slot slot);
  void finish(Balls& balls, const Step& step, const HeadStart& start);
  void try_out(Flight& flight, const Step& step, bool look_farther);
  void put_down_tied(Balls& balls, const Step& step, Linkages::Place place);
  void put_down(Balls& balls, const Step& step, const Thrust& ball, const Flight& flight,
                std::span<const Leg> path = {});
  [[nodiscard]] double clearance_after(const Flight& flight, const Step& step) const;

  WallBouncer bouncer_;
  std::vector<Slot> blocked_;
  std::vector<Leg> path_;
};

}  // namespace ballpit::solver
