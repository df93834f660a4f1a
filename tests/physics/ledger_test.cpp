// The energy ledger.
#include "tests/support/checks.hpp"
#include "tests/support/random_edits.hpp"

namespace ballpit::testing {
namespace {

Scene lossy_scene(int contact_steps) {
  return {
      .settings = {.spring = 0.5,
                   .restitution = 0.6,
                   .friction = 0.3,
                   .drag = 0.002,
                   .contact_steps = contact_steps},
      .fills =
          {{.count = 50, .layout = Layout::grid, .r = 20, .r_max = 40, .spread = 3, .jitter = 10}},
      .segments = {{{0, 690}, {400, 720}}}};
}

TEST_CASE("the measures of a worked example") {
  const Measures now =
      World({{.spring = 2},
             {{.x = 100, .y = 620, .r = 20, .vx = 3, .vy = 4, .mass = 2, .spin = 0.1},
              {.x = 130, .y = 620, .r = 20}}})
          .measures();
  CHECK(now.kinetic == Near{25 + 2});  // the spin has I = m r² / 2 = 400
  CHECK(now.potential == Near{3 * 0.1 * 100});
  CHECK(now.elastic == Near{2 * 10 * 10 / 2.0});
  CHECK(now.energy == Near{157});
  CHECK(now.momentum_x == 6);
  CHECK(now.momentum_y == 8);
  CHECK(now.speed_rms == Near{std::sqrt(12.5)});
  CHECK(now.speed_max == 5);
  CHECK(now.contacts == 1);
  CHECK(now.overlap_mean == Near{0.25});
}

TEST_CASE("an inelastic collision dissipates what mechanics says") {
  const Measures end = after(30, {{.gravity = 0, .spring = 2, .restitution = 0.5},
                                  {{.x = 300, .y = 300, .vx = 2}, {.x = 325, .y = 300}}})
                           .measures();
  CHECK(end.dissipated == Near{0.5 * 0.5 * 4 * (1 - 0.25), 0.02});
}

TEST_CASE("drag and a wall and sliding each dissipate what mechanics says") {
  const auto share_lost = [](const Settings& settings, Vec2 from) {
    const Ball ball{.x = from.x, .y = from.y, .vx = 4, .mass = 3};
    return after(100, {settings, {ball}}).measures().dissipated / (3 * 4 * 4 / 2.0);
  };
  CHECK(share_lost({.gravity = 0, .drag = 0.01}, {100, 300}) == Near{1 - std::exp(-2.0), 1e-4});
  CHECK(share_lost({.gravity = 0, .bounce = 0.6}, {1200, 300}) == Near{1 - 0.6 * 0.6});
  // A sliding disc ends up rolling at two thirds of its speed, whatever the friction.
  CHECK(share_lost({.friction = 0.3}, {100, 710}) == Near{1 / 3.0, 1e-3});
}

TEST_CASE("the error of a lossy run is under 1% and grows with the step") {
  const double start = World(lossy_scene(32)).measures().energy;
  const Measures fine = after(1200, lossy_scene(32)).measures();
  const Measures coarse = after(1200, lossy_scene(4)).measures();
  CHECK(fine.dissipated > 0.5 * start);
  CHECK(std::abs(fine.error) < 0.01 * start);
  CHECK(std::abs(coarse.error) > 3 * std::abs(fine.error));
}

TEST_CASE("a grip that unloads never shows less than nothing as dissipated") {
  for (int phase = 0; phase < 20; ++phase) {
    World world(
        {.settings = {.gravity = 0, .spring = 1, .friction = 3},
         .balls = {{.x = 300, .y = 300, .vy = 1.5}, {.x = 321 + 0.2 * phase, .y = 301, .vx = -4}}});
    for (int frame = 0; frame < 6; ++frame) {
      world.step();
      REQUIRE(world.measures().dissipated >= 0);
      REQUIRE(world.measures().error == Near{0, 0.01 * world.measures().energy});
    }
  }
}

TEST_CASE("an edit's change of energy is work") {
  World world({.balls = {{.x = 100, .y = 220, .mass = 2}}});
  world.apply(Set{{{"gravity", 0.3}}});
  CHECK(world.measures().work == Near{2 * 0.2 * 500});
  world.add(Ball{.x = 400, .y = 620, .vx = 4});
  CHECK(world.measures().work == Near{200 + 30 + 8});
  CHECK(world.measures().error == Near{0});
}

TEST_CASE("the ledger explains emitters and drains and the hand") {
  Scene scene = lossy_scene(32);
  scene.emitters = {{.x = 100, .y = 50, .rate = 0.05, .r = 20, .vx = 3}};
  scene.ranges = {{.x = 900, .y = 720, .r = 20, .remove = true}};
  scene.hand = {.x = 400, .y = 650, .r = 200, .push = 0.5};
  const double start = World(scene).measures().energy;
  const Measures end = after(900, scene).measures();
  CHECK(std::abs(end.work) > 0.2 * start);
  CHECK(std::abs(end.error) < 0.01 * start);
}

TEST_CASE("the ledger explains random scenes and edits that use every part") {
  for (const std::uint64_t seed : seeds(60)) {
    CAPTURE(seed);
    Random random(seed);
    Scene scene = random_scene(random);
    scene.settings.rule = Rule::accurate;
    scene.settings.contact_steps = 64;
    World world(scene);
    double most = 0;
    for (int frame = 0; frame < 150; ++frame) {
      if (random.below(8) == 0) world.apply(random_edit(random, world));
      step_making_room(world);
      const Measures now = world.measures();
      most = std::max(
          most, now.kinetic + std::abs(now.potential) + now.elastic + std::abs(now.dissipated));
    }
    CHECK(world.measures().error == Near{0, 0.02 * most});
    CHECK(world.measures().dissipated >= 0);
    CHECK(world.parts().progress.dissipated >= -1e-3 * most);
  }
}

}  // namespace
}  // namespace ballpit::testing
