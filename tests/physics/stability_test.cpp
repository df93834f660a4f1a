// Settings at their extremes must not blow up.
#include "tests/support/checks.hpp"
#include "tests/support/scenes.hpp"

namespace ballpit::testing {
namespace {

bool all_inside(const World& world) {
  const Settings box = world.settings();
  return std::ranges::all_of(world.balls(), [&](const Ball& ball) {
    return ball.x >= ball.r && ball.x <= box.width - ball.r && ball.y >= ball.r &&
           ball.y <= box.height - ball.r;
  });
}

TEST_CASE("no slider position blows up in a crowded 550x400 box") {
  for (const double spring : {0.001, 0.05, 0.06, 0.24, 0.5, 0.7, 3.0, 20.0}) {
    for (const double bounce : {0.0, 0.5, 1.0}) {
      for (const double gravity : {-1.0, 0.0, 1.0}) {
        Scene scene = classic_scene();
        scene.settings = {550, 400, gravity, spring, bounce, 1, 0, 0, 0, Rule::classic, 9};
        World world(scene);
        // All that it has, and all that it could gain by falling.
        const double available =
            world.measures().kinetic + world.measures().elastic + 50 * std::abs(gravity) * 400;
        run(world, 1200);
        INFO("spring ", spring, ", bounce ", bounce, ", gravity ", gravity);
        CHECK(world.measures().kinetic < 1.2 * available);
        CHECK(all_inside(world));
      }
    }
  }
}

void check_calm(const Scene& scene, int frames) {
  World world(scene);
  const double start = world.measures().energy;
  run(world, frames);
  CHECK(all_inside(world));
  CHECK(world.measures().energy < 1.2 * start);
}

TEST_CASE("one large light ball among hundreds of small ones is stable") {
  for (const double restitution : {1.0, 0.3}) {
    Scene scene{{.gravity = 0,
                 .spring = 1,
                 .restitution = restitution,
                 .friction = 1 - restitution,
                 .contact_steps = 4},
                {{.x = 640, .y = 360, .r = 300, .vx = 0.5}}};
    for (int i = 0; i < 400; ++i) {
      const double angle = i * 6.283185307 / 400;
      scene.balls.push_back({.x = 640 + 301 * std::cos(angle),
                             .y = 360 + 301 * std::sin(angle),
                             .r = 2,
                             .mass = 100,
                             .pinned = i % 2 == 0});
    }
    check_calm(scene, 100);
  }
}

TEST_CASE("a box with several times too many balls is stable") {
  for (const int steps : {4, 32}) {
    // The cores of so many would not fit.
    for (const auto& [rule, count] :
         {std::pair(Rule::classic, 160), std::pair(Rule::accurate, 70)}) {
      check_calm({.settings = {.width = 200,
                               .height = 200,
                               .spring = 1,
                               .restitution = 0.9,
                               .rule = rule,
                               .contact_steps = steps},
                  .fills = {{.count = count, .r = 20}}},
                 200);
    }
  }
}

TEST_CASE("a pile at the far end of the widest box settles as one at the origin does") {
  const auto settled = [](double left) {
    Scene scene{{.width = 1e6, .spring = 10, .restitution = 0.3}};
    for (int i = 0; i < 5; ++i) scene.balls.push_back({.x = left, .y = 710.0 - 20 * i});
    scene.balls.push_back({.x = left - 300, .y = 100, .vx = 1e-4, .pinned = false});
    return after(1500, scene);
  };
  const World near = settled(500);
  const World far = settled(999'900);
  CHECK(far.ball(4).y == Near{near.ball(4).y, 1e-9});
  CHECK(std::abs(far.ball(4).vy) < 1e-6);
  CHECK(far.ball(5).x == Near{999'600.15, 1e-4});
}

}  // namespace
}  // namespace ballpit::testing
