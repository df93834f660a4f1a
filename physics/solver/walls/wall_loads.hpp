// The impulses that balls have given to segments and arcs, for World::force_on().
#pragma once

#include <map>
#include <span>

#include "physics/solver/walls/wall.hpp"
#include "physics/support/exact_sum.hpp"

namespace ballpit::solver {

/// The sums are the same in any order. Only walls that have been touched take up space.
class WallLoads {
 public:
  /// An impulse on a ball, from a wall or from a hit.
  struct OnBall {
    Id ball;
    Vec2 normal;
    Vec2 friction;
  };
  std::vector<OnBall> on_balls;

  /// Says whose pushes come next, or with no_id that `on_balls` is not wanted.
  WallLoads* about(Id ball) { return ball_ = ball, this; }
  /// Books the reaction to what a face gives a ball, along its normal and along itself.
  void add(const Face& face, double push, double sliding);
  /// The same for an impulse that fixed faces give between them, by the lightest pushes that will
  /// do. Returns the box's share. With no `loads` that is all it does.
  static double share_out(std::span<const Face> faces, Vec2 impulse, WallLoads* loads);
  /// Adds the other, and leaves it empty.
  void take(WallLoads& other);
  void clear() { sums_.clear(), on_balls.clear(); }

  [[nodiscard]] Vec2 on(WallName wall) const;
  /// The pushes on one side less those on the other, without friction. Never negative.
  [[nodiscard]] double across(WallName wall) const;
  [[nodiscard]] double friction(WallName wall) const;  ///< the size of its sum

 private:
  struct Sum {
    ExactSum x;
    ExactSum y;
    ExactSum across;
    ExactSum friction_x;
    ExactSum friction_y;
  };

  std::map<WallName, Sum> sums_;
  Id ball_ = no_id;
};

}  // namespace ballpit::solver
