// Walls that meet or overlap, and what they report.
#include <numbers>

#include "ballpit/instruments/signal.hpp"
#include "ballpit/support/random.hpp"
#include "tests/support/checks.hpp"

namespace ballpit::testing {
namespace {

/// Runs the scene with its walls made in both orders, which must end alike.
World in_either_order(int frames, Scene scene) {
  World world = after(frames, scene);
  std::ranges::reverse(scene.segments);
  std::ranges::reverse(scene.arcs);
  const World other = after(frames, scene);
  CHECK(std::ranges::equal(world.balls(), other.balls(), {}, &Ball::position, &Ball::position));
  CHECK(std::ranges::equal(world.balls(), other.balls(), {}, &Ball::spin, &Ball::spin));
  return world;
}

TEST_CASE("a ball that starts on the joint of two belts is carried off") {
  for (const double y : {400.0, 720.0}) {  // in the air, and on the floor
    for (const double belt : {-1.5, 1.5}) {
      const World world =
          in_either_order(120, {.settings = {.friction = 0.7, .rolling = 0.3},
                                .balls = {{.x = 500, .y = y - 8, .r = 8}},
                                .segments = {{.from = {0, y}, .to = {500, y}, .belt = belt},
                                             {.from = {1000, y}, .to = {500, y}, .belt = -belt}}});
      CHECK(world.ball(0).vx == Near{belt, 1e-6});
    }
  }
}

TEST_CASE("a slow conveyor carries a ball over a bend") {
  const World world =
      in_either_order(900, {.settings = {.bounce = 0, .friction = 0.9, .rolling = 0.6},
                            .balls = {{.x = 470, .y = 395, .r = 10}},
                            .segments = {{.from = {0, 500}, .to = {500, 400}, .belt = 0.1},
                                         {.from = {500, 400}, .to = {1000, 400}, .belt = 0.1}}});
  CHECK(world.ball(0).x > 530);
  CHECK(world.ball(0).vx == Near{0.1, 1e-6});
}

TEST_CASE("a belt carries a ball whatever it lies on") {
  for (const double y : {300.0, 720.0}) {
    const World world = in_either_order(
        80, {.settings = {.friction = 0.9},
             .balls = {{.x = 400, .y = y - 12, .r = 12}},
             .segments = {{{300, 300}, {600, 300}},
                          {.from = {0, y}, .to = {900, y}, .friction = 0.4, .belt = 3}}});
    CHECK(world.ball(0).vx == Near{1});  // a disc rolls at a third of the belt's speed
  }
}

TEST_CASE("a patch gives a shelf or the floor its own material") {
  for (const double y : {300.0, 720.0}) {
    const auto speed_over = [&](double worlds, double patchs) {
      return in_either_order(100, {.settings = {.friction = worlds},
                                   .balls = {{.x = 200, .y = y - 10, .r = 10, .vx = 6}},
                                   .segments = {{{0, 300}, {1280, 300}},
                                                {.from = {worlds > 0 ? 100.0 : 260.0, y},
                                                 .to = {1100, y},
                                                 .friction = patchs}}})
          .ball(0)
          .vx;
    };
    CHECK(speed_over(0, 0.6) == Near{4});  // it ends rolling at 2/3 of its speed
    CHECK(speed_over(0.6, 0) == Near{6});
    const World pad = in_either_order(
        20,
        {.settings = {.gravity = 0, .bounce = 0.25},
         .balls = {{.x = 200, .y = y - 20, .r = 10, .vy = 2}},
         .segments = {{{0, 300}, {1280, 300}}, {.from = {150, y}, .to = {250, y}, .bounce = 1}}});
    CHECK(pad.ball(0).vy == Near{-2});
  }
}

TEST_CASE("a rough arc lines a smooth ring") {
  const World world = in_either_order(
      60, {.settings = {.gravity = 0, .bounce = 0},
           .balls = {{.x = 640, .y = 650, .r = 10, .vx = 6}},
           .arcs = {{640, 360, 300}, {.x = 640, .y = 360, .r = 300, .sweep = 180, .friction = 1}}});
  CHECK(length(world.ball(0).velocity()) == Near{4, 1e-3});
}

TEST_CASE("a ball slides over the joints of a tiled floor with no hop and no loss") {
  Scene scene{.settings = {.bounce = 0}, .balls = {{.x = 20, .y = 390, .r = 10, .vx = 5}}};
  for (int i = 0; i < 40; ++i) scene.segments.push_back({{31.0 * i, 400}, {31.0 * (i + 1), 400}});
  const World world = in_either_order(200, scene);
  CHECK(world.ball(0).vx == Near{5, 1e-12});
  CHECK(world.ball(0).y == Near{390, 1e-12});
}

TEST_CASE("a ball rolls on a swinging belt without slipping") {
  const World world =
      after(50, {.settings = {.friction = 1},
                 .balls = {{.x = 600, .y = 390, .r = 10, .vx = 0.3}},
                 .segments = {{.from = {0, 400}, .to = {1200, 400}, .period = 40, .belt = 0.3}}});
  // It takes on a third of each change in the belt's speed, which is now 0.
  CHECK(world.ball(0).vx == Near{0.2, 1e-5});
  CHECK(world.measures().dissipated == Near{0, 1e-5});
}

TEST_CASE("a groove that runs away from a ball does not pull it along") {
  const World world =
      after(600, {.settings = {.bounce = 0},
                  .balls = {{.x = 600, .y = 540, .r = 10}},
                  .segments = {{.from = {570, 558}, .to = {640, 558}, .spin = 0.012}},
                  .arcs = {{.x = 600, .y = 300, .r = 265, .friction = 0.6}}});
  CHECK(world.measures().error == Near{0, 1e-3});
}

double pressure_on(Signal gauge, int frames, const Scene& scene) {
  World world(scene);
  world.report_wall_forces(true);
  run(world, frames);
  gauge.measure = "pressure";
  return Meter(world).read(gauge).value_or(-1);
}

TEST_CASE("a wall's pressure is its normal force over its length") {
  Signal segment;
  segment.of = {Kind::segment, 0};
  // A 3-4-5 slope that holds the ball still bears 4/5 of its weight square to it.
  CHECK(pressure_on(segment, 20,
                    {.settings = {.bounce = 0, .friction = 1, .rolling = 1},
                     .balls = {{.x = 306, .y = 242, .r = 10, .mass = 3}},
                     .segments = {{{100, 100}, {500, 400}}}}) == Near{0.8 * 0.3 / 500, 1e-12});
  // The forces of two balls that run round a ring cancel, but each presses it by m v² / R.
  Signal arc;
  arc.of = {Kind::arc, 0};
  CHECK(pressure_on(arc, 20,
                    {.settings = {.gravity = 0},
                     .balls = {{.x = 640, .y = 560, .r = 10, .vx = 4},
                               {.x = 640, .y = 160, .r = 10, .vx = -4}},
                     .arcs = {{640, 360, 210}}}) ==
        Near{2 * 16.0 / 200 / (420 * std::numbers::pi), 1e-8});
}

TEST_CASE("the box bears the true thrust of a ball that is wedged against it") {
  for (const double slope : {0.3, 1.0, 2.5}) {
    const World world = after(600, {.settings = {.bounce = 0},
                                    .balls = {{.x = 20, .y = 450, .r = 15, .mass = 2}},
                                    .segments = {{{0, 600}, {200, 600 - 200 * slope}}}});
    CHECK(world.measures().pressure == Near{0.2 * slope / 4000, 1e-12});
  }
}

/// A track of joined pieces with others laid over them, a lined bowl, and a paddle that dips in it.
Scene joined_walls(Random& random) {
  Scene scene{.settings = {.width = 600,
                           .height = 500,
                           .bounce = random.uniform(0, 0.9),
                           .friction = random.below(2) == 0 ? 0 : random.uniform(0, 1)}};
  const auto dress = [&](auto wall) {
    if (random.below(2) == 0) wall.friction = random.uniform(0, 1);
    if (random.below(4) == 0) wall.rolling = random.uniform(0, 0.3);
    if (random.below(4) == 0) wall.bounce = random.uniform(0, 1);
    if (random.below(3) == 0) wall.belt = random.either_way(2);
    if (random.below(4) == 0) wall.period = random.uniform(30, 90);
    return wall;
  };
  for (Vec2 from{0, 120}; from.x < 400;) {
    const Vec2 along{random.uniform(40, 120), random.below(2) == 0 ? 0 : random.either_way(30)};
    scene.segments.push_back(dress(Segment{from, from + along}));
    scene.segments.push_back(dress(
        Segment{from + along * random.uniform(0.5, 1), from + along * random.uniform(0, 0.5)}));
    from += along;
  }
  scene.segments.push_back(dress(Segment{{random.uniform(0, 200), 500}, {600, 500}}));
  scene.segments.push_back({.from = {270, 445}, .to = {330, 445}, .spin = random.either_way(0.02)});
  scene.arcs = {dress(Arc{300, 330, 120, 0, 180}), dress(Arc{300, 330, 120, 50, 80})};
  for (const Vec2 at : {Vec2{60, 30}, Vec2{250, 30}, Vec2{330, 400}, Vec2{100, 480}}) {
    // On layers that pass through each other, so that only the walls are on trial.
    scene.balls.push_back({.x = at.x,
                           .y = at.y,
                           .r = random.uniform(6, 14),
                           .vx = random.either_way(2),
                           .layer = 2,
                           .mask = 1});
  }
  return scene;
}

TEST_CASE("random joined walls keep the ledger, whichever was made first") {
  for (const std::uint64_t seed : seeds(60)) {
    CAPTURE(seed);
    Random random(seed);
    const Scene scene = joined_walls(random);
    World world(scene);
    const double start = world.measures().energy;
    for (int frame = 0; frame < 400; ++frame) {
      const double dissipated = world.parts().progress.dissipated;
      world.step();
      REQUIRE(world.parts().progress.dissipated >= dissipated - 1e-4 * start);
    }
    CHECK(world.measures().error == Near{0, 1e-3 * start});
    CHECK(in_either_order(400, scene).hash() == world.hash());
  }
}

}  // namespace
}  // namespace ballpit::testing
