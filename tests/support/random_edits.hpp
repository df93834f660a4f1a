// Seeded worlds and edits for property tests.
#pragma once

#include "ballpit/world.hpp"
#include "physics/support/random.hpp"

namespace ballpit::testing {

inline Scene random_scene(Random& random) {
  return {.settings = {.width = random.uniform(400, 600),
                       .height = 400,
                       .gravity = random.either_way(0.3),
                       .spring = random.uniform(0.05, 1),
                       .bounce = random.uniform(0, 1),
                       .restitution = random.below(2) == 0 ? 1 : random.uniform(0.3, 1),
                       .friction = random.below(2) == 0 ? 0 : random.uniform(0, 1),
                       .rule = random.below(3) == 0 ? Rule::classic : Rule::accurate,
                       .contact_steps = 8,
                       .seed = random.below(1000)},
          .fills = {{.count = 20, .r = 5, .r_max = 25, .spread = 5}},
          .ranges = {{.name = "middle", .x = 200, .y = 200, .r = 90}}};
}

/// An edit of any kind that this world will accept.
inline Edit random_edit(Random& random, const World& world) {
  const Scene scene = world.snapshot();
  const Vec2 at{random.uniform(0, 400), random.uniform(0, 400)};
  const auto any_of = [&](const auto& things) { return things[random.below(things.size())].id; };
  const Add<Ball> add{{{.x = at.x,
                        .y = at.y,
                        .r = random.uniform(3, 30),
                        .vx = random.either_way(9),
                        .mass = random.uniform(0.5, 9),
                        .pinned = random.below(5) == 0}}};
  if (scene.balls.empty()) return add;
  const Id ball = any_of(scene.balls);
  switch (random.below(14)) {
    case 0:
      return Set{{{"gravity", random.either_way(0.5)}, {"drag", random.uniform(0, 0.02)}}};
    case 1:
      return Set{{{"width", random.uniform(300, 700)}}};
    case 2:
      return Add<Segment>{{{at, at + Vec2{random.either_way(200), random.either_way(200)}}}};
    case 3:
      return Add<Range>{
          {{.x = at.x, .y = at.y, .r = random.uniform(5, 80), .remove = random.below(4) == 0}}};
    case 4:
      return Add<Range>{{{.r = 50, .follow = ball}}};
    case 5:
      return Add<Emitter>{
          {{.x = at.x, .y = at.y, .rate = 0.3, .limit = 6, .spread = 2, .wave = 2, .pause = 7}}};
    case 6:
      return Add<Link>{{{.ball = ball,
                         .anchor = at,
                         .spring = random.below(2) == 0 ? std::optional(0.02) : std::nullopt}}};
    case 7:
      return Change{Kind::ball, ball, {{"x", at.x}, {"spin", random.either_way(0.2)}}};
    case 8:
      return Remove{Kind::ball, {ball}};
    case 9:
      return Hand{.x = at.x, .y = at.y, .ball = ball};
    case 10:
      return Hand{.x = at.x, .y = at.y, .r = 80, .push = random.either_way(1)};
    case 11:
      return scene.ranges.empty() ? Edit(Hand{}) : Remove{Kind::range, {any_of(scene.ranges)}};
    case 12:
      return scene.ranges.empty()
                 ? Edit(Hand{})
                 : Change{Kind::range, any_of(scene.ranges), {{"follow", {}}, {"r", at.x / 4}}};
    default:
      return add;
  }
}

}  // namespace ballpit::testing
