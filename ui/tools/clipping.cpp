#include "ui/tools/clipping.hpp"

#include <algorithm>

namespace ballpit::ui {

bool Clipping::is_empty() const { return count_of(things) == 0 && points_of(annotations).empty(); }

Vec2 Clipping::centre() const {
  if (count_of(things) > 0) return bounds_of(things).centre();
  const std::vector<Vec2> points = points_of(annotations);
  Vec2 sum;
  for (const Vec2 point : points) sum += point;
  return points.empty() ? sum : sum / static_cast<double>(points.size());
}

Vec2 Clipping::shift_within(Vec2 box, Vec2 wanted) const {
  const auto keep_in = [&](Vec2 at, double r) {
    for (double Vec2::*axis : {&Vec2::x, &Vec2::y})
      wanted.*axis = std::max(r - at.*axis, std::min(wanted.*axis, box.*axis - r - at.*axis));
  };
  for (const Vec2 point : points_of(annotations)) keep_in(point, 0);
  for (const Emitter& emitter : things.emitters) keep_in({emitter.x, emitter.y}, 0);
  for (const Ball& ball : things.balls) keep_in(ball.position(), ball.r);
  return wanted;
}

Vec2 Clipping::step_aside(Vec2 box, double size) const {
  const Vec2 room = shift_within(box, {size, size});
  return shift_within(box, {room.x < size ? -size : size, room.y < size ? -size : size});
}

void Clipping::move_by(Vec2 shift) {
  things = shifted(std::move(things), shift);
  annotations = shifted(annotations, latest_of(annotations, annotations), shift);
}

}  // namespace ballpit::ui
