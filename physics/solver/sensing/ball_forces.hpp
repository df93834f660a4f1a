// Sorts out the forces on each ball by their causes, for World::forces_on().
#pragma once

#include "physics/solver/solid/step.hpp"

namespace ballpit::solver {

class BallForceLog {
 public:
  /// In a frame in which it is not wanted, the other calls do nothing.
  void begin_frame(const Balls& balls, bool is_wanted);
  /// Comes when Forces::total() holds the balls' pushes on each other and nothing else.
  void sort_contacts(const Step& step, Forces& forces);
  /// Comes when a step stands, before anything moves.
  void add_step(const Step& step);
  /// Empties the impulses on balls.
  void take(WallLoads& loads);
  void count(const Hit& hit);
  void end_frame(const Balls& balls, const Linkages& linkages);

  /// All zero for a ball that the last frame did not have.
  [[nodiscard]] BallForces of(Id ball) const;

 private:
  struct Entry {
    Id id;
    Vec2 start_vel;
    BallForces forces;  // an impulse over one frame is its mean force
  };

  std::vector<Entry> entries_;  // by rank, and so by id
  Forces smooth_;               // what the contacts would give with no friction
};

}  // namespace ballpit::solver
