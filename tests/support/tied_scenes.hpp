// Seeded worlds of rods, ropes, pulleys, free balls and walls, and a reference to hold them to that
// uses nothing but the balls and links as a world reports them.
#pragma once

#include <cmath>

#include "tests/support/wild_scenes.hpp"

namespace ballpit::testing {

inline double energy_by_hand(const World& world) {
  const Settings box = world.settings();
  double sum = 0;
  for (const Ball& ball : world.balls()) {
    sum += ball.mass * (dot(ball.velocity(), ball.velocity()) / 2 +
                        std::pow(ball.spin * ball.r, 2) / 4 + box.gravity * (box.height - ball.y));
  }
  return sum;
}

/// By how many px any rod is off its length, or any rope over it.
inline double worst_length(const World& world) {
  double worst = 0;
  for (const Link& link : world.parts().links) {
    std::vector<Vec2> points = link.over;
    points.push_back(link.other ? world.ball(*link.other).position() : *link.anchor);
    double excess = -*link.length;
    Vec2 from = world.ball(link.ball).position();
    for (const Vec2 point : points) excess += length(point - std::exchange(from, point));
    worst = std::max(worst, link.slack ? excess : std::abs(excess));
  }
  return worst;
}

/// All starts apart, at rest but for the free balls. Masses are from 1 to `heaviest`.
inline Scene tied_scene(Random& random, double heaviest, bool with_moving_walls) {
  const auto sometimes = [&](double most) {
    return random.below(2) == 0 ? 0 : random.uniform(0, most);
  };
  Scene scene{{.width = 600,
               .height = 520,
               .gravity = random.uniform(0.05, 0.3),
               .bounce = 1 - sometimes(1),
               .restitution = 1 - sometimes(1),
               .friction = sometimes(1),
               .rolling = sometimes(0.2)}};
  for (Id i = 0; i < 18; ++i) {
    const bool is_free = i >= 12;
    const Id row = i / 6;
    const Vec2 at{100.0 + 70 * (row == 1 ? 11 - i : i % 6) + random.either_way(15),
                  60.0 + 70 * row + random.either_way(15)};
    scene.balls.push_back({.x = at.x,
                           .y = at.y,
                           .r = random.uniform(4, 18),
                           .vx = is_free ? random.either_way(10) : 0,
                           .vy = is_free ? random.either_way(10) : 0,
                           .mass = random.below(5) == 0 ? heaviest : random.uniform(1, 3),
                           .pinned = random.below(20) == 0});
    if (is_free) continue;
    const bool slack = random.below(3) == 0;
    const std::uint64_t choice = random.below(10);
    if (choice < 7 && i > 0) scene.links.push_back({.ball = i, .other = i - 1, .slack = slack});
    if (choice < 2 && i > 1) scene.links.push_back({.ball = i, .other = i - 2});
    if (choice == 7)
      scene.links.push_back(
          {.ball = i, .anchor = at + Vec2{random.either_way(150), -40}, .slack = slack});
    const double pulleys = i % 2 == 0 ? -300 : at.y - 45;  // which a ball may reach
    if (choice == 8 && i > 0)
      scene.links.push_back({.ball = i,
                             .other = i - 1,
                             .slack = true,
                             .over = {{at.x, pulleys}, {at.x - 70, pulleys}}});
  }
  // A slope in two pieces that runs into the floor, a patch on it, and a bowl or a hump.
  scene.segments = {{{0, 340}, {120, 430}},
                    {{120, 430}, {240, 520}},
                    {.from = {40, 370}, .to = {200, 490}, .friction = 0.5}};
  scene.arcs = {{450, 400, 70, random.below(2) * 180.0, 180}};
  if (!with_moving_walls) return scene;
  scene.segments.push_back(
      {.from = {240, 520}, .to = {600, 520}, .friction = 0.6, .belt = random.either_way(2)});
  scene.segments.push_back({.from = {250, 300},
                            .to = {350, 300},
                            .vx = 1,
                            .spin = random.either_way(0.05),
                            .period = 200});
  return scene;
}

}  // namespace ballpit::testing
