// Keeps balls solid through a frame, by deciding how long its steps may be.
//
// A step is tried before anything moves. It stands if it is short enough for the stiffest ball, and
// no two balls would use up much of the give that they have left. Otherwise the rest of the frame
// is cut finer, and it is tried again. So no pair ever gets to the end of its give. The steps
// lengthen again once they have been needlessly short for a while.
#pragma once

#include "physics/solver/solid/hit_planner.hpp"
#include "physics/solver/solid/pressing.hpp"

namespace ballpit::solver {

/// What has to change before a step is tried again.
struct Setback {
  double pace = 0;                ///< steps a frame, if more are needed
  std::optional<Slot> crushed{};  ///< a ball that cannot be saved
};

class Solidity {
 public:
  HitSearch search;
  HitPlanner planner;

  void settle(const State& state, const Extremes& extremes);
  void begin_frame();
  /// The speed under which no touch is a hit, for the rest of the frame.
  [[nodiscard]] double least_hit() const { return least_hit_; }
  /// The worst rule::squeeze() in the step being tried, or 0.
  [[nodiscard]] double squeeze() const { return pressure_.squeeze; }

  /// Adds the forces of slow touches, and says whether it is worth adding the others. Soft balls'
  /// own forces come first, and leave the `deep` pairs.
  std::optional<Setback> press(const Step& step, GripKeeper& grips,
                               std::span<ContactScratch> scratches, Forces& forces);
  /// Whether a step is short enough for this many a frame. It holds off a lower pace too.
  std::optional<Setback> require(const Step& step, double pace, std::optional<Slot> culprit = {});
  /// Comes after all the forces. If the step stands, the planner has its hits.
  std::optional<Setback> plan_hits(const Step& step);
  /// To be called after each step that stands. Returns another pace, if it is time for one.
  std::optional<double> next_pace(double pace, double dt, int steps_left);

 private:
  void press_in_order(const Step& step, Grips& grips, Forces& forces);

  bool has_welds_ = false;
  std::vector<Pair> deep_;
  Pressure pressure_;
  double pace_for_hits_ = 0;  // of the last step

  // In this frame:
  double least_hit_ = 0;
  double crushed_at_ = 0;  // a squeeze that a crushing is still letting off
  int steps_ = 0;
  int steps_watched_ = 0;
  double most_needed_ = 0;  // the pace, over those
};

}  // namespace ballpit::solver
