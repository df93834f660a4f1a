// Moves one ball through one step among rigid obstacles.
//
// The forces are constant over a step, so the path is a parabola and the moment that it meets a
// plane has a formula. The step is cut into legs at those moments. At the start of each leg the
// ball bounces off what it is running into, and what it presses on takes its weight.
#pragma once

#include <span>
#include <vector>

#include "physics/solver/walls/obstacles.hpp"

namespace ballpit::solver {

/// A piece of a path with constant acceleration.
struct Leg {
  double start = 0;  ///< time into the step
  Vec2 pos;
  Vec2 vel;
  Vec2 accel;
};

/// One ball, with everything per unit of its mass.
struct Flight {
  // Not an aggregate, which GCC would first clear with a slow string instruction.
  Flight(Circle ball, Vec2 velocity) : pos(ball.centre), vel(velocity), r(ball.r) {}

  Vec2 pos;
  Vec2 vel;
  double r = 0;
  double spin = 0;
  Vec2 accel{};
  double spin_accel = 0;

  Vec2 moved{};
  double turned = 0;
  double lost = 0;  ///< energy
  double wall_impulse = 0;
  bool touched = false;

  /// Free flight. The vector loop does the same arithmetic, so that it gives the same bits.
  void advance(Vec2 with_accel, double with_spin_accel, double time);
  /// Sets the speed along the surface's normal, and applies the friction that goes with the
  /// impulse.
  void rebound(const Surface& surface, double new_speed, double friction);
};

/// Flies balls. It holds scratch space, so each thread needs its own.
class Flyer {
 public:
  /// The ball can go no farther than `reach`, and `segments` must include all within it.
  void fly(Flight& flight, double dt, double reach, const Settings& settings,
           std::span<const Segment* const> segments);
  /// The path of the last flight.
  [[nodiscard]] const std::vector<Leg>& legs() const { return legs_; }

 private:
  std::vector<Surface> touching_;
  std::vector<Surface> ahead_;
  std::vector<Leg> legs_;
};

}  // namespace ballpit::solver
