// All the segments and arcs of a world, as they stand at the start of the frame.
#pragma once

#include <optional>

#include "physics/solver/storage/balls.hpp"
#include "physics/solver/walls/wall_grid.hpp"

namespace ballpit::solver {

class Walls {
 public:
  Walls() = default;
  Walls(const Walls&) = delete;  // the grids point into it
  Walls& operator=(const Walls&) = delete;

  void rebuild(const Scene& scene);
  /// Whether rebuild() would change nothing.
  [[nodiscard]] bool stand_for(const Scene& scene) const;
  /// Moves the scene's walls on by the frame that has just been run.
  void advance(Scene& scene);

  [[nodiscard]] bool empty() const { return all_.empty(); }
  [[nodiscard]] bool any_driven() const { return !driven_.empty(); }
  /// Whether any can speed a ball up.
  [[nodiscard]] bool any_lively() const { return any_driven() || has_bumper_; }
  [[nodiscard]] double top_speed() const { return sweeps_.empty() ? 0 : sweeps_[0].speed; }

  /// Replaces `found` with the walls that a ball could touch within `duration` of `time`, if it
  /// goes no farther than `reach`. Segments come first, each kind in order of id.
  void find(Circle ball, Filter filter, double reach, double time, double duration,
            NearWalls& found) const;
  /// The same for a circle at any time in the frame, with some other walls too.
  void find_roughly(Circle circle, NearWalls& found) const;
  /// How far from the ball it is cheap to look.
  [[nodiscard]] double cheap_reach(Circle ball) const {
    return std::min(fixed_grid_.cheap_reach(ball), driven_grid_.cheap_reach(ball));
  }
  /// Takes from the balls' clearances what moving walls can use up in this frame.
  void close_in_on(Balls& balls, Slots slots) const;
  bool is_in_one(Circle ball, Filter filter, NearWalls& scratch) const;
  /// Where a ball that has been left in a wall belongs, or nothing if it can stay.
  std::optional<Vec2> place_clear(const Settings& settings, Circle ball, Filter filter,
                                  NearWalls& scratch) const;

 private:
  /// Where a moving wall stays in this frame, or several do, and how fast.
  struct Sweep {
    Bounds bounds;
    double speed;
  };

  void survey_driven();

  std::vector<Wall> all_;
  NearWalls driven_;
  bool has_bumper_ = false;
  WallGrid fixed_grid_;
  WallGrid driven_grid_;       // made again for each frame
  std::vector<Sweep> sweeps_;  // the fastest few singly, then all the rest as one
};

}  // namespace ballpit::solver
