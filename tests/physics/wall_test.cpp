// Arcs, moving walls, and balls that touch more than one wall.
#include <numbers>
#include "ballpit/support/random.hpp"
#include "ballpit/support/turning.hpp"
#include "tests/support/checks.hpp"

namespace ballpit::testing {
namespace {

constexpr Settings elastic_space{.gravity = 0, .bounce = 1};

double off_centre(const Ball& ball) { return length(ball.position() - Vec2{640, 360}); }

TEST_CASE("our sines and cosines are the library's") {
  for (int i = -2000; i <= 2000; ++i) {
    const double turns = i / 777.0;
    REQUIRE(direction_at(turns).x == Near{std::cos(2 * std::numbers::pi * turns), 5e-15});
    REQUIRE(direction_at(turns).y == Near{std::sin(2 * std::numbers::pi * turns), 5e-15});
  }
}

TEST_CASE("a ball leaves the outside of a smooth dome a third of the way down") {
  World world({.balls = {{.x = 640, .y = 150, .r = 10, .vx = 0.01}}, .arcs = {{640, 360, 200}}});
  double last_touch = 0;
  for (int frame = 0; frame < 380 && off_centre(world.ball(0)) < 210 + 1e-6; ++frame) {
    last_touch = world.ball(0).y;
    world.step();
  }
  CHECK(last_touch == Near{360 - 210 * 2.0 / 3 - 2, 2});  // it falls 2.8 px in a frame there
  CHECK(world.measures().dissipated == Near{0, 1e-6});
}

TEST_CASE("a ball loops the loop only if its speed squared is over 5 g R") {
  for (const double share : {0.97, 1.03}) {
    World world({.settings = {.bounce = 0},
                 .balls = {{.x = 640, .y = 560, .r = 10, .vx = std::sqrt(share * 5 * 0.1 * 200)}},
                 .arcs = {{640, 360, 210}}});
    double nearest = 200;
    for (int frame = 0; frame < 200; ++frame) {
      world.step();
      nearest = std::min(nearest, off_centre(world.ball(0)));
    }
    CHECK((nearest > 200 - 1e-6) == (share > 1));
  }
}

TEST_CASE("a ball runs from a ramp on to an arc and off it again with no loss at bounce 0") {
  // A floor, a quarter pipe and a wall. At 8 px/frame it rises 320 px, and comes back the same way.
  for (const double start : {100.0, 100.37, 101.9}) {
    const World world = after(300, {.settings = {.bounce = 0},
                                    .balls = {{.x = start + 300, .y = 590, .r = 10, .vx = 8}},
                                    .segments = {{{0, 600}, {700, 600}}, {{850, 450}, {850, 0}}},
                                    .arcs = {{700, 450, 150, 0, 90}}});
    CHECK(world.ball(0).vx == Near{-8, 0.002});
    CHECK(world.ball(0).y == Near{590, 1e-6});
  }
}

TEST_CASE("a disc that rolls in a bowl swings more slowly by the root of 3/2") {
  const double period = 2 * std::numbers::pi * std::sqrt(1.5 * 290 / 0.1);
  const World world =
      after(static_cast<int>(std::round(3 * period)),
            {.settings = {.bounce = 0, .friction = 0.5},
             .balls = {{.x = 640 + 290 * std::sin(0.05), .y = 360 + 290 * std::cos(0.05), .r = 10}},
             .arcs = {{640, 360, 300, 0, 180}}});
  CHECK(world.ball(0).x == Near{640 + 290 * std::sin(0.05), 0.02});
}

TEST_CASE("a turning paddle gives a ball twice the speed of the spot that hits it") {
  const World world = after(
      3, {.settings = elastic_space,
          .balls = {{.x = 840, .y = 370.001, .r = 10}},
          .segments = {
              {.from = {640, 360}, .to = {940, 360}, .spin = 0.01, .pivot = Vec2{640, 360}}}});
  CHECK(world.ball(0).vy == Near{4, 1e-3});
  CHECK(world.measures().work == Near{8, 1e-2});
  CHECK(world.parts().segments[0].to.y == Near{360 + 300 * std::sin(0.03)});
}

TEST_CASE("a bead on a smooth turning rod runs out as cosh") {
  const World world = after(
      100, {.settings = {.gravity = 0, .bounce = 0},
            .balls = {{.x = 690, .y = 362, .r = 2, .vx = -0.04, .vy = 1}},
            .segments = {
                {.from = {640, 360}, .to = {990, 360}, .spin = 0.02, .pivot = Vec2{640, 360}}}});
  CHECK(off_centre(world.ball(0)) == Near{std::hypot(50 * std::cosh(2), 2), 0.01});
  CHECK(world.measures().error == Near{0, 1e-4 * world.measures().energy});
}

TEST_CASE("a shaker throws a ball only if it accelerates faster than gravity") {
  for (const double share : {0.95, 1.3}) {
    const double rate = 2 * std::numbers::pi / 60;
    const double speed = share * 0.1 / rate;
    World world({.settings = {.bounce = 0},
                 .balls = {{.x = 640, .y = 490, .r = 10, .vy = speed}},
                 .segments = {{.from = {500, 500}, .to = {800, 500}, .vy = speed, .period = 60}}});
    double highest = 0;
    for (int frame = 1; frame <= 180; ++frame) {
      world.step();
      const double floor = world.parts().segments[0].from.y;
      REQUIRE(floor == Near{500 + speed / rate * std::sin(rate * frame)});
      highest = std::max(highest, floor - 10 - world.ball(0).y);
    }
    CHECK((highest > 1e-6) == (share > 1));
    CHECK(world.measures().error == Near{0, 2e-3});
  }
}

TEST_CASE("a belt leaves a disc rolling at a third of its speed") {
  for (const bool moves : {false, true}) {
    const World world = after(100, {.settings = {.friction = 0.5},
                                    .balls = {{.x = 640, .y = 480, .r = 20}},
                                    .segments = {{.from = {-500, 500},
                                                  .to = {1200, 500},
                                                  .vx = moves ? 3.0 : 0,
                                                  .belt = moves ? 0 : 3.0}}});
    CHECK(world.ball(0).vx == Near{1});
    CHECK(world.ball(0).spin == Near{-0.1});
    CHECK(world.measures().work == Near{3});
    CHECK(world.measures().dissipated == Near{1.5});
  }
}

TEST_CASE("a ball ends up rolling at the bottom of a turning drum") {
  const World world = after(3000, {.settings = {.friction = 0.5, .drag = 0.02},
                                   .balls = {{.x = 640, .y = 640, .r = 20}},
                                   .arcs = {{.x = 640, .y = 360, .r = 300, .spin = 0.01}}});
  CHECK(world.ball(0).x == Near{640, 1e-3});
  CHECK(world.ball(0).spin == Near{0.01 * 300 / 20, 1e-6});
  CHECK(world.parts().arcs[0].start == Near{std::fmod(30 * 180 / std::numbers::pi, 360), 1e-6});
}

TEST_CASE("no ball gets out of a moving pen at any speed under either rule") {
  for (const Rule rule : {Rule::accurate, Rule::classic}) {
    for (const double speed : {3, 300, 10'000}) {
      for (const bool round : {false, true}) {
        INFO(speed, round ? " round" : " square", rule == Rule::classic ? " classic" : "");
        Scene scene{.settings = {.bounce = 0.9, .friction = 0.1, .rule = rule},
                    .fills = {{.count = 8,
                               .from = {600, 320},
                               .to = Vec2{680, 400},
                               .r = 0.5,
                               .r_max = 9,
                               .spread = speed}}};
        const double swing = std::min(speed, 100.0);
        if (round)
          scene.arcs = {{.x = 640,
                         .y = 360,
                         .r = 140,
                         .vx = swing,
                         .spin = 0.3,
                         .pivot = Vec2{650, 360},
                         .period = 7}};
        for (Vec2 corner{200, 0}; !round && scene.segments.size() < 4;
             corner = perpendicular(corner)) {
          scene.segments.push_back({.from = Vec2{640, 360} + corner,
                                    .to = Vec2{640, 360} + perpendicular(corner),
                                    .vx = swing,
                                    .spin = 0.3,
                                    .pivot = Vec2{640, 360},
                                    .period = 7});
        }
        const World world = after(70, scene);  // the pen is back where it began
        CHECK(world.balls().size() == 8);
        for (const Ball& ball : world.balls())
          CHECK((round ? off_centre(ball) < 140
                       : std::abs(ball.x - 640) + std::abs(ball.y - 360) < 200));
      }
    }
  }
}

TEST_CASE("a very fast wall does not jump a ball") {
  const World world = after(1, {.settings = {.width = 1e6, .gravity = 0, .bounce = 1},
                                .balls = {{.x = 5000.5, .y = 300, .r = 0.5}},
                                .segments = {{.from = {0, 0}, .to = {0, 720}, .vx = 1e5}}});
  CHECK(world.ball(0).x == Near{5000.5 + 0.95 * 2e5, 1e-6});
}

TEST_CASE("walls of any speed and length reach the balls that they are far from at first") {
  // Each comes from far off, and hits its own resting ball, which leaves at twice its speed.
  Scene scene{.settings = {.width = 1e6, .gravity = 0, .bounce = 1},
              .segments = {{{0, 715}, {900'000, 715}}}};
  for (int i = 0; i < 20; ++i) {
    const double speed = i < 10 ? 2 + 0.1 * i : 3.0 * (i - 8) * (i - 8);
    const double y = 20 + 30 * i;
    const double x = 9000 - 5 - (5.3 + 0.37 * i) * speed;
    scene.balls.push_back({.x = 9000, .y = y, .r = 5});
    scene.segments.push_back({.from = {x, y - 4}, .to = {x, y + 4}, .vx = speed});
  }
  const World world = after(15, scene);
  for (Id i = 0; i < 20; ++i)
    CHECK(world.ball(i).x == Near{9000 + 2 * scene.segments[i + 1].vx * (9.7 - 0.37 * i), 1e-5});
}

TEST_CASE("a crushed ball is removed and its energy is booked") {
  for (const double bounce : {0.0, 0.5, 1.0}) {
    const World world = after(100, {.settings = {.bounce = bounce, .friction = 0.2},
                                    .balls = {{.x = 1200, .y = 710}, {.x = 100, .y = 710}},
                                    .segments = {{.from = {1100, 0}, .to = {1100, 720}, .vx = 2}}});
    CHECK(world.balls_crushed() == 1);
    CHECK_FALSE(world.has(Kind::ball, 0));
    CHECK(world.measures().error == Near{0, 1e-6});
  }
}

TEST_CASE("a wall stops where a file could no longer hold it") {
  const World world = after(30, {.segments = {{.from = {0, 0}, .to = {0, 9}, .vx = -1e6}}});
  CHECK(world.parts().segments[0].vx == 0);
  CHECK(World(world.snapshot()).hash() == world.hash());
}

TEST_CASE("a bumper's gain is work and has a limit") {
  World world({.settings = elastic_space,
               .balls = {{.x = 200, .y = 300, .vx = 2}},
               .segments = {{.from = {100, 0}, .to = {100, 720}, .bounce = 2},
                            {.from = {300, 0}, .to = {300, 720}, .bounce = 1.5}}});
  run(world, 50);
  CHECK(world.ball(0).vx == Near{-3});
  CHECK(world.measures().work == Near{2.5});
  run(world, 1000);
  CHECK(world.measures().speed_max == Near{1000});
  CHECK(world.measures().dissipated == 0);
}

TEST_CASE("of two own materials the lower holds at a wall") {
  const auto speed_after = [](std::optional<double> balls, std::optional<double> walls) {
    return -after(20, {.settings = {.gravity = 0, .bounce = 0.5},
                       .balls = {{.x = 280, .y = 300, .vx = 1, .bounce = balls}},
                       .segments = {{.from = {300, 0}, .to = {300, 720}, .bounce = walls}}})
                .ball(0)
                .vx;
  };
  CHECK(speed_after({}, {}) == 0.5);
  CHECK(speed_after(0.75, {}) == 0.75);
  CHECK(speed_after({}, 0.875) == 0.875);
  CHECK(speed_after(0.75, 0.875) == 0.75);
  CHECK(speed_after(0.75, 0.25) == 0.25);
}

TEST_CASE("a spinning ball in a groove is slowed by the true normal forces") {
  for (const double degrees : {10.0, 45.0, 70.0}) {  // of each face from the upright
    const double angle = degrees * std::numbers::pi / 180;
    const Vec2 face{300 * std::sin(angle), -300 * std::cos(angle)};
    const World world =
        after(10, {.settings = {.friction = 0.3},
                   .balls = {{.x = 640, .y = 600 - 20 / std::sin(angle), .r = 20, .spin = 0.5}},
                   .segments = {{{640, 600}, Vec2{640, 600} + face},
                                {{640, 600}, {640 - face.x, 600 + face.y}}}});
    const double pushes = 0.1 / ((1 + 0.3 * 0.3) * std::sin(angle));
    CHECK(world.ball(0).spin == Near{0.5 - 10 * 2 * 0.3 * pushes / 20, 1e-9});
    CHECK(world.measures().error == Near{0, 1e-9});
  }
}

TEST_CASE("an elastic ball keeps its energy in any wedge") {
  Random random(1);
  for (int trial = 0; trial < 40; ++trial) {
    const double opening = random.uniform(12, 200);
    const bool on_axis = trial % 2 == 0;
    const World world = after(
        300,
        {.settings = elastic_space,
         .balls = {{.x = 100, .y = 300 + (on_axis ? 0 : random.either_way(5)), .r = 5, .vx = 5}},
         .segments = {{{0, 300 - opening}, {1200, 300}}, {{0, 300 + opening}, {1200, 300}}}});
    CHECK(world.measures().energy == Near{12.5, 1e-6});
    if (on_axis) CHECK(world.ball(0).vx == Near{-5, 1e-6});
  }
}

TEST_CASE("a ball passes a gap of exactly its width and no narrower one") {
  for (const Vec2 towards : {Vec2{0, 1}, Vec2{0.6, 0.8}, Vec2{1, 0}}) {
    for (const double half_gap : {10.0, 9.999}) {
      for (const bool one_tip : {false, true}) {
        const Vec2 side = perpendicular(towards) * half_gap;
        const Vec2 mouth = Vec2{100, 100} + towards * 100;
        if (one_tip && half_gap < 10) continue;
        const World world = after(
            100,
            {.settings = {.gravity = 0},
             .balls = {{.x = 100, .y = 100, .r = 10, .vx = 3.3 * towards.x, .vy = 3.3 * towards.y}},
             .segments = {
                 {mouth + side, mouth + side + towards * 99},
                 {mouth - side - towards * (one_tip ? 150 : 0), mouth - side + towards * 99}}});
        const double gone = dot(world.ball(0).position() - Vec2{100, 100}, towards);
        CHECK((half_gap == 10 ? gone == Near{330, 1e-3} : gone < 100));
      }
    }
  }
}

TEST_CASE("the balls that an emitter gives in one frame are spaced by their times") {
  const World world = after(4, {.emitters = {{.x = 100, .y = 100, .rate = 2.5, .r = 1, .vx = 20}}});
  REQUIRE(world.balls().size() == 10);
  for (const Ball& ball : world.balls()) {
    const double age = 4 - (ball.id + 1) / 2.5;
    CHECK(ball.x == Near{100 + 20 * age});
    CHECK(ball.y == Near{100 + 0.1 * age * age / 2});
  }
  const World walled = after(1, {.segments = {{{105, 0}, {105, 720}}},
                                 .emitters = {{.x = 100, .y = 100, .rate = 4, .r = 1, .vx = 20}}});
  for (const Ball& ball : walled.balls()) CHECK(ball.x < 105);
}

}  // namespace
}  // namespace ballpit::testing
