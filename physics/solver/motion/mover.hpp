// Steps 2 and 3 of the rule for one thread's balls: they move, and meet walls and segments.
#pragma once

#include "physics/solver/links/linkages.hpp"
#include "physics/solver/motion/head_starts.hpp"
#include "physics/solver/walls/wall_bouncer.hpp"
#include "physics/support/exact_sum.hpp"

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
  ExactSum box_impulse;
  ExactSum lost;
  ExactSum work;
  std::vector<Id> crushed;
  std::optional<WallLoads> loads;  ///< if they are wanted
  std::optional<WallHits> hits;    ///< likewise

  std::vector<DeflectedLeg> deflected;  ///< the paths of this step that touched something, by slot
  double travel = 0;                    ///< no ball went farther in this step
  double squared_drift = 0;             ///< no midpoint is farther from its anchor

  std::span<const Flown> flown;  ///< by slot: flights of this step that need not be made again
  const Linkages* linkages =
      nullptr;  ///< whose balls must have no clearance, and are put where foreseen
  const HeadStarts* head_starts = nullptr;  ///< those that have been hit must have no clearance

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

 private:
  void move_blocked(Balls& balls, const Forces& forces, const Thrust& ball, const StepRule& step,
                    const Surroundings& around, bool keep_paths);
  void finish(Balls& balls, const Forces& forces, const HeadStart& start, const StepRule& step,
              const Surroundings& around, bool keep_paths);
  void try_out(Flight& flight, const StepRule& step, const Surroundings& around, bool look_farther);
  void put_down_tied(Balls& balls, const Forces& forces, Linkages::Place place,
                     const StepRule& step, const Settings& box, bool keep_paths);
  void report_to(Flight& flight, const Balls& balls, const Thrust& ball, const StepRule& step);
  void put_down(Balls& balls, const Forces& forces, const Thrust& ball, const Flight& flight);
  [[nodiscard]] double clearance_after(const Flight& flight, const Surroundings& at_end) const;

  WallBouncer bouncer_;
  std::vector<Thrust> blocked_;
  std::vector<Slot> blocked_midpoints_;
  std::vector<Leg> path_;
};

}  // namespace ballpit::solver
