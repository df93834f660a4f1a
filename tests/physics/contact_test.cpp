// Contacts between balls: the materials, and that the grid finds them all.
#include "ballpit/support/random.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/reference.hpp"

namespace ballpit::testing {
namespace {

TEST_CASE("restitution is within 0.02 at any mass ratio and moment of touch") {
  for (const double restitution : {0.1, 0.2, 0.35, 0.5, 0.7, 0.9, 1.0}) {
    for (const double mass : {0.01, 1.0, 9.0, 1e6}) {
      for (const double gap : {1.0, 1.013, 1.037, 1.071}) {
        const World world = after(60, {{.gravity = 0, .spring = 2, .restitution = restitution},
                                       {{.x = 600, .y = 300, .r = 20, .vx = 2},
                                        {.x = 640 + gap, .y = 300, .r = 20, .mass = mass}}});
        CAPTURE(mass);
        CHECK((world.ball(1).vx - world.ball(0).vx) / 2 == Near{restitution, 0.02});
        CHECK(world.measures().momentum_x == Near{2});
      }
    }
  }
}

TEST_CASE("overlapping balls that are parting are not pulled back") {
  const World world = after(
      20, {{.gravity = 0, .spring = 0.05, .restitution = 0.5},
           {{.x = 300, .y = 300, .r = 20, .vx = -1}, {.x = 336, .y = 300, .r = 20, .vx = 1}}});
  CHECK(world.ball(0).vx <= -1);
  CHECK(world.ball(1).vx >= 1);
  CHECK(world.measures().contacts == 0);
}

TEST_CASE("a column rests with each spring squeezed by the weight above it") {
  Scene scene{{.spring = 5, .restitution = 0.5}};
  for (int i = 0; i < 10; ++i) scene.balls.push_back({.x = 640, .y = 700.0 - 40 * i, .r = 20});
  const World world = after(3600, scene);
  CHECK(world.ball(9).y == Near{340 + (1 + 9) * 9 / 2.0 * 0.1 / 5, 1e-4});
  CHECK(world.measures().speed_max < 1e-4);
  CHECK(world.measures().overlap_max == Near{9 * 0.1 / 5 / 40, 1e-5});
  CHECK(world.measures().overlap_mean == Near{5 * 0.1 / 5 / 40, 1e-5});
}

TEST_CASE("a pinned ball is an immovable one") {
  const World world =
      after(40, {{.gravity = 0, .spring = 2, .restitution = 0.6},
                 {{.x = 300, .y = 300, .vx = 2}, {.x = 340, .y = 300, .pinned = true}}});
  CHECK(world.ball(0).vx == Near{-1.2, 0.04});
  CHECK(world.ball(1).position() == Vec2{340, 300});
  CHECK(after(40, {.balls = {{.x = 340, .y = 300, .pinned = true}}}).ball(0).y == 300);
}

TEST_CASE("friction between sliding balls gives Coulomb's share of the impulse") {
  // The normal impulse is 1, and the rim is too fast for the slip to end.
  const World world = after(
      10, {{.gravity = 0, .spring = 20, .friction = 0.1},
           {{.x = 300, .y = 300, .r = 20, .vx = 1, .spin = 0.2}, {.x = 342, .y = 300, .r = 20}}});
  CHECK(world.ball(1).vy == Near{0.1, 0.003});
  CHECK(world.ball(1).spin == Near{-2 * 0.1 / 20, 0.0003});
  CHECK(world.ball(0).spin == Near{0.2 - 2 * 0.1 / 20, 0.0003});
}

TEST_CASE("friction keeps angular momentum") {
  const auto turning = [](const World& world) {
    double total = 0;
    for (const Ball& ball : world.balls()) {
      total += ball.mass * ((ball.x - 5000) * ball.vy - (ball.y - 5000) * ball.vx +
                            ball.r * ball.r * ball.spin / 2);
    }
    return total;
  };
  World world({.settings = {.width = 1e4,
                            .height = 1e4,
                            .gravity = 0,
                            .spring = 2,
                            .restitution = 0.7,
                            .friction = 0.5},
               .fills = {{.count = 100,
                          .from = {4850, 4850},
                          .to = Vec2{5150, 5150},
                          .r = 6,
                          .r_max = 14,
                          .spread = 2,
                          .density = 0.01}}});
  const double before = turning(world);
  run(world, 100);
  CHECK(turning(world) == Near{before, 1e-4});
}

TEST_CASE("a fill's density gives each ball the mass of its area") {
  const World world({.fills = {{.count = 1, .r = 10, .density = 0.02}}});
  CHECK(world.ball(0).mass == Near{6.283185307});
}

bool contacts_are_the_references(const World& world) {
  return std::ranges::equal(world.contacts(), all_pairs_contacts(world.balls()),
                            [](const Contact& a, const Contact& b) {
                              return a.a == b.a && a.b == b.b && a.overlap == Near{b.overlap};
                            });
}

TEST_CASE("the contacts are the reference's at radius ratios up to 1000") {
  for (const std::uint64_t seed : seeds(24)) {
    CAPTURE(seed);
    Random random(seed);
    const double ratio = std::pow(10, seed % 4);
    const Vec2 box = seed % 3 == 0 ? Vec2{1e6, 1e6} : Vec2{random.uniform(700, 9000), 700};
    const Vec2 corner = box - Vec2{700, 700};
    World world(
        {.settings = {.width = box.x,
                      .height = box.y,
                      .spring = 0.01,
                      .rule = Rule::classic,
                      .contact_steps = 4,
                      .seed = seed},
         .fills = {
             {.count = seed % 5 == 0 ? 2400 : 500,
              .from = corner + Vec2{500, 500},
              .r = 0.3,
              .r_max = 3,
              .spread = 2},
             {.count = 30, .from = corner, .r = 0.3, .r_max = 0.3 * ratio, .spread = 4, .mass = 50},
             {.count = 2, .from = corner, .r = 0.3 * ratio, .mass = 900},
             {.count = 60, .r = 1, .spread = 30}}});
    for (int frame = 0; frame < 12; ++frame) {
      REQUIRE(contacts_are_the_references(world));
      world.step();
    }
  }
}

TEST_CASE("there is no cap on the balls in one place") {
  const World world({.settings = {.rule = Rule::classic},
                     .fills = {{.count = 700, .from = {300, 300}, .to = Vec2{300, 300}}}});
  CHECK(world.measures().contacts == 700 * 699 / 2);
}

}  // namespace
}  // namespace ballpit::testing
