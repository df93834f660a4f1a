// Rods and ropes, alone and against walls.
#include "physics/support/random.hpp"
#include "tests/support/checks.hpp"

namespace ballpit::testing {
namespace {

TEST_CASE("a dumbbell bounces off the floor as one rigid body") {
  for (const double bounce : {0.0, 0.5, 1.0}) {
    // Its lower ball hits. With the rod along (0.6, -0.8), an impulse P there gives that ball
    // P (1 - 0.8² / 2) upward, so P = (1 + bounce) 4 / 0.68.
    const World world =
        after(30, {.settings = {.gravity = 0, .bounce = bounce},
                   .balls = {{.x = 600, .y = 610, .vy = 4}, {.x = 780, .y = 370, .vy = 4}},
                   .links = {{.ball = 0, .other = 1}}});
    const double impulse = (1 + bounce) * 4 / 0.68;
    const double loss = impulse * 4 * (1 - bounce) / 2;
    if (bounce > 0) CHECK(world.measures().momentum_y == Near{8 - impulse, 1e-3});
    CHECK(world.measures().dissipated == Near{loss, 0.01});
    CHECK(world.measures().error == Near{0, 0.01});
  }
}

TEST_CASE("a ladder slides down a smooth wall and leaves it at two thirds of its height") {
  World world({.settings = {.bounce = 0},
               .balls = {{.x = 10, .y = 710 - std::sqrt(300.0 * 300 - 9)}, {.x = 13, .y = 710}},
               .links = {{.ball = 0, .other = 1}}});
  double height = 0;
  for (int frame = 0; frame < 600 && world.ball(0).x < 10 + 1e-6; ++frame) {
    height = 710 - world.ball(0).y;
    world.step();
  }
  CHECK(height == Near{201, 4});
  CHECK(world.measures().error == Near{0, 0.01});
  CHECK(world.measures().dissipated == Near{0, 1e-4});
}

TEST_CASE("a chain holds a ball a thousand times heavier than its own") {
  Scene scene{.links = {{.ball = 0, .anchor = Vec2{640, 100}}}};
  for (Id i = 0; i < 5; ++i)
    scene.balls.push_back(
        {.x = 676.0 + 36 * i, .y = 148.0 + 48 * i, .r = 1, .mass = i == 4 ? 1000.0 : 1});
  for (Id i = 1; i < 5; ++i) scene.links.push_back({.ball = i - 1, .other = i});
  const World world = after(600, scene);
  CHECK(length(world.ball(4).position() - world.ball(3).position()) == Near{60, 0.01});
  CHECK(world.measures().error == Near{0, 0.01 * 1000 * 0.1 * 60});
}

TEST_CASE("a ball taut between two rods stays sound") {
  const World world = after(300, {.balls = {{.x = 600, .y = 300}},
                                  .links = {{.ball = 0, .anchor = Vec2{500, 300}},
                                            {.ball = 0, .anchor = Vec2{700, 300}}}});
  CHECK(length(world.ball(0).position() - Vec2{600, 300}) < 1);
}

TEST_CASE("a straight line of rods between two anchors does not shake itself apart") {
  for (const Id count : {3U, 10U}) {
    for (const Vec2 rod : {Vec2{20, 0}, Vec2{20, 5}}) {
      Scene scene;
      for (Id i = 0; i < count; ++i) {
        const Vec2 at = Vec2{500, 300} + rod * (i + 1.0);
        scene.balls.push_back({.x = at.x, .y = at.y, .r = 5});
        if (i > 0) scene.links.push_back({.ball = i, .other = i - 1});
      }
      scene.links.push_back({.ball = 0, .anchor = Vec2{500, 300}});
      scene.links.push_back({.ball = count - 1, .anchor = Vec2{500, 300} + rod * (count + 1.0)});
      // It has nowhere to fall. A fall of 5 px would give a speed of 1.
      CHECK(after(100, scene).measures().speed_max < 1);

      // Nor does it gain energy from a blow, with long steps and a heavy ball.
      scene.settings.contact_steps = 8;
      scene.balls[1].mass = 50;
      scene.balls[1].vy = 2;
      World world(scene);
      for (int frame = 0; frame < 100; ++frame) {
        world.step();
        CHECK(world.measures().error < 1);
      }
    }
  }
}

TEST_CASE("a rod that is made with a jerk or the wrong length books work") {
  for (const Link& link :
       {Link{.ball = 0, .other = 1}, Link{.ball = 0, .other = 1, .length = 150}}) {
    const World world = after(60, {.settings = {.gravity = 0},
                                   .balls = {{.x = 400, .y = 300, .vx = 2}, {.x = 500, .y = 300}},
                                   .links = {link}});
    CHECK(world.measures().work == Near{-1, 1e-3});
    CHECK(world.measures().dissipated == 0);
    CHECK(world.ball(1).x - world.ball(0).x == Near{link.length.value_or(100), 1e-6});
  }
}

TEST_CASE("a rope never pushes and loses only the speed along it") {
  Scene scene{.settings = {.gravity = 0},
              .balls = {{.x = 400, .y = 300, .vx = -1}},
              .links = {{.ball = 0, .anchor = Vec2{360, 330}, .length = 50, .slack = true}}};
  CHECK(after(79, scene).ball(0).x == Near{321});
  const Measures end = after(120, scene).measures();  // taut along (0.8, 0.6)
  CHECK(end.speed_max == Near{0.6, 2e-3});
  CHECK(end.dissipated == Near{0.32, 2e-3});

  scene.links[0].spring = 1;
  CHECK(after(79, scene).measures().elastic == 0);
  CHECK(after(120, scene).measures().speed_max == Near{1, 2e-3});
}

TEST_CASE("a pendulum on a rope that stays taut loses nothing") {
  const Measures end = after(600, {.balls = {{.x = 800, .y = 300}},
                                   .links = {{.ball = 0, .anchor = Vec2{640, 100}, .slack = true}}})
                           .measures();
  CHECK(end.dissipated == Near{0, 1e-4});
  CHECK(end.error == Near{0, 1e-3});
}

/// Nothing in it asks for a loss, and all starts at rest and clear of the walls.
Scene lossless_scene(Random& random, bool moving) {
  Scene scene{.settings = {.width = 600, .height = 500, .gravity = 0.15, .spring = 2, .bounce = 1}};
  for (Id i = 0; i < 8; ++i) {
    scene.balls.push_back({.x = 60.0 + 65 * i,
                           .y = random.uniform(40, 180),
                           .r = random.uniform(6, 18),
                           .mass = random.uniform(0.5, 4),
                           .pinned = random.below(12) == 0});
    const std::optional<double> spring = random.below(5) == 0 ? std::optional(0.05) : std::nullopt;
    const std::uint64_t choice = random.below(6);
    if (choice < 3 && i > 0) scene.links.push_back({.ball = i, .other = i - 1, .spring = spring});
    if (choice == 0 && i > 1) scene.links.push_back({.ball = i, .other = i - 2});
    if (choice == 3)
      scene.links.push_back(
          {.ball = i, .anchor = Vec2{random.uniform(0, 600), 250}, .spring = spring});
  }
  const auto low_point = [&] { return Vec2{random.uniform(0, 600), random.uniform(260, 500)}; };
  scene.segments = {{low_point(), low_point()}};
  scene.arcs = {{random.uniform(100, 500), 350, random.uniform(30, 130), random.uniform(0, 360),
                 random.uniform(60, 360)}};
  scene.ranges = {{.r = 40, .follow = 0}};
  if (moving)
    scene.segments.push_back(
        {.from = {250, 240}, .to = {350, 240}, .vx = 1, .spin = 0.03, .period = 200});
  return scene;
}

TEST_CASE("with no lossy setting nothing is dissipated in random scenes with rods") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const bool moving = seed % 3 == 0;
    World world(lossless_scene(random, moving));
    const double start = world.measures().energy;
    run(world, 400);
    const Measures end = world.measures();
    CHECK(end.dissipated == Near{0, 1e-6 * start});
    CHECK(end.error == Near{0, 0.01 * start});
    if (!moving) CHECK(end.energy == Near{start, 0.01 * start});
  }
}

}  // namespace
}  // namespace ballpit::testing
