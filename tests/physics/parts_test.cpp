// Emitters, links and the hand.
#include <numbers>
#include "tests/support/checks.hpp"

namespace ballpit::testing {
namespace {

TEST_CASE("an emitter keeps its rate and stops at its limit") {
  World world = after(50, {.emitters = {{.x = 100, .y = 100, .rate = 0.1, .limit = 8, .vx = 5}}});
  CHECK(world.balls().size() == 5);
  CHECK(world.ball(4).position() == Vec2{100, 100});
  run(world, 100);
  CHECK(world.balls().size() == 8);
}

TEST_CASE("an emitter rests between waves") {
  World world =
      after(65, {.emitters = {{.x = 100, .y = 100, .rate = 0.2, .vx = 5, .wave = 3, .pause = 50}}});
  CHECK(world.balls().size() == 3);  // at frames 5, 10 and 15; the next is due at 70
  run(world, 5);
  CHECK(world.balls().size() == 4);
}

TEST_CASE("a spring link oscillates at the frequency of the reduced mass") {
  const World world =
      after(40, {.settings = {.gravity = 0},
                 .balls = {{.x = 400, .y = 300}, {.x = 520, .y = 300, .mass = 3}},
                 .links = {{.ball = 0, .other = 1, .length = 100, .spring = 0.03}}});
  CHECK(world.ball(1).x - world.ball(0).x ==
        Near{100 + 20 * std::cos(40 * std::sqrt(0.03 / 0.75)), 0.05});
}

TEST_CASE("a chain of rods keeps its lengths and its energy") {
  Scene scene{.links = {{.ball = 0, .anchor = Vec2{640, 100}}}};
  for (Id i = 0; i < 5; ++i) scene.balls.push_back({.x = 700.0 + 60 * i, .y = 100, .r = 1});
  for (Id i = 1; i < 5; ++i) scene.links.push_back({.ball = i - 1, .other = i});
  const World world = after(600, scene);
  for (Id i = 1; i < 5; ++i)
    CHECK(length(world.ball(i).position() - world.ball(i - 1).position()) == Near{60, 0.01});
  CHECK(world.measures().energy == Near{5 * 0.1 * 620, 1});
}

TEST_CASE("a removed ball takes its links with it and its id is not used again") {
  World world(
      {.balls = {{.x = 100, .y = 100}, {.x = 200, .y = 100}}, .links = {{.ball = 0, .other = 1}}});
  world.remove(Kind::ball, 1);
  CHECK_FALSE(world.has(Kind::link, 0));
  CHECK(world.add(Ball{.x = 300, .y = 100}) == 2);
}

TEST_CASE("a held ball follows the hand and is thrown at its speed") {
  World world({.balls = {{.x = 100, .y = 300, .mass = 20}}});
  for (int frame = 0; frame < 60; ++frame) {
    world.apply(Hand{.x = 100.0 + 5 * frame, .y = 300, .ball = 0});
    world.step();
  }
  CHECK(world.ball(0).y == Near{300, 0.01});
  world.apply(Hand{});
  run(world, 10);
  CHECK(world.ball(0).vx == Near{5, 0.2});
}

TEST_CASE("an elastic rope does not push while it is slack") {
  const World world = after(
      20, {.settings = {.gravity = 0},
           .balls = {{.x = 300, .y = 300, .vx = 1}},
           .links = {
               {.ball = 0, .anchor = Vec2{200, 300}, .length = 150, .spring = 1, .slack = true}}});
  CHECK(world.ball(0).x == Near{320, 1e-9});
  CHECK(world.measures().dissipated == 0);
  CHECK(world.parts().links[0].tension == 0);
}

TEST_CASE(
    "a slow emitter's balls are evenly spaced, but come at whole frames under the classic rule") {
  for (const Rule rule : {Rule::accurate, Rule::classic}) {
    const World world =
        after(40, {.settings = {.gravity = 0, .rule = rule},
                   .emitters = {{.x = 50, .y = 300, .rate = 0.3, .r = 2, .vx = 6}}});
    REQUIRE(world.balls().size() == 12);
    for (const Ball& ball : world.balls()) {
      const double due = (ball.id + 1) / 0.3;
      const double start = rule == Rule::classic ? std::ceil(due - 1e-9) : due;
      CHECK(ball.x == Near{50 + 6 * (40 - start), 1e-9});
    }
  }
}

}  // namespace
}  // namespace ballpit::testing
