#include "physics/model/surfaces.hpp"

#include <cmath>

namespace ballpit {

Surface surface_of(Vec2 from, Vec2 to, const Circle& ball) {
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

Surface surface_of(const Arc& arc, const Circle& ball) {
  const Vec2 centre{arc.x, arc.y};
  const Vec2 offset = ball.centre - centre;
  const Vec2 middle = direction_at((arc.start + arc.sweep / 2) / 360);
  const Vec2 half = direction_at(std::abs(arc.sweep) / 720);
  const double distance = length(offset);
  const Vec2 end = turned(middle, {half.x, cross(middle, offset) < 0 ? -half.y : half.y});
  const bool beside = distance > 0 && dot(offset, middle) >= distance * half.x;
  const Vec2 nearest = centre + (beside ? offset / distance : end) * arc.r;
  return surface_of(nearest, nearest, ball);
}

}  // namespace ballpit
