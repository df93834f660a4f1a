// The force that balls put on a segment or arc.
#include <numbers>

#include "tests/support/checks.hpp"
#include "tests/support/random_edits.hpp"
#include "tests/support/scenes.hpp"

namespace ballpit::testing {
namespace {

constexpr double usual_gravity = 0.1;
const Segment shelf{{100, 500}, {1100, 500}};

World weighing(Scene scene, int frames = 0) {
  World world(std::move(scene));
  world.report_wall_forces(true);
  run(world, frames);
  return world;
}

/// On all the walls together, in the last frame.
Vec2 total_force(const World& world) {
  Vec2 total;
  for (const Segment& each : world.parts().segments)
    total += world.force_on(Kind::segment, each.id);
  for (const Arc& each : world.parts().arcs) total += world.force_on(Kind::arc, each.id);
  return total;
}

Vec2 impulse_over(int frames, World& world) {
  Vec2 total;
  for (int frame = 0; frame < frames; ++frame) world.step(), total += total_force(world);
  return total;
}

void check_force(Vec2 measured, Vec2 theory, double within = 1e-9) {
  CHECK(measured.x == Near{theory.x, within});
  CHECK(measured.y == Near{theory.y, within});
}

TEST_CASE("a ball at rest puts its weight on the wall under it and on no other") {
  const World world =
      weighing({.balls = {{.x = 300, .y = 490, .mass = 3}, {.x = 640, .y = 290, .mass = 7}},
                .segments = {shelf, {{100, 600}, {1100, 600}}},
                .arcs = {{640, 200, 100, 0, 180}}},
               5);
  check_force(world.force_on(Kind::segment, 0), {0, 3 * usual_gravity});
  check_force(world.force_on(Kind::segment, 1), {});
  check_force(world.force_on(Kind::arc, 0), {0, 7 * usual_gravity});
}

TEST_CASE("a stack puts its whole weight on a shelf under either rule") {
  for (const Rule rule : {Rule::accurate, Rule::classic}) {
    const World world = weighing({.settings = {.spring = 2, .restitution = 0.3, .rule = rule},
                                  .balls = {{.x = 300, .y = 490, .mass = 1},
                                            {.x = 300, .y = 470, .mass = 2},
                                            {.x = 300, .y = 450, .mass = 4}},
                                  .segments = {shelf}},
                                 400);
    check_force(total_force(world), {0, 7 * usual_gravity}, 1e-6);
  }
}

TEST_CASE("a bounce gives a wall (1 + e) m v in the frame of the touch") {
  for (const double rise : {0.0, 1.0}) {
    Scene scene{.settings = {.gravity = 0, .bounce = 0.6},
                .balls = {{.x = 300, .y = 484, .vx = 2, .vy = 4, .mass = 3}},
                .segments = {shelf}};
    scene.segments[0].vy = -rise;
    World world = weighing(scene);
    check_force(impulse_over(1, world), {});
    check_force(impulse_over(1, world), {0, 1.6 * 3 * (4 + rise)});
    check_force(impulse_over(1, world), {});
  }
}

TEST_CASE(
    "a disc on an incline drags it by a third of the pull if it rolls, or by Coulomb's limit") {
  const Vec2 down{0.8, 0.6};
  const Vec2 into{-0.6, 0.8};
  const double weight = 2 * usual_gravity;
  const Vec2 start = Vec2{100, 100} + down * 50 - into * 10;
  for (const auto& [friction, drag] :
       {std::pair{0.0, 0.0}, {0.1, 0.1 * 0.8 * weight}, {0.9, 0.6 * weight / 3}}) {
    const World world = weighing({.settings = {.friction = friction},
                                  .balls = {{.x = start.x, .y = start.y, .mass = 2}},
                                  .segments = {{{100, 100}, {900, 700}}}},
                                 20);
    check_force(total_force(world), into * (0.8 * weight) + down * drag);
  }
}

TEST_CASE("each side of a groove takes half the weight and the thrust that goes with it") {
  // The sides rise by 4 in 3, so a smooth one pushes 4 across for every 3 up.
  const World world = weighing({.balls = {{.x = 400, .y = 480, .mass = 6}},
                                .segments = {{{250, 300}, {400, 500}}, {{400, 500}, {550, 300}}}},
                               200);
  check_force(world.force_on(Kind::segment, 0), Vec2{-4, 3} * usual_gravity);
  check_force(world.force_on(Kind::segment, 1), Vec2{4, 3} * usual_gravity);
}

TEST_CASE("a ball that runs round a ring presses it by m v² / R") {
  const World world = weighing({.settings = {.gravity = 0, .bounce = 0},
                                .balls = {{.x = 640, .y = 560, .vx = 4, .mass = 3}},
                                .arcs = {{640, 360, 210}}},
                               50);
  CHECK(length(total_force(world)) == Near{3 * 4 * 4 / 200.0, 1e-3});
}

TEST_CASE("a rod hands a wall the weight of a ball that hangs from it, and its bounce") {
  Scene scene{.balls = {{.x = 300, .y = 490, .mass = 2}, {.x = 300, .y = 600, .mass = 5}},
              .segments = {shelf},
              .links = {{.ball = 0, .other = 1}}};
  check_force(total_force(weighing(scene, 20)), {0, 7 * usual_gravity}, 1e-5);

  scene.settings.gravity = 0;
  for (Ball& ball : scene.balls) ball.y -= 20, ball.vy = 3;
  World world = weighing(scene);
  check_force(impulse_over(20, world), {0, 1.5 * 7 * 3}, 1e-5);
}

TEST_CASE("a stream that is emitted against a wall pushes it by its momentum") {
  World world = weighing(
      {.settings = {.gravity = 0, .bounce = 1},
       .segments = {shelf},
       .emitters = {
           {.x = 200, .y = 497, .rate = 2.5, .limit = 10, .r = 1, .vx = 20, .vy = 10, .mass = 3}}});
  check_force(impulse_over(8, world), {0, 10 * 2 * 3 * 10});
}

TEST_CASE("walls of every kind take all the momentum that the balls lose") {
  const auto momentum_of = [](const World& world) {
    Vec2 total;
    for (const Ball& ball : world.balls()) total += ball.velocity() * ball.mass;
    return total;
  };
  for (const std::uint64_t seed : seeds(20)) {
    CAPTURE(seed);
    Random random(seed);
    // A ring keeps them from the box.
    Scene scene{
        .settings = random_scene(random).settings,
        .fills = {{.count = 12, .from = {520, 240}, .to = Vec2{760, 340}, .spread = 5, .mass = 2}},
        .segments = {with_random_keys(Segment{{500, 400}, {640, 480}}, random),
                     {{640, 480}, {780, 400}}},
        .arcs = {{640, 360, 250}, with_random_keys(Arc{640, 400, 40, 20, 200}, random)},
        .links = {{.ball = 0, .other = 1}, {.ball = 1, .other = 2, .slack = true}}};
    scene.settings.width = 1280, scene.settings.height = 720;
    World world = weighing(scene);
    for (int frame = 0; frame < 80; ++frame) {
      const Vec2 before = momentum_of(world);
      world.step();
      if (world.balls_crushed() > 0) break;
      const Vec2 weight{0, 12 * 2 * scene.settings.gravity};
      REQUIRE(length(before + weight - momentum_of(world) - total_force(world)) < 1e-5);
    }
  }
}

TEST_CASE("wall forces have the same bits however they are run, and leave the hash alone") {
  std::vector<Vec2> forces;
  for (const int threads : {1, 3}) {
    World world = weighing(busy_scene());
    world.set_threads(threads);
    forces.push_back(impulse_over(busy_frames, world));
    CHECK(world.hash() == busy_hash);
  }
  CHECK(forces[0].y > 0);
  CHECK(forces[0] == forces[1]);
}

TEST_CASE("a wall's force is that of the last whole frame, if it was asked for") {
  World world({.settings = {.spring = 5}, .balls = {{.x = 300, .y = 490}}, .segments = {shelf}});
  check_force(impulse_over(1, world), {});
  world.report_wall_forces(true);
  check_force(total_force(world), {});
  world.step();
  world.add(Segment{{0, 0}, {9, 9}});
  REQUIRE(!world.substep());
  check_force(total_force(world), {0, usual_gravity});
  world.step();
  check_force(total_force(weighing(world.snapshot())), {});
  world.report_wall_forces(false);
  check_force(impulse_over(1, world), {});

  CHECK(refusal_of([&] { return world.force_on(Kind::arc, 0); }) == Holds{"no arc 0"});
  CHECK(refusal_of([&] { return world.force_on(Kind::ball, 0); }) == Holds{"segment or an arc"});
}

}  // namespace
}  // namespace ballpit::testing
