// What drawing, picking and dragging need to know of a segment or an arc, in the same words.
#pragma once

#include "ballpit/scene.hpp"
#include "physics/support/turning.hpp"

namespace ballpit::ui {

inline Vec2 centre_of(const Segment& segment) { return (segment.from + segment.to) / 2; }
inline Vec2 centre_of(const Arc& arc) { return {arc.x, arc.y}; }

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

}  // namespace ballpit::ui
