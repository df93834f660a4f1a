// Overlap that nobody compressed is eased apart, and gives no energy.
#include <span>

#include "tests/support/checks.hpp"
#include "tests/support/wild_scenes.hpp"

namespace ballpit::testing {
namespace {

constexpr Settings weightless{.gravity = 0};

void check_apart_and_still(World& world) {
  run(world, 10);
  CHECK(deepest_overlap(world.balls()) < 1e-8);
  CHECK(world.measures().speed_max < 1e-6);
  CHECK(world.measures().work == Near{0});
  CHECK(world.measures().error == Near{0});
}

TEST_CASE("balls that start in each other part at the speeds that they had") {
  for (const double apart : {0.0, 10.0, 58.0, 58.501, 59.9}) {
    CAPTURE(apart);
    World world(
        {weightless, {{.x = 600, .y = 300, .r = 30}, {.x = 600 + apart, .y = 300, .r = 30}}});
    CHECK(world.measures().energy == 0);
    check_apart_and_still(world);
    CHECK(length(world.ball(1).position() - world.ball(0).position()) < 64);
  }
  const World moving =
      after(1, {weightless, {{.x = 600, .y = 300, .vy = 2}, {.x = 605, .y = 300, .vy = -3}}});
  CHECK(moving.ball(0).velocity() == Vec2{0, 2});
  CHECK(moving.ball(1).velocity() == Vec2{0, -3});
}

TEST_CASE("fills start apart and inside the box under any spring") {
  for (const double spring : {solid, 0.05}) {
    for (const Fill& fill :
         {Fill{.count = 340}, Fill{.count = 100, .layout = Layout::staggered, .pitch = 22},
          Fill{.count = 200, .from = {200, 200}, .to = Vec2{200, 200}, .r = 2, .r_max = 12}}) {
      World world({.settings = {.width = 400, .height = 400, .gravity = 0, .spring = spring},
                   .balls = {{.x = 150, .y = 150, .r = 30}},
                   .fills = {fill}});
      CHECK(deepest_overlap(world.balls()) < 1e-8);
      CHECK(world.ball(0).position() == Vec2{150, 150});
      for (const Ball& ball : world.balls())
        CHECK(std::min({ball.x, ball.y, 400 - ball.x, 400 - ball.y}) >= ball.r - 1e-9);
      check_apart_and_still(world);
    }
  }
}

TEST_CASE("a fill's ball gets out from behind a listed one in a corner") {
  const World world({.balls = {{.x = 30, .y = 690, .r = 20}},
                     .fills = {{.count = 1, .from = {20, 700}, .to = Vec2{20, 700}, .r = 20}}});
  CHECK(deepest_overlap(world.balls()) < 1e-8);
  CHECK(world.ball(0).position() == Vec2{30, 690});
}

TEST_CASE("a fill's balls stay where they are when one is left out or listed in its place") {
  Scene scene{.fills = {{.count = 900}}};
  const std::vector<Ball> all = World(scene).balls();
  scene.fills[0].omit = "0 1";
  scene.balls = {all[1]};
  const std::vector<Ball> rest = World(scene).balls();
  CHECK(std::ranges::equal(rest, std::span(all).subspan(1), {}, &Ball::position, &Ball::position));
}

TEST_CASE("balls that a removed rod held within their give are not fired") {
  World world = after(2, {.settings = weightless,
                          .balls = {{.x = 300, .y = 300}, {.x = 319.505, .y = 300}},
                          .links = {{.ball = 0, .other = 1}}});
  world.remove(Kind::link, 0);
  check_apart_and_still(world);
}

TEST_CASE("easing takes no ball through a wall") {
  const World world({.fills = {{.count = 60, .from = {595, 295}, .to = Vec2{605, 305}}},
                     .arcs = {{.x = 600, .y = 300, .r = 100}}});
  for (const Ball& ball : world.balls()) CHECK(length(ball.position() - Vec2{600, 300}) < 90.001);
}

TEST_CASE("an emitter that drips on its last ball fires nothing") {
  for (const double spring : {solid, 5.0}) {
    World world({.settings = {.gravity = 0, .spring = spring},
                 .emitters = {{.x = 600, .y = 300, .rate = 0.5, .limit = 30}}});
    for (int frame = 0; frame < 60; ++frame) {
      world.step();
      REQUIRE(deepest_overlap(world.balls()) < 1e-8);
    }
    CHECK(world.measures().balls == 30);
    check_apart_and_still(world);
  }
}

TEST_CASE("a duplicate and a grown ball and a shrunk box and a firmer spring fire nothing") {
  Scene row{weightless};
  for (int i = 0; i < 10; ++i) row.balls.push_back({.x = 10.0 + 20 * i, .y = 710});
  World world = after(1, row);
  SUBCASE("a duplicate gives way") {
    world.add(Ball{.x = 110, .y = 705});
    check_apart_and_still(world);
    CHECK(world.ball(5).position() == Vec2{110, 710});
  }
  SUBCASE("a ball grows a little in each frame") {
    for (int frame = 1; frame < 50; ++frame) {
      world.apply(Change{Kind::ball, 4, {{"r", 10 + 0.2 * frame}}});
      world.step();
    }
    check_apart_and_still(world);
  }
  SUBCASE("the row has to buckle") {
    world.apply(Set{{{"width", 120}}});
    check_apart_and_still(world);
  }
  SUBCASE("soft balls are made solid") {
    world = World({{.gravity = 0, .spring = 1}, {{.x = 100, .y = 100}, {.x = 119.51, .y = 100}}});
    world.apply(Set{{{"spring", solid}}});
    run(world, 10);
    CHECK(world.measures().speed_max == 0);
    CHECK(world.measures().error == Near{0});
  }
}

TEST_CASE("a ball put into a heap leaves the pressure in the rest of it") {
  World world = after(600, {.settings = {.restitution = 0.3}, .fills = {{.count = 300}}});
  const Measures before = world.measures();
  const Ball top = std::ranges::min(world.balls(), {}, &Ball::y);
  world.add(Ball{.x = top.x, .y = top.y - 15});
  world.step();
  CHECK(world.measures().contacts > before.contacts * 9 / 10);

  world.add(Ball{.x = 100, .y = 700});
  World resumed(world.snapshot());
  world.step();
  resumed.step();
  CHECK(resumed.hash() == world.hash());
  CHECK(deepest_overlap(world.balls()) < 0.05);
  CHECK(world.measures().speed_max < 0.5);
}

TEST_CASE("soft balls that have no room to lie apart are left squeezed as far as their cores") {
  Scene scene{.settings = {.width = 200, .height = 200, .spring = 1}, .fills = {{.count = 200}}};
  CHECK(deepest_overlap(after(20, scene).balls()) < 1);
  scene.fills[0].count = 600;
  CHECK(refusal_of([&] { World{scene}; }) == Holds{"no room"});
}

TEST_CASE("an overfull box is refused and a running world is left as it was") {
  for (const int count : {120, 200}) {  // 94% of the area is past any packing too
    const Scene scene{.settings = {.width = 200, .height = 200}, .fills = {{.count = count}}};
    CHECK(refusal_of([&] { World{scene}; }) == Holds{"no room"});
  }
  World world = after(5, {.settings = {.width = 400, .height = 200}, .fills = {{.count = 125}}});
  world.apply(Set{{{"width", 200}}});
  const std::uint64_t before = world.hash();
  CHECK(refusal_of([&] { world.step(); }) == Holds{"no room"});
  CHECK(world.hash() == before);
  world.apply(Set{{{"width", 400}}});
  CHECK(deepest_overlap(after(1, world.snapshot()).balls()) < 0.05);
}

}  // namespace
}  // namespace ballpit::testing
