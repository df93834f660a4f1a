#include "ballpit/model/surfaces.hpp"

#include <cmath>

namespace ballpit {

Surface surface_of(const Arc& arc, const Circle& ball) {
  const Vec2 centre{arc.x, arc.y};
  const Vec2 offset = ball.centre - centre;
  const Vec2 middle = direction_at((arc.start + arc.sweep / 2) / 360);
  const Vec2 half = direction_at(std::abs(arc.sweep) / 720);
  const double distance = length(offset);
  const Vec2 end = turned(middle, {half.x, cross(middle, offset) < 0 ? -half.y : half.y});
  const bool beside = distance > 0 && dot(offset, middle) >= distance * half.x;
  const Vec2 nearest = centre + (beside ? offset / distance : end) * arc.r;
  return surface_of(nearest, ball);
}

}  // namespace ballpit
