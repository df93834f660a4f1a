#include "physics/model/surfaces.hpp"

#include <cmath>

namespace ballpit {

Surface surface_of(const Segment& segment, const Circle& ball) {
  const Vec2 along = segment.to - segment.from;
  const Vec2 offset = ball.centre - segment.from;
  const double squared = dot(along, along);
  const double ahead = dot(offset, along);
  if (ahead > 0 && ahead < squared) {
    // From the segment's own direction, so that the normal is the same all along it.
    const Vec2 side = perpendicular(along) / std::sqrt(squared);
    const double height = dot(offset, side);
    return {height > 0 ? side : side * -1, std::abs(height) - ball.r};
  }
  const Vec2 away = ahead <= 0 ? offset : ball.centre - segment.to;
  const double distance = length(away);
  return {distance > 0 ? away / distance : Vec2{0, -1}, distance - ball.r};
}

}  // namespace ballpit
