// Seeded worlds that are hard on solid balls, and how deep their balls are in each other.
#pragma once

#include <algorithm>
#include <cmath>

#include "ballpit/support/random.hpp"
#include "ballpit/world.hpp"

namespace ballpit::testing {

/// As a share of the smaller radius, by testing every pair that can move and meets.
inline double deepest_overlap(const std::vector<Ball>& balls) {
  double deepest = 0;
  for (const Ball& a : balls) {
    for (const Ball* b = balls.data(); b != &a; ++b) {
      if ((a.pinned && b->pinned) || (a.mask & b->layer) == 0 || (b->mask & a.layer) == 0) continue;
      const double depth = a.r + b->r - length(b->position() - a.position());
      deepest = std::max(deepest, depth / std::min(a.r, b->r));
    }
  }
  return deepest;
}

/// Radii of 0.8 to 50 px, masses of 1 to 1,000 and speeds up to 100 px/frame, each chosen without
/// regard to the others, among pegs and fixed walls.
inline Scene wild_scene(Random& random) {
  const auto between = [&](double low, double high) {
    return low * std::exp2(std::floor(random.uniform(0, 4 * std::log2(high / low))) / 4);
  };
  const auto sometimes = [&](double most) {
    return random.below(2) == 0 ? 0 : random.uniform(0, most);
  };
  Scene scene{{.width = random.uniform(250, 500),
               .height = 500,
               .gravity = sometimes(0.5),
               .bounce = 1 - sometimes(1),
               .restitution = 1 - sometimes(1),
               .friction = sometimes(1),
               .drag = sometimes(0.005),
               .rolling = sometimes(0.2)}};
  const double top_speed = between(0.5, 100);
  const double heaviest = between(1.5, 1200);
  while (scene.balls.size() < 40) {
    Ball ball{.r = between(0.8, 50),
              .vx = random.either_way(top_speed),
              .vy = random.either_way(top_speed),
              .mass = between(1, heaviest),
              .pinned = random.below(12) == 0};
    ball.x = random.uniform(ball.r, scene.settings.width - ball.r);
    ball.y = random.uniform(ball.r, 400 - ball.r);
    ball.spin = random.either_way(top_speed) / ball.r;
    const auto is_in_the_way = [&](const Ball& other) {
      return overlaps(ball.circle(), other.circle());
    };
    if (std::ranges::none_of(scene.balls, is_in_the_way)) scene.balls.push_back(ball);
  }
  if (random.below(2) == 0) scene.segments = {{{0, 410}, {random.uniform(100, 250), 500}}};
  if (random.below(3) == 0)
    scene.arcs = {{.x = 200, .y = 500, .r = 80, .start = 180, .sweep = 180}};
  return scene;
}

}  // namespace ballpit::testing
