// Balls that walls hold from opposite sides: presses, vices and rollers.
#include <numbers>

#include "tests/support/checks.hpp"

namespace ballpit::testing {
namespace {

constexpr double radius = 20;
constexpr double its_give = 1;
constexpr int period = 80;

/// It comes down from 8 px over the top of a ball at (400, y), and goes `dip` px into it.
Segment press_over(double y, double dip, double tilt = 0) {
  const double top = y - radius * std::hypot(1, tilt) - 8;
  return {.from = {300, top - 100 * tilt},
          .to = {500, top + 100 * tilt},
          .vy = (8 + dip) * 2 * std::numbers::pi / period,
          .period = period};
}

/// A ball at (400, y) on the floor, on a shelf, and in a groove of 120°.
std::vector<Scene> beds(double bounce) {
  const double rise = 100 / std::numbers::sqrt3;
  const Settings settings{.bounce = bounce};
  const auto ball_at = [](double y) { return std::vector<Ball>{{.x = 400, .y = y, .r = radius}}; };
  return {
      {.settings = settings, .balls = ball_at(720 - radius)},
      {.settings = settings, .balls = ball_at(500 - radius), .segments = {{{0, 500}, {800, 500}}}},
      {.settings = settings,
       .balls = ball_at(500 - 2 * radius / std::numbers::sqrt3),
       .segments = {{{400, 500}, {300, 500 - rise}}, {{400, 500}, {500, 500 - rise}}}}};
}

TEST_CASE("a press may dip into a ball as far as its give and no farther") {
  for (const double bounce : {0.0, 0.85, 1.0}) {
    for (const double tilt : {0.0, 0.01}) {
      for (const double dip : {0.05 * its_give, 0.95 * its_give, (1.05 + 50 * tilt) * its_give}) {
        for (Scene scene : beds(bounce)) {
          INFO(bounce, " ", tilt, " ", dip, " ", scene.segments.size());
          scene.segments.push_back(press_over(scene.balls[0].y, dip, tilt));
          const World world = after(period / 2, scene);
          REQUIRE(world.balls_crushed() == (dip > its_give ? 1 : 0));
          CHECK(world.measures().error == Near{0, 1e-3});
          if (dip < its_give) CHECK(world.ball(0).y == Near{scene.balls[0].y, 0.01});
        }
      }
    }
  }
}

TEST_CASE("a press of any speed crushes a ball and does not pass through it") {
  for (const double speed : {0.1, 50.0, 5000.0}) {
    const World world =
        after(30, {.balls = {{.x = 400, .y = 700, .r = radius}},
                   .segments = {{.from = {300, 679}, .to = {500, 679}, .vy = speed}}});
    CHECK(world.balls_crushed() == 1);
  }
}

TEST_CASE("a vice carries a ball that it holds within its give") {
  const World world = after(80, {.settings = {.gravity = 0},
                                 .balls = {{.x = 200, .y = 300, .r = radius, .vx = 5}},
                                 .segments = {{.from = {180, 0}, .to = {180, 720}, .vx = 5.01},
                                              {.from = {220, 0}, .to = {220, 720}, .vx = 5}}});
  REQUIRE(world.balls_crushed() == 0);
  CHECK(world.ball(0).x == Near{600.4, 0.01});
}

TEST_CASE("an elastic ball that rattles under a press survives a dip within its give") {
  Scene scene = beds(1)[0];
  scene.segments = {press_over(scene.balls[0].y, its_give / 2)};
  scene.balls[0].vy = -4;
  const World world = after(period / 2, scene);
  CHECK(world.balls_crushed() == 0);
  CHECK(world.measures().dissipated == Near{0, 1e-3});
  CHECK(world.measures().error == Near{0, 0.01});
}

TEST_CASE("a run that is saved while a press is in a ball goes on bit for bit") {
  for (Scene scene : beds(0.5)) {
    scene.segments.push_back(press_over(scene.balls[0].y, 0.8 * its_give, 0.01));
    World world = after(period / 4 - 1, scene);
    World restored(world.snapshot());
    restored.set_method(Method::plain);
    run(world, period);
    run(restored, period);
    CHECK(world.balls_crushed() == 0);
    CHECK(restored.hash() == world.hash());
  }
}

TEST_CASE("elastic balls that are crushed leave the ledger closed") {
  for (const double spring : {solid, 3.0, 50.0}) {
    for (const double speed : {0.6, 1.3}) {
      INFO(spring, " ", speed);
      World world({.settings = {.spring = spring, .bounce = 1},
                   .balls = {{.x = 470, .y = 620, .r = 12}, {.x = 520, .y = 605, .r = 12}},
                   .arcs = {{.x = 500, .y = 610, .r = 90, .vy = speed}}});
      double most = 0;
      for (int frame = 0; frame < 400; ++frame) {
        world.step();
        most = std::max(most, world.measures().energy);
      }
      REQUIRE(world.balls_crushed() == 2);
      CHECK(world.measures().dissipated == Near{0, 1e-3});
      // A soft contact is good to a share of the energy that has gone through it.
      CHECK(world.measures().error == Near{0, spring == solid ? 2 : 0.01 * most});
    }
  }
}

TEST_CASE("rollers slip on a ball that they nip") {
  // The ball's two normals are at this angle to the level, so a smooth one presses by g / 2 sin.
  const double sine = std::sqrt(1 - (98.0 / 100) * (98.0 / 100));
  const double smooth_force = 0.1 / (2 * sine);
  for (const double friction : {0.25, 0.6, 2.0}) {
    for (const double bounce : {0.0, 0.9}) {
      World world({.settings = {.bounce = bounce, .friction = friction},
                   .balls = {{.x = 400, .y = 340, .r = radius}},
                   .arcs = {{.x = 302, .y = 400, .r = 80, .spin = 0.03},
                            {.x = 498, .y = 400, .r = 80, .spin = -0.03}}});
      world.report_wall_forces(true);
      run(world, 300);
      CHECK(world.ball(0).y == Near{400 - 100 * sine, 1e-6});
      CHECK(world.force_on(Kind::arc, 0).y == Near{0.05, 1e-6});
      CHECK(world.normal_force_on(Kind::arc, 0) == Near{2 * smooth_force, 1e-6});
      CHECK(world.measures().error == Near{0, 1e-3});
    }
  }
}

}  // namespace
}  // namespace ballpit::testing
