// The vector loops of the search for hits.
//
// A ball's surge is the most that its velocity can change by in the step, and its sway the farthest
// that it can then get from its midpoint: (speed / 2 + surge) dt. Near a wall that is a poor bound,
// or none if the wall moves, and a trial flight tells.
#pragma once

#include "physics/solver/motion/mover.hpp"
#include "physics/solver/solid/step.hpp"

namespace ballpit::solver {

/// A ball is restless if it passes any of these. It takes a restless ball to make a hit.
struct Restlessness {
  double give = endless;  ///< with its load, for the rule::fastest_slow_touch() that it outruns
  double travel = endless;
  double sway = endless;
  double sway_by_a_wall = 0;  ///< past this it is worth a trial flight
};

struct alignas(cache_line) Survey {
  double most_sway = 0;
  double all_sway = 0;
  double most_stiffness = 0;
  bool many_lively = false;  ///< too many to list
  std::vector<Slot> restless;
  std::vector<Slot> to_fly;
  std::vector<Pair> pairs;
  std::vector<Mover::Flown> flown;
  std::vector<Leg> path;
  WallBouncer bouncer;
};

/// Fills in `sway` for these slots, and the survey up to its pairs.
void survey_sways(const Step& step, Restlessness limits, Slots own, double* sway, Survey& survey);

/// Appends the balls that can sway out of the lists' leeway by more than `spare`.
void find_strays(const Step& step, Slots own, const double* sway, double spare,
                 std::vector<Slot>& strays);

/// Appends the listed pairs that can sway into each other by more than `depth`.
void sift_by_sway(const Balls& balls, const PairList& list, const double* sway, double depth,
                  std::vector<Pair>& pairs);

}  // namespace ballpit::solver
