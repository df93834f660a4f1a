// The shapes of the walls, as a ball meets them.
#pragma once

#include <algorithm>
#include <array>

#include "ballpit/scene.hpp"
#include "physics/support/turning.hpp"

namespace ballpit {

/// A wall as one ball sees it: the tangent plane at the nearest point.
struct Surface {
  Vec2 normal;       ///< toward the ball
  double gap = 0;    ///< negative when they overlap
  bool box = false;  ///< one of the four sides
  bool end = false;  ///< the tip of a segment or arc
};

/// At least the length, and cheaper.
inline double taxicab(Vec2 v) { return std::abs(v.x) + std::abs(v.y); }
Surface surface_of(Vec2 from, Vec2 to, const Circle& ball);
inline Surface surface_of(const Segment& segment, const Circle& ball) {
  return surface_of(segment.from, segment.to, ball);
}
Surface surface_of(const Arc& arc, const Circle& ball);

inline std::array<Surface, 4> walls_of(const Settings& box, Circle ball) {
  return {{{{1, 0}, ball.centre.x - ball.r, true},
           {{-1, 0}, (box.width - ball.r) - ball.centre.x, true},
           {{0, 1}, ball.centre.y - ball.r, true},
           {{0, -1}, (box.height - ball.r) - ball.centre.y, true}}};
}

inline Vec2 clamp_into(const Settings& box, Circle ball) {
  return {std::max(ball.r, std::min(ball.centre.x, box.width - ball.r)),
          std::max(ball.r, std::min(ball.centre.y, box.height - ball.r))};
}

}  // namespace ballpit
