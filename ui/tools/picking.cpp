#include "ui/tools/picking.hpp"

#include <cmath>

#include "ballpit/model/region.hpp"
#include "ballpit/model/surfaces.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ui/tools/curves.hpp"

namespace ballpit::ui {

std::vector<Vec2> path_of(const Segment& segment) { return {segment.from, segment.to}; }

std::vector<Vec2> path_of(const Arc& arc) {
  const int pieces = 2 + static_cast<int>(std::abs(arc.sweep) / 2);
  std::vector<Vec2> points;
  for (int i = 0; i <= pieces; ++i) points.push_back(point_on(arc, 1.0 * i / pieces));
  return points;
}

std::vector<Vec2> path_of(const ForceField& field, const Settings& box) {
  const Region region(field, box);
  if (const auto& it = region.circle)
    return path_of(Arc{.x = it->centre.x, .y = it->centre.y, .r = it->r});
  const Vec2 low = region.low;
  return {low, {region.high.x, low.y}, region.high, {low.x, region.high.y}, low};
}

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
  for_each_wall(moment.scene, [&](const auto& wall) {
    const double gap = surface_of(wall, pointer).gap;
    if (gap >= least_gap) return;
    least_gap = gap;
    nearest = selection_of(wall);
  });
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
  std::optional<Selection> area;
  for_each_thing(scene, [&]<class Thing>(const Thing& thing) {
    if constexpr (IsArea<Thing>) {
      const double distance = length(pointer.centre - Vec2{thing.x, thing.y});
      if (!area && (std::abs(distance - thing.r) < pointer.r || distance < 2 * pointer.r))
        area = selection_of(thing);
    }
  });
  for (const ForceField& field : scene.fields) {
    const Region region(field, scene.settings);
    const std::vector<Vec2> edge = path_of(field, scene.settings);
    if (!area && (std::ranges::adjacent_find(edge, on_line) != edge.end() ||
                  length(pointer.centre - (region.low + region.high) / 2) < 4 * pointer.r))
      area = selection_of(field);
  }
  return area;
}

std::vector<Selection> things_in(const Moment& moment, Vec2 corner, Vec2 opposite) {
  const Vec2 middle = (corner + opposite) / 2;
  const Vec2 half{std::abs(corner.x - middle.x), std::abs(corner.y - middle.y)};
  // A line misses a rectangle only if they are apart along x, along y, or across the line.
  const auto crosses = [&](Vec2 from, Vec2 to) {
    const Vec2 offset = (from + to) / 2 - middle;
    const Vec2 arm = (to - from) / 2;
    return std::abs(offset.x) <= half.x + std::abs(arm.x) &&
           std::abs(offset.y) <= half.y + std::abs(arm.y) &&
           std::abs(cross(arm, offset)) <= half.x * std::abs(arm.y) + half.y * std::abs(arm.x);
  };
  const auto holds = [&](Vec2 point) { return crosses(point, point); };
  std::vector<Selection> found;
  for_each_thing(moment.scene, [&]<class Thing>(const Thing& thing) {
    if constexpr (IsWall<Thing>) {
      const std::vector<Vec2> path = path_of(thing);
      if (std::ranges::adjacent_find(path, crosses) == path.end()) return;
    } else if constexpr (HasCentre<Thing>) {
      if (!holds({thing.x, thing.y})) return;
    } else if constexpr (std::is_same_v<Thing, ForceField>) {
      if (!std::ranges::all_of(path_of(thing, moment.scene.settings), holds)) return;
    } else {
      if (!holds(moment.ends(thing).first) || !holds(moment.ends(thing).second)) return;
    }
    found.push_back(selection_of(thing));
  });
  return found;
}

std::vector<Selection> joined_to(const Scene& scene, Selection thing) {
  using Wall = std::pair<Selection, std::array<WallEnd, 2>>;
  std::vector<Wall> walls;
  for_each_wall(scene, [&](const auto& it) { walls.emplace_back(selection_of(it), ends_of(it)); });
  // The joined ones gather at the front.
  auto rest = std::partition(walls.begin(), walls.end(),
                             [&](const Wall& wall) { return wall.first == thing; });
  if (rest == walls.begin()) return {thing};
  std::vector<Selection> joined;
  for (auto wall = walls.begin(); wall != rest; ++wall) {
    joined.push_back(wall->first);
    for (const WallEnd& end : wall->second) {
      rest = std::partition(rest, walls.end(), [&](const Wall& other) {
        return std::min(length(other.second[0].at - end.at), length(other.second[1].at - end.at)) <
               joint_gap;
      });
    }
  }
  return joined;
}

std::vector<Selection> whole_of(const Scene& scene, Selection thing) {
  std::vector<Selection> whole{thing};
  for_each_wall(scene, [&](const auto& held) {
    if (selection_of(held) != thing) return;
    for_each_wall(scene, [&](const auto& wall) {
      if (selection_of(wall) != thing && turn_as_one(wall, held))
        whole.push_back(selection_of(wall));
    });
  });
  return whole;
}

bool exists(const Moment& moment, Selection selection) {
  bool found = false;
  with_kind(selection.kind, [&](auto info) {
    found = find_by_id(moment.scene.*info.list, selection.id) != nullptr;
  });
  return found;
}

}  // namespace ballpit::ui
