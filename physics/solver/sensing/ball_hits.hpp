// When two balls start to touch.
//
// As with ranges, nothing is remembered. Two balls touch exactly when touches() says so, and a hit
// marks each change from no to yes, along a step's paths or across an edit. So a contact that
// begins and ends within one step is found, and a saved run goes on as if it had never stopped.
#pragma once

#include "physics/solver/sensing/sensing.hpp"

namespace ballpit::solver {

/// In px. Balls that are set down edge to edge overlap by rounding alone, and have not yet hit.
inline constexpr double least_overlap = 1e-9;

inline bool touches(Circle a, Circle b) {
  return overlaps({a.centre, a.r + b.r - least_overlap}, {b.centre, 0});
}

/// For two balls that an edit has left touching.
Hit hit_between(const Balls& balls, Slot a, Slot b, double time);

class BallHits {
 public:
  /// Appends those of the step just taken, timed from the start of the frame.
  void find(const Step& step, const Paths& paths, std::vector<Hit>& hits);

 private:
  // Bounds on each ball's path: how far it gets
  Column<double> bulge_;  // from steady motion between its two ends
  Column<double> stray_;  // from its place in the grid
};

/// By time, ball, kind and other.
void put_in_order(std::vector<Hit>& hits);

}  // namespace ballpit::solver
