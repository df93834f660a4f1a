// The warning that a steady load is too much for the spring.
#include "tests/support/checks.hpp"
#include "tests/support/scenes.hpp"

namespace ballpit::testing {
namespace {

double deepest_overlap(World& world, int frames) {
  double deepest = 0;
  for (int frame = 0; frame < frames; ++frame) {
    world.step();
    deepest = std::max(deepest, world.measures().overlap_max);
  }
  return deepest;
}

void check_warns_and_then_holds(Scene scene) {
  World soft(scene);
  CHECK(deepest_overlap(soft, 300) > 0.75);
  const double named = soft.spring_that_would_hold().value_or(0);
  REQUIRE(named > scene.settings.spring);
  scene.settings.spring = named;
  World stiff(scene);
  CHECK(deepest_overlap(stiff, 300) < 0.5);
  CHECK_FALSE(stiff.spring_that_would_hold());
}

Scene heavy_on_light(double mass, double r, double restitution) {
  return {{.restitution = restitution},
          {{.x = 640, .y = 720 - r, .r = r}, {.x = 640, .y = 720 - 3 * r, .r = r, .mass = mass}}};
}

TEST_CASE("crush: a heavy ball on a light one is reported with a spring that holds") {
  for (const double r : {5.0, 20.0}) {
    for (const double mass : {25.0, 1000.0}) {
      for (const double restitution : {1.0, 0.2}) {
        INFO("r ", r, ", mass ", mass, ", restitution ", restitution);
        check_warns_and_then_holds(heavy_on_light(mass, r, restitution));
      }
    }
  }
}

TEST_CASE("crush: so is a tall column and a deep pile") {
  Scene column{{.restitution = 0.3}};
  for (int i = 0; i < 30; ++i) column.balls.push_back({.x = 640, .y = 710.0 - 20 * i});
  check_warns_and_then_holds(column);
  check_warns_and_then_holds(
      {.settings = {.width = 100, .spring = 0.02, .restitution = 0.3, .contact_steps = 8},
       .fills = {{.count = 200, .layout = Layout::grid, .r = 5, .pitch = 11, .jitter = 0.4}}});
}

TEST_CASE("crush: so is a link that draws two balls through each other") {
  check_warns_and_then_holds(
      {.settings = {.gravity = 0, .drag = 0.5},
       .balls = {{.x = 300, .y = 300, .pinned = true}, {.x = 320, .y = 300}},
       .links = {{.ball = 1, .anchor = Vec2{100, 300}, .length = 0, .spring = 0.006}}});
}

TEST_CASE("crush: a load that the spring can bear is not") {
  // Put on at once, a weight of 0.6 drives the spring 24 px deep, of 40.
  World world(heavy_on_light(6, 20, 1));
  CHECK(deepest_overlap(world, 600) == Near{0.6, 0.01});
  CHECK_FALSE(world.spring_that_would_hold());
}

TEST_CASE("crush: nor are balls that were placed on each other") {
  CHECK_FALSE(after(40, {.balls = {{.x = 300, .y = 100, .r = 20, .mass = 100},
                                   {.x = 300, .y = 102, .r = 20}}})
                  .spring_that_would_hold());
  CHECK_FALSE(after(3600, classic_scene()).spring_that_would_hold());
}

}  // namespace
}  // namespace ballpit::testing
