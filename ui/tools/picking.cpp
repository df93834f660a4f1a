#include "ui/tools/picking.hpp"

#include <cmath>

#include "physics/model/surfaces.hpp"
#include "physics/schema/kinds.hpp"

namespace ballpit::ui {

const Ball* ball_at(const Moment& moment, Circle pointer) {
  const Ball* near = nullptr;
  for (auto ball = moment.scene.balls.rbegin(); ball != moment.scene.balls.rend(); ++ball) {
    if (!overlaps(ball->circle(), pointer)) continue;
    if (overlaps(ball->circle(), {pointer.centre, 0})) return &*ball;
    if (near == nullptr) near = &*ball;
  }
  return near;
}

std::optional<Selection> wall_at(const Moment& moment, Circle pointer) {
  std::optional<Selection> nearest;
  double least_gap = 0;
  const auto consider = [&]<class Wall>(const Wall& wall) {
    const double gap = surface_of(wall, pointer).gap;
    if (gap >= least_gap) return;
    least_gap = gap;
    nearest = {KindOf<Wall>::kind, wall.id};
  };
  std::ranges::for_each(moment.scene.segments, consider);
  std::ranges::for_each(moment.scene.arcs, consider);
  return nearest;
}

std::optional<Selection> thing_at(const Moment& moment, Circle pointer) {
  const Scene& scene = moment.scene;
  const auto on_line = [&](Vec2 from, Vec2 to) { return surface_of(from, to, pointer).gap < 0; };
  for (const Emitter& emitter : scene.emitters) {
    if (overlaps({{emitter.x, emitter.y}, emitter.r + pointer.r}, pointer))
      return Selection{Kind::emitter, emitter.id};
  }
  const Ball* const ball = ball_at(moment, pointer);
  if (ball != nullptr && overlaps(ball->circle(), {pointer.centre, 0}))
    return Selection{Kind::ball, ball->id};
  if (const auto wall = wall_at(moment, pointer)) return wall;
  if (ball != nullptr) return Selection{Kind::ball, ball->id};
  for (const Link& link : scene.links) {
    if (const auto path = moment.path(link);
        std::ranges::adjacent_find(path, on_line) != path.end())
      return Selection{Kind::link, link.id};
  }
  for (const Range& range : scene.ranges) {
    const double distance = length(pointer.centre - range.circle().centre);
    if (std::abs(distance - range.r) < pointer.r || distance < 2 * pointer.r)
      return Selection{Kind::range, range.id};
  }
  return std::nullopt;
}

bool exists(const Moment& moment, Selection selection) {
  bool found = false;
  with_kind(selection.kind, [&](auto info) {
    found = find_by_id(moment.scene.*info.list, selection.id) != nullptr;
  });
  return found;
}

}  // namespace ballpit::ui
