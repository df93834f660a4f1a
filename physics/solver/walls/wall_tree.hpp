// Finds the walls near a ball without looking at them all.
//
// It is a tree of bounding boxes, each halved at its median wall. Unlike a grid it does not care
// how the walls are spread, and it can tell the distance to the nearest, however far that is.
#pragma once

#include <algorithm>
#include <span>

#include "physics/solver/walls/wall.hpp"

namespace ballpit::solver {

class WallTree {
 public:
  WallTree() = default;
  explicit WallTree(std::span<const Wall* const> walls) {
    std::vector<Node> leaves;
    for (const Wall* wall : walls) leaves.push_back({wall->bounds(), wall});
    if (!leaves.empty()) grow(leaves);
  }

  /// Calls `visit(wall)` for each wall that may be within `reach` of the point. It may lower
  /// `reach`.
  template <class Visit>
  void for_walls_near(Vec2 point, const double& reach, Visit visit) const {
    std::array<std::size_t, 64> waiting;
    std::size_t count = nodes_.empty() ? 0 : 1;
    waiting[0] = 0;
    while (count > 0) {
      const std::size_t at = waiting[--count];
      const Node& node = nodes_[at];
      if (node.squared_distance(point) > reach * reach) continue;
      if (node.wall != nullptr) {
        visit(*node.wall);
        continue;
      }
      // The nearer half first, as that is the likelier to lower the reach.
      const bool first = (node.upright ? point.y : point.x) < node.split;
      waiting[count++] = first ? node.second : at + 1;
      waiting[count++] = first ? at + 1 : node.second;
    }
  }

 private:
  /// A leaf, or a branch that is followed by its first half.
  struct Node {
    Bounds bounds;
    const Wall* wall = nullptr;
    std::size_t second = 0;
    double split = 0;
    bool upright = false;

    [[nodiscard]] double squared_distance(Vec2 point) const {
      const Vec2 outside{std::max({bounds.low.x - point.x, point.x - bounds.high.x, 0.0}),
                         std::max({bounds.low.y - point.y, point.y - bounds.high.y, 0.0})};
      return dot(outside, outside);
    }
  };

  // NOLINTNEXTLINE(misc-no-recursion): each level halves the walls
  void grow(std::span<Node> leaves) {
    const std::size_t at = nodes_.size();
    nodes_.push_back(leaves[0]);
    if (leaves.size() == 1) return;
    Node branch{leaves[0].bounds};
    for (const Node& leaf : leaves) {
      branch.bounds.include(leaf.bounds.low);
      branch.bounds.include(leaf.bounds.high);
    }
    const Vec2 size = branch.bounds.high - branch.bounds.low;
    branch.upright = size.y > size.x;
    const auto place = [&](const Node& leaf) {
      const Vec2 middle = (leaf.bounds.low + leaf.bounds.high) / 2;
      return branch.upright ? middle.y : middle.x;
    };
    const std::size_t half = leaves.size() / 2;
    std::ranges::nth_element(leaves, leaves.begin() + static_cast<std::ptrdiff_t>(half), {}, place);
    branch.split = place(leaves[half]);
    grow(leaves.first(half));
    branch.second = nodes_.size();
    grow(leaves.subspan(half));
    nodes_[at] = branch;
  }

  std::vector<Node> nodes_;
};

}  // namespace ballpit::solver
