// Who is in each range, and when they came and went.
//
// Nothing is remembered: a ball is in a range exactly when overlaps() and the mask say so. An event
// marks each change of that answer, along a step's paths or across an edit, so enters and leaves
// always pair up.
#pragma once

#include <vector>

#include "ballpit/measures.hpp"
#include "physics/solver/motion/mover.hpp"
#include "physics/solver/solid/step.hpp"

namespace ballpit::solver {

/// The paths of the step just taken.
struct Paths {
  Column<Vec2> start_pos;
  Column<Vec2> start_vel;
  std::vector<Mover::DeflectedLeg> deflected;  ///< by slot
  double travel = 0;                           ///< no path is longer

  /// Replaces `path` with that of one ball.
  void trace(const Step& step, Slot slot, std::vector<Leg>& path) const;
};

/// Appends the events of the step just taken, and moves the ranges that follow balls.
void sense_step(const Step& step, const Paths& paths, std::vector<Range>& ranges,
                std::vector<RangeEvent>& events);

struct Occupants {
  Id id;  ///< the range's
  std::string name;
  std::vector<Id> balls;  ///< sorted
};
/// Throws past limits::pairs.
void check_occupant_count(std::size_t count);
void report_changes(const std::vector<Occupants>& before, const std::vector<Occupants>& after,
                    double time, std::vector<RangeEvent>& events);

/// By time, range and ball. Events of one ball in one range keep their order.
void put_in_order(std::vector<RangeEvent>& events);

}  // namespace ballpit::solver
