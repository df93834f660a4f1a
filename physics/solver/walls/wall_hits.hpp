// The hits of balls on walls, for World::take_hits().
//
// Walls are rigid, so a hit is a bounce: the moment at which a ball touches a face that it is
// running into. A ball that rests or slides makes none. Nothing is remembered between steps.
#pragma once

#include "ballpit/measures.hpp"
#include "physics/solver/walls/wall.hpp"

namespace ballpit::solver {

class WallHits {
 public:
  std::vector<Hit> hits;  ///< timed from the start of the frame

  /// Says whose flight comes next. The classic rule gives it `classic_dt` of its acceleration at
  /// once, so that it bounces even at rest.
  WallHits* about(Id ball, Vec2 accel, double classic_dt = 0) {
    ball_ = ball, accel_ = accel, classic_dt_ = classic_dt;
    return this;
  }
  /// For a face that the ball touches at `time`, or would if the gap were closed at this velocity.
  void note(const Face& face, Circle ball, Vec2 velocity, double time);
  /// For a ball that the classic rule has moved, and is about to put back.
  void note_overshoot(const Settings& box, Circle ball, Vec2 velocity, double time);

 private:
  Id ball_ = no_id;
  Vec2 accel_;
  double classic_dt_ = 0;
};

}  // namespace ballpit::solver
