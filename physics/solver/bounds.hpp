// An upright box around some points.
#pragma once

#include <algorithm>

#include "ballpit/geometry.hpp"
#include "ballpit/support/arithmetic.hpp"

namespace ballpit::solver {

/// It starts out empty.
struct Bounds {
  Vec2 low{endless, endless};
  Vec2 high{-endless, -endless};

  void include(const Bounds& other) {
    low = {smaller(low.x, other.low.x), smaller(low.y, other.low.y)};
    high = {larger(high.x, other.high.x), larger(high.y, other.high.y)};
  }
  void include(Vec2 point) { include(Bounds{point, point}); }
  [[nodiscard]] Bounds grown(double by) const { return {low - Vec2{by, by}, high + Vec2{by, by}}; }
  [[nodiscard]] Bounds cut_to(const Bounds& other) const {
    return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
            {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
  }
  [[nodiscard]] bool empty() const { return low.x > high.x || low.y > high.y; }
  [[nodiscard]] Vec2 size() const { return high - low; }
  /// Nothing in it is nearer to the circle than this.
  [[nodiscard]] double gap_to(const Circle& circle) const {
    const Vec2 at = circle.centre;
    return std::max(std::max(low.x - at.x, at.x - high.x), std::max(low.y - at.y, at.y - high.y)) -
           circle.r;
  }
};

}  // namespace ballpit::solver
