// The classic rule, step by step with worked numbers, and against the all-pairs reference.
#include <set>
#include "tests/support/checks.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/scenes.hpp"

namespace ballpit::testing {
namespace {

constexpr Settings falling{.rule = Rule::classic, .contact_steps = 9};
constexpr Settings weightless{.gravity = 0, .rule = Rule::classic, .contact_steps = 9};

TEST_CASE("circles overlap only when closer than the sum of their radii") {
  CHECK(overlaps({{0, 0}, 3}, {{3, 4}, 2.001}));
  CHECK_FALSE(overlaps({{0, 0}, 3}, {{3, 4}, 2}));
  CHECK(overlaps({{1, 1}, 5}, {{1, 1}, 1}));
}

TEST_CASE("classic step 1: overlapping balls get opposite pushes") {
  // 50 apart along (0.6, 0.8) with radii of 60 in all: a push of 0.05 * 10.
  const World world =
      after(1, {weightless, {{.x = 300, .y = 300, .r = 25}, {.x = 330, .y = 340, .r = 35}}});
  CHECK(world.ball(0).vx == Near{-0.3});
  CHECK(world.ball(0).vy == Near{-0.4});
  CHECK(world.ball(1).vx == Near{0.3});
  CHECK(world.ball(1).y == Near{340.4});
}

TEST_CASE("classic step 1: balls on one spot part along x") {
  const World world =
      after(1, {weightless, {{.x = 300, .y = 300, .r = 20}, {.x = 300, .y = 300, .r = 20}}});
  CHECK(world.ball(0).x == Near{298});  // 0.05 * 40
  CHECK(world.ball(1).x == Near{302});
  CHECK(world.ball(1).vy == 0);
}

TEST_CASE("classic step 2: gravity comes before the move") {
  const World world = after(3, {falling, {{.x = 100, .y = 100, .r = 20, .vx = 2}}});
  CHECK(world.ball(0).vy == Near{0.3});
  CHECK(world.ball(0).y == Near{100 + 0.1 + 0.2 + 0.3});
  CHECK(world.ball(0).x == Near{106});
}

TEST_CASE("classic step 3: a ball past a wall is put back and turned round") {
  Settings settings = falling;
  settings.bounce = -0.5;
  const World world = after(1, {settings,
                                {{.x = 300, .y = 698, .r = 20, .vy = 4},
                                 {.x = 21, .y = 21, .r = 20, .vx = -4, .vy = -6.1},
                                 {.x = 1259, .y = 300, .r = 20, .vx = 3}}});
  CHECK(world.ball(0).y == 700);
  CHECK(world.ball(0).vy == Near{-2.05});
  CHECK(world.ball(1).position() == Vec2{20, 20});
  CHECK(world.ball(1).vx == Near{2});
  CHECK(world.ball(1).vy == Near{3});
  CHECK(world.ball(2).x == 1260);
  CHECK(world.ball(2).vx == Near{-1.5});
}

TEST_CASE("the classic fill draws whole radii from 20 to 49 and speeds within 3") {
  std::set<double> radii;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    for (const Ball& ball : World(classic_scene(seed)).balls()) {
      radii.insert(ball.r);
      REQUIRE(ball.x == Near{640, 640});
      REQUIRE(ball.y == Near{360, 360});
      REQUIRE(std::max(std::abs(ball.vx), std::abs(ball.vy)) <= 3);
    }
  }
  CHECK(radii.size() == 30);
  CHECK(*radii.begin() == 20);
  CHECK(*radii.rbegin() == 49);
}

/// The motion is chaotic, so each frame starts from the solver's own state.
void check_frames_against_reference(const Scene& scene, int frames, int substeps) {
  World world(scene);
  for (int frame = 0; frame < frames; ++frame) {
    std::vector<Ball> wanted = world.balls();
    for (int step = 0; step < substeps; ++step)
      classic_step(wanted, world.settings(), 1.0 / substeps);
    world.step();
    REQUIRE(world.measures().substeps == substeps);
    double worst = 0;
    for (const Ball& ball : world.balls()) {
      worst = std::max({worst, length(ball.position() - wanted[ball.id].position()),
                        length(ball.velocity() - wanted[ball.id].velocity())});
    }
    REQUIRE(worst < 1e-7);
  }
}

TEST_CASE("fifty balls follow the reference at one step a frame") {
  for (std::uint64_t seed = 1; seed <= 5; ++seed)
    check_frames_against_reference(classic_scene(seed), 600, 1);
}

TEST_CASE("a stiffer spring runs the same rule in shorter steps") {
  Scene scene = classic_scene();
  scene.settings.spring = 2;  // a contact lasts pi / 2 frames, and 9 / (pi / 2) rounds up to 6
  check_frames_against_reference(scene, 200, 6);
}

TEST_CASE("thousands of balls of mixed size and mass follow the reference") {
  check_frames_against_reference({.settings = falling,
                                  .fills = {{.count = 2500, .r = 3, .r_max = 8, .spread = 3},
                                            {.count = 4, .r = 70, .mass = 400}}},
                                 25, 1);
}

}  // namespace
}  // namespace ballpit::testing
