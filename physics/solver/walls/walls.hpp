// All the segments and arcs of a world, as they stand at the start of the frame.
#pragma once

#include <optional>

#include "physics/solver/walls/wall_grid.hpp"

namespace ballpit::solver {

class Walls {
 public:
  Walls() = default;
  Walls(const Walls&) = delete;  // the grids point into it
  Walls& operator=(const Walls&) = delete;

  void rebuild(const Scene& scene);
  /// Moves the scene's walls on by the frame that has just been run.
  void advance(Scene& scene);

  [[nodiscard]] bool empty() const { return all_.empty(); }
  [[nodiscard]] bool any_driven() const { return !driven_.empty(); }
  [[nodiscard]] double top_speed() const { return top_speed_; }

  /// Replaces `found` with the walls that a ball could touch within `duration` of `time`, if it
  /// goes no farther than `reach`. Segments come first, each kind in order of id.
  void find(Circle ball, double reach, double time, double duration, NearWalls& found) const;
  /// The same for a circle at any time in the frame, with some other walls too.
  void find_roughly(Circle circle, NearWalls& found) const;
  /// How far from the ball it is cheap to look.
  [[nodiscard]] double cheap_reach(Circle ball) const {
    return std::min(fixed_grid_.cheap_reach(ball), driven_grid_.cheap_reach(ball));
  }
  /// Where a ball that has been left in a wall belongs, or nothing if it can stay.
  std::optional<Vec2> place_clear(const Settings& settings, Circle ball, NearWalls& scratch) const;

 private:
  std::vector<Wall> all_;
  NearWalls driven_;
  WallGrid fixed_grid_;
  WallGrid driven_grid_;  // made again for each frame
  double top_speed_ = 0;
};

}  // namespace ballpit::solver
