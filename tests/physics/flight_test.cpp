// The accurate rule for one ball: free flight, walls and segments.
#include <numbers>
#include "ballpit/support/random.hpp"
#include "tests/support/checks.hpp"

namespace ballpit::testing {
namespace {

TEST_CASE("free flight is the textbook parabola at any step") {
  for (const int steps : {4, 32, 500}) {
    const Ball ball =
        after(60, {{.contact_steps = steps}, {{.x = 640, .y = 100, .r = 20, .vx = -2}}}).ball(0);
    CHECK(ball.y == Near{100 + 0.1 * 60 * 60 / 2, 1e-8});
    CHECK(ball.vy == Near{6});
    CHECK(ball.x == Near{520, 1e-8});
  }
}

TEST_CASE("an elastic ball is back at the top after fifty bounces") {
  // 500 px takes 100 frames.
  const World world = after(10'000, {{.bounce = 1}, {{.x = 640, .y = 200, .r = 20}}});
  CHECK(world.ball(0).y == Near{200, 1e-4});
  CHECK(world.measures().energy == Near{52, 1e-6});
}

TEST_CASE("a bouncing ball comes to an exact rest when its series of hops ends") {
  // The hops after the first fall of 100 frames add up to 200 * (1/2 + 1/4 + ...).
  World world = after(297, {{}, {{.x = 640, .y = 200, .r = 20}}});
  CHECK(world.ball(0).y < 700);
  run(world, 4);
  CHECK(world.ball(0).y == Near{700, 1e-7});
  CHECK(world.measures().speed_max == 0);
  CHECK(world.measures().dissipated == Near{50, 1e-6});
  CHECK(world.measures().pressure == Near{0.1 / 4000, 1e-12});  // its weight over the perimeter
}

TEST_CASE("no threshold stops a slow ball from bouncing") {
  for (const double speed : {0.01, 1e-5}) {
    const Ball ball =
        after(30,
              {{.gravity = 0}, {{.x = 1260 - 10 * speed, .y = 100, .r = 20, .vx = speed, .vy = 2}}})
            .ball(0);
    CHECK(ball.vx == Near{-speed / 2, 1e-15});
    CHECK(ball.vy == 2);
  }
}

TEST_CASE("a ball that starts in a wall and is leaving it carries on") {
  const Ball ball = after(5, {{.gravity = 0}, {{.x = 5, .y = 300, .r = 20, .vx = 1}}}).ball(0);
  CHECK(ball.vx == 1);
  CHECK(ball.x == Near{25});
}

TEST_CASE("a ball left outside a shrunken box is moved in at the speed it had") {
  World world = after(10, {{.gravity = 0}, {{.x = 1200, .y = 300, .r = 20, .vx = 1}}});
  world.apply(Set{{{"width", 400.0}}});
  world.step();
  CHECK(world.ball(0).x == Near{379.5});
  CHECK(world.ball(0).vx == Near{-0.5});
}

TEST_CASE("a small fast ball turns round at a segment") {
  // It touches at x = 639, after 539 of its 750 px.
  const Ball ball = after(3, {.settings = {.gravity = 0, .bounce = 1},
                              .balls = {{.x = 100, .y = 300, .r = 1, .vx = 250}},
                              .segments = {{{640, 0}, {640, 720}}}})
                        .ball(0);
  CHECK(ball.x == Near{428, 1e-6});
  CHECK(ball.vx == Near{-250});
}

TEST_CASE("no ball gets out of a pen of segments at any speed under either rule") {
  for (const Rule rule : {Rule::accurate, Rule::classic}) {
    for (const double speed : {3, 300, 30'000}) {
      World world({.settings = {.bounce = 1, .friction = 0.1, .rule = rule},
                   .fills = {{.count = 12,
                              .from = {600, 320},
                              .to = Vec2{680, 400},
                              .r = 0.5,
                              .r_max = 9,
                              .spread = speed}},
                   .segments = {{{640, 160}, {840, 360}},
                                {{840, 360}, {640, 560}},
                                {{640, 560}, {440, 360}},
                                {{440, 360}, {640, 160}}}});
      run(world, 150);
      for (const Ball& ball : world.balls())
        CHECK(std::abs(ball.x - 640) + std::abs(ball.y - 360) < 200);
    }
  }
}

TEST_CASE("a ball glances off the end of a segment") {
  // Met 6 px off centre with a radius of 10, the normal is (-0.8, -0.6).
  const Ball ball = after(60, {.settings = {.gravity = 0, .bounce = 1},
                               .balls = {{.x = 500, .y = 294, .r = 10, .vx = 2}},
                               .segments = {{{600, 300}, {600, 700}}}})
                        .ball(0);
  CHECK(ball.vx == Near{2 - 2 * 1.6 * 0.8, 0.01});
  CHECK(ball.vy == Near{-2 * 1.6 * 0.6, 0.01});
}

TEST_CASE("a ball comes to rest in a wedge") {
  const World world =
      after(900, {.balls = {{.x = 610, .y = 300, .r = 10}},
                  .segments = {{{440, 400}, {640, 600}}, {{640, 600}, {840, 400}}}});
  CHECK(world.measures().speed_max == 0);
  CHECK(world.ball(0).y == Near{600 - 10 * std::numbers::sqrt2, 1e-4});
}

TEST_CASE("drag slows a ball exponentially toward its terminal speed") {
  const Ball ball = after(50, {{.drag = 0.04}, {{.x = 100, .y = 100, .vx = 5}}}).ball(0);
  CHECK(ball.vx == Near{5 * std::exp(-2)});
  CHECK(ball.vy == Near{0.1 / 0.04 * (1 - std::exp(-2))});
  CHECK(ball.x == Near{100 + 5 / 0.04 * (1 - std::exp(-2)), 0.01});
}

TEST_CASE("a sliding disc ends up rolling at two thirds of its speed") {
  const World world =
      after(200, {{.spring = 5, .friction = 0.3}, {{.x = 100, .y = 700, .r = 20, .vx = 3}}});
  CHECK(world.ball(0).vx == Near{2});
  CHECK(world.ball(0).spin == Near{0.1});
  CHECK(world.measures().dissipated == Near{4.5 / 3, 1e-6});
}

}  // namespace
}  // namespace ballpit::testing
