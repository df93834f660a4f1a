// The shapes of the walls, as a ball meets them.
#pragma once

#include <algorithm>
#include <array>
#include <numbers>

#include "ballpit/measures.hpp"
#include "ballpit/scene.hpp"
#include "ballpit/support/turning.hpp"

namespace ballpit {

inline Vec2 centre_of(const Segment& segment) { return (segment.from + segment.to) / 2; }
inline Vec2 centre_of(const Arc& arc) { return {arc.x, arc.y}; }

inline double length_of(const Segment& segment) { return length(segment.to - segment.from); }
inline double length_of(const Arc& arc) {
  return arc.r * std::abs(arc.sweep) * (std::numbers::pi / 180);
}

template <class Wall>
Vec2 pivot_of(const Wall& wall) {
  return wall.pivot.value_or(centre_of(wall));
}

/// The point this share of the way from its start to its end.
inline Vec2 point_on(const Segment& segment, double share) {
  return segment.from + (segment.to - segment.from) * share;
}
inline Vec2 point_on(const Arc& arc, double share) {
  return centre_of(arc) + direction_at((arc.start + arc.sweep * share) / 360) * arc.r;
}

template <class Wall>
bool is_driven(const Wall& wall) {
  return wall.vx != 0 || wall.vy != 0 || wall.spin != 0 || wall.belt != 0;
}

/// Whether two walls are parts of one wheel or drum, at rest or not.
template <class Wall, class Other>
bool turn_as_one(const Wall& a, const Other& b) {
  constexpr double same_hub = 0.01;  // px
  return a.spin == b.spin && (a.spin != 0 || (a.pivot && b.pivot)) &&
         length(pivot_of(a) - pivot_of(b)) < same_hub;
}

/// A wall as one ball sees it: the tangent plane at the nearest point.
struct Surface {
  Vec2 normal;       ///< toward the ball
  double gap = 0;    ///< negative when they overlap
  bool box = false;  ///< one of the four sides
  bool end = false;  ///< the tip of a segment or arc
};

/// At least the length, and cheaper.
inline double taxicab(Vec2 v) { return std::abs(v.x) + std::abs(v.y); }

inline Surface surface_of(Vec2 tip, const Circle& ball) {
  const Vec2 away = ball.centre - tip;
  const double distance = length(away);
  return {distance > 0 ? away / distance : Vec2{0, -1}, distance - ball.r, false, true};
}

/// A segment's shape, with what is the same for every ball worked out once.
class SegmentShape {
 public:
  SegmentShape() = default;
  SegmentShape(Vec2 from, Vec2 to)
      : from_(from), to_(to), along_(to - from), squared_(dot(along_, along_)) {
    // From the segment's own direction, so that the normal is the same all along it.
    if (squared_ > 0) side_ = perpendicular(along_) / std::sqrt(squared_);
  }

  [[nodiscard]] Surface facing(const Circle& ball) const {
    const Vec2 offset = ball.centre - from_;
    const double ahead = dot(offset, along_);
    if (ahead <= 0 || ahead >= squared_) return surface_of(ahead <= 0 ? from_ : to_, ball);
    const double height = dot(offset, side_);
    return {height > 0 ? side_ : side_ * -1, std::abs(height) - ball.r};
  }

 private:
  Vec2 from_;
  Vec2 to_;
  Vec2 along_;
  double squared_ = 0;
  Vec2 side_;
};

inline Surface surface_of(Vec2 from, Vec2 to, const Circle& ball) {
  return SegmentShape(from, to).facing(ball);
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

/// Which of `sides` has this normal.
inline Id side_facing(Vec2 normal) {
  if (std::abs(normal.x) > std::abs(normal.y)) return normal.x > 0 ? sides::left : sides::right;
  return normal.y > 0 ? sides::top : sides::bottom;
}

inline Vec2 clamp_into(const Settings& box, Circle ball) {
  return {std::max(ball.r, std::min(ball.centre.x, box.width - ball.r)),
          std::max(ball.r, std::min(ball.centre.y, box.height - ball.r))};
}

}  // namespace ballpit
