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
  /// Books the reaction to what a face gives a ball, along its normal and along itself.
  void add(const Face& face, double push, double sliding);
  /// The same for an impulse that fixed faces give between them, by the lightest pushes that will
  /// do. Returns the box's share. With no `loads` that is all it does.
  static double share_out(std::span<const Face> faces, Vec2 impulse, WallLoads* loads);
  /// Adds the other, and leaves it empty.
  void take(WallLoads& other);
  void clear() { sums_.clear(); }

  [[nodiscard]] Vec2 on(WallName wall) const;
  /// The pushes on one side less those on the other, without friction. Never negative.
  [[nodiscard]] double across(WallName wall) const;

 private:
  struct Sum {
    ExactSum x;
    ExactSum y;
    ExactSum across;
  };

  std::map<WallName, Sum> sums_;
};

}  // namespace ballpit::solver
