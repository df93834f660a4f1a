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

inline Surface surface_of(Vec2 from, Vec2 to, const Circle& ball) {
  const Vec2 along = to - from;
  const Vec2 offset = ball.centre - from;
  const double squared = dot(along, along);
  const double ahead = dot(offset, along);
  if (ahead > 0 && ahead < squared) {
    // From the segment's own direction, so that the normal is the same all along it.
    const Vec2 side = perpendicular(along) / std::sqrt(squared);
    const double height = dot(offset, side);
    return {height > 0 ? side : side * -1, std::abs(height) - ball.r};
  }
  const Vec2 away = ahead <= 0 ? offset : ball.centre - to;
  const double distance = length(away);
  return {distance > 0 ? away / distance : Vec2{0, -1}, distance - ball.r, false, true};
}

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
