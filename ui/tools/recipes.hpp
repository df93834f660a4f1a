// Things as the tools' options describe them.
#pragma once

#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/random.hpp"
#include "ui/tools/things.hpp"
#include "ui/tools/tidy.hpp"
#include "ui/tools/tool_options.hpp"

namespace ballpit::ui {

/// The same for the same press in the same scene.
inline Random random_at(Vec2 at, const Scene& scene) {
  return Random(scene.progress.next_ball, std::hash<double>{}(at.x + 1e4 * at.y));
}

inline Ball ball_from(const Emitter& recipe, Vec2 at, Random& random) {
  const auto varied = [&](double speed) {
    const double change = tidy(random.either_way(1)) * recipe.spread;
    return recipe.spread == 0 ? speed : fine(speed + change);  // a typed speed stays exact
  };
  return {.x = at.x,
          .y = at.y,
          .r = recipe.r,
          .vx = varied(recipe.vx),
          .vy = varied(recipe.vy),
          .mass = recipe.mass,
          .color = recipe.color,
          .bounce = recipe.bounce,
          .restitution = recipe.restitution,
          .friction = recipe.friction,
          .rolling = recipe.rolling,
          .charge = recipe.charge,
          .push = recipe.push};
}

inline Scene with_material_of(const Segment& recipe, Scene things) {
  for_each_wall(things, [&](auto& wall) {
    wall.bounce = recipe.bounce;
    wall.friction = recipe.friction;
    wall.rolling = recipe.rolling;
  });
  return things;
}

inline Scene walls_through(const std::vector<Vec2>& corners) {
  Scene walls;
  for (std::size_t i = 1; i < corners.size(); ++i) {
    if (corners[i - 1] != corners[i]) walls.segments.push_back({corners[i - 1], corners[i]});
  }
  return walls;
}

/// Makes walls of the corners that have been clicked, all in one edit.
inline void end_chain(std::vector<Vec2>& chain, const ToolOptions& options, Requests& requests) {
  add_all(with_material_of(options.wall, walls_through(std::exchange(chain, {}))), requests);
}

}  // namespace ballpit::ui
