// Solid balls, at default settings: hits, loads, squeezes, and the cores of soft balls.
#include <numbers>

#include "tests/support/checks.hpp"
#include "tests/support/wild_scenes.hpp"

namespace ballpit::testing {
namespace {

constexpr double give = 0.05;

/// The deepest that any two balls are at the end of any of these frames.
double deepest_over(int frames, World& world) {
  double deepest = 0;
  for (int frame = 0; frame < frames; ++frame) {
    world.step();
    deepest = std::max(deepest, deepest_overlap(world.balls()));
  }
  return deepest;
}

/// Touching balls of radius 20 that end at this x.
std::vector<Ball> row_up_to(double x, int count) {
  std::vector<Ball> row;
  for (int i = count; i-- > 0;) row.push_back({.x = x - 40 * i, .y = 360, .r = 20});
  return row;
}

TEST_CASE("a head-on hit gives the speeds of mechanics at any speed and size and mass") {
  for (const double restitution : {0.0, 0.3, 1.0}) {
    for (const double speed : {0.02, 1.0, 30.0, 5000.0}) {
      for (const double mass : {0.001, 1.0, 1000.0}) {
        for (const double r : {0.8, 40.0}) {
          INFO("restitution ", restitution, ", speed ", speed, ", mass ", mass, ", r ", r);
          const World world =
              after(3, {{.width = 1e5, .gravity = 0, .restitution = restitution},
                        {{.x = 5e4 - 20 - r - 1.37 * speed, .y = 300, .r = 20, .vx = speed},
                         {.x = 5e4, .y = 300, .r = r, .mass = mass}}});
          const double together = speed / (1 + mass);
          CHECK(world.ball(0).vx == Near{together * (1 - restitution * mass), 1e-9 * speed});
          CHECK(world.ball(1).vx == Near{together * (1 + restitution), 1e-9 * speed});
          CHECK(world.measures().error == Near{0, 1e-9 * speed * speed});
        }
      }
    }
  }
}

TEST_CASE("a cut sends the struck ball along the line of centres and the other at right angles") {
  for (const double degrees : {5.0, 30.0, 60.0, 88.0}) {
    CAPTURE(degrees);
    const Vec2 line{std::cos(degrees * std::numbers::pi / 180),
                    std::sin(degrees * std::numbers::pi / 180)};
    const World world = after(
        10, {{.gravity = 0},
             {{.x = 400, .y = 300, .r = 3, .vx = 13}, {.x = 450, .y = 300 + 6 * line.y, .r = 3}}});
    CHECK(length(world.ball(1).velocity() - line * (13 * line.x)) < 1e-8);
    CHECK(dot(world.ball(0).velocity(), line) == Near{0, 1e-8});
  }
}

TEST_CASE("friction in a hit gives Coulomb's share of the impulse or ends the slip") {
  // The normal impulse is 1.5 and the rim slips at 4. An impulse J takes 6 J from that.
  for (const auto& [friction, impulse] : {std::pair(0.1, 0.15), std::pair(0.9, 4.0 / 6)}) {
    const World world = after(
        10, {{.gravity = 0, .restitution = 0.5, .friction = friction},
             {{.x = 300, .y = 300, .r = 20, .vx = 2, .spin = 0.2}, {.x = 343, .y = 300, .r = 20}}});
    CHECK(world.ball(1).vx == Near{1.5});
    CHECK(world.ball(1).vy == Near{impulse});
    CHECK(world.ball(1).spin == Near{-2 * impulse / 20});
    CHECK(world.ball(0).spin == Near{0.2 - 2 * impulse / 20});
    CHECK(world.measures().error == Near{0});
  }
}

TEST_CASE("rolling resistance in a hit evens out the spins by its share of the impulse") {
  const World world = after(
      10, {{.gravity = 0, .rolling = 0.1},
           {{.x = 300, .y = 300, .r = 20, .vx = 2, .spin = 0.2}, {.x = 343, .y = 300, .r = 20}}});
  CHECK(world.ball(1).spin == Near{0.1 * 2 * 20 / (20 * 20 / 2.0)});
  CHECK(world.ball(0).spin + world.ball(1).spin == Near{0.2});
  CHECK(world.measures().error == Near{0});
}

TEST_CASE("a touching row lets out as many balls as come in") {
  for (const Id coming : {1U, 2U}) {
    Scene scene{{.gravity = 0}, row_up_to(300, static_cast<int>(coming))};
    for (Ball& ball : scene.balls) ball.vx = 3;
    for (const Ball& ball : row_up_to(500, 4)) scene.balls.push_back(ball);
    for (const Ball& ball : after(40, scene).balls())
      CHECK(ball.vx == Near{ball.id >= 4 ? 3.0 : 0});
  }
}

TEST_CASE("a ball with no restitution takes a whole row along") {
  Scene scene{{.gravity = 0, .restitution = 0}, row_up_to(500, 7)};
  scene.balls.push_back({.x = 200, .y = 360, .r = 20, .vx = 8});
  for (const Ball& ball : after(30, scene).balls()) CHECK(ball.vx == Near{1, 0.03});
}

TEST_CASE("a light ball between a heavy one and a wall counts out the digits of pi") {
  // Galperin: at a mass ratio of 100² there are 314 hits.
  World world({{.gravity = 0, .bounce = 1},
               {{.x = 50, .y = 300}, {.x = 100, .y = 300, .vx = -1, .mass = 1e4}}});
  world.report_hits();
  run(world, 1000);
  CHECK(world.take_hits().size() == 314);
}

TEST_CASE("a hit is reported once with its time and place and speed") {
  World world(
      {{.gravity = 0, .restitution = 0.5}, {{.x = 100, .y = 300, .vx = 8}, {.x = 140, .y = 300}}});
  world.report_hits();
  run(world, 10);
  CHECK(world.take_hits() == std::vector<Hit>{{2.5, 0, Kind::ball, 1, 130, 300, 8, {-1, 0}}});
}

TEST_CASE("a range sees a ball that a hit sends through it within one step") {
  World world({.settings = {.width = 5000, .gravity = 0},
               .balls = {{.x = 100, .y = 300, .vx = 1000}, {.x = 220, .y = 300}},
               .ranges = {{.x = 350, .y = 300, .r = 20}}});
  world.step();
  const std::vector<RangeEvent> events = world.take_events();
  REQUIRE(events.size() == 2);
  CHECK(events[0].ball == 1);
  CHECK(events[0].time == Near{0.2});
  CHECK(events[1].time == Near{0.26});
}

TEST_CASE("a ball bears one that is 1000 times as heavy whether set on it or dropped") {
  for (const double r : {0.8, 20.0}) {
    for (const double drop : {0.0, 300.0}) {
      INFO("r ", r, ", drop ", drop);
      World world({{.gravity = 0.27, .bounce = 0.3, .restitution = 0.3},
                   {{.x = 600, .y = 720 - r, .r = r},
                    {.x = 600, .y = 720 - 3 * r - drop, .r = r, .mass = 1000}}});
      CHECK(deepest_over(400, world) < give);
      CHECK(world.balls_crushed() == 0);
      CHECK(world.ball(1).y == Near{720 - 3 * r, give * r});
      CHECK(world.measures().speed_max < 0.02);
    }
  }
}

TEST_CASE("each contact of a column at rest bears the weight above it") {
  Scene scene{{.restitution = 0.5}};
  for (int i = 0; i < 10; ++i) scene.balls.push_back({.x = 640, .y = 700.0 - 40 * i, .r = 20});
  const std::vector<Contact> contacts = after(600, scene).contacts();
  REQUIRE(contacts.size() == 9);
  for (const Contact& contact : contacts) CHECK(contact.force == Near{0.1 * (9 - contact.a), 1e-4});
}

TEST_CASE("a heap comes to rest and stays there with its energy accounted for") {
  for (const double friction : {0.0, 0.5}) {
    CAPTURE(friction);
    World world({.settings = {.width = 400,
                              .restitution = 0.3,
                              .friction = friction,
                              .rolling = friction / 5},
                 .fills = {{.count = 300, .r = 8, .r_max = 11, .spread = 1}}});
    const double start = world.measures().energy;
    CHECK(deepest_over(900, world) < give);
    CHECK(world.measures().speed_rms < 0.01);
    CHECK(world.measures().error == Near{0, 0.002 * start});
    const double height = world.measures().potential;
    run(world, 300);
    CHECK(world.measures().potential == Near{height, 1e-4 * height});
  }
}

TEST_CASE("a pile of 100 rows keeps its height") {
  World world({.settings = {.width = 62, .height = 1100, .restitution = 0.3},
               .fills = {{.count = 600, .layout = Layout::staggered, .r = 5, .pitch = 10.2}}});
  CHECK(deepest_over(200, world) < give);
  // Nothing packs closer than hexagons, here of balls that have used all their give.
  const double least_height = 600 * 9.75 * 9.75 * std::numbers::sqrt3 / 2 / 62;
  CHECK(world.measures().potential > 600 * 0.1 * least_height / 2);
}

TEST_CASE("an elastic gas keeps its energy and one very light ball does not shorten its steps") {
  Scene scene{.settings = {.width = 600, .height = 600, .gravity = 0, .bounce = 1},
              .fills = {{.count = 700, .r = 4, .r_max = 6, .spread = 3}}};
  const auto steps_in = [](World world) {
    const double start = world.measures().energy;
    std::int64_t steps = 0;
    for (int frame = 0; frame < 300; ++frame)
      world.step(), steps += world.parts().progress.substeps;
    CHECK(world.measures().energy == Near{start, 1e-6 * start});
    return steps;
  };
  const std::int64_t usual = steps_in(World(scene));
  scene.balls = {{.x = 300, .y = 300, .r = 3, .mass = 0.001}};
  CHECK(steps_in(World(scene)) < usual + usual / 20);
}

TEST_CASE("the hand is stopped by a row that ends at a wall and crushes nothing") {
  for (const double mass : {1.0, 1000.0}) {
    CAPTURE(mass);
    Scene scene{{.gravity = 0, .restitution = 0.3}, row_up_to(1260, 5)};
    scene.balls.push_back({.x = 600, .y = 360, .r = 20, .mass = mass});
    World world(scene);
    for (int frame = 0; frame < 100; ++frame) {
      world.apply(Hand{.x = 600.0 + 10 * frame, .y = 360, .ball = 5});
      REQUIRE(deepest_over(1, world) < give);
    }
    CHECK(world.balls_crushed() == 0);
    CHECK(world.ball(5).x == Near{1060 + 2.5, 2.5});
  }
}

TEST_CASE("a wall may squeeze a row within its give and past that crushes one ball") {
  for (const double restitution : {0.3, 1.0}) {
    CAPTURE(restitution);
    // The four contacts have 4 px of give, and the wall uses half a px in a frame.
    World world({.settings = {.gravity = 0, .restitution = restitution},
                 .balls = row_up_to(1260, 5),
                 .segments = {{.from = {1070, 0}, .to = {1070, 720}, .vx = 0.5}}});
    CHECK(deepest_over(26, world) < give);
    CHECK(world.balls_crushed() == 0);
    const double squeezing = world.measures().work;
    CHECK(world.measures().error == Near{0, 0.02 * squeezing});
    CHECK(deepest_over(10, world) < give);
    CHECK(world.balls_crushed() == 1);
    CHECK(world.measures().balls == 4);
    CHECK(world.measures().error == Near{0, 0.02 * (world.measures().work + squeezing)});
  }
}

TEST_CASE("balls that a short rod holds in each other stay so until it is removed") {
  World world(
      {.balls = {{.x = 300, .y = 300}, {.x = 312, .y = 300}}, .links = {{.ball = 0, .other = 1}}});
  run(world, 200);
  CHECK(length(world.ball(1).position() - world.ball(0).position()) == Near{12, 0.01});
  world.remove(Kind::link, 0);
  const double speed = world.measures().speed_max;
  world.step();
  CHECK(deepest_overlap(world.balls()) < give);
  CHECK(world.measures().speed_max < speed + 0.11);
  CHECK(world.balls_crushed() == 0);
}

TEST_CASE("soft balls do not pass through each other at any speed or under a load") {
  for (const double speed : {30.0, 300.0}) {
    const World world =
        after(3, {{.width = 5000, .gravity = 0, .spring = 0.05},
                  {{.x = 1000 - 1.3 * speed, .y = 300, .vx = speed}, {.x = 1020, .y = 300}}});
    CHECK(world.ball(1).vx == Near{speed, 0.01 * speed});
  }
  World world({{.spring = 0.05, .restitution = 0.3},
               {{.x = 600, .y = 700, .r = 20}, {.x = 600, .y = 660, .r = 20, .mass = 100}}});
  CHECK(deepest_over(600, world) < 1);
  CHECK(world.ball(1).y == Near{679.5, 0.5});
}

TEST_CASE("the classic rule has its own spring and no core and refuses solid balls") {
  World world({{.gravity = 0, .rule = Rule::classic},
               {{.x = 500, .y = 300, .vx = 20}, {.x = 600, .y = 300, .vx = -20}}});
  CHECK(world.settings().spring == 0.05);
  run(world, 8);
  CHECK(world.ball(0).x > world.ball(1).x);
  CHECK(refusal_of([&] { world.apply(Set{{{"spring", "solid"}}}); }) == Holds{"classic rule"});
  world.apply(Set{{{"rule", "accurate"}, {"spring", "solid"}}});
  CHECK(world.settings().spring == solid);
}

TEST_CASE("a ball that meets two others dead centre hits them alike") {
  for (const double restitution : {1.0, 0.5}) {
    const double ahead = 500 + 10 * std::sqrt(3.0);
    const World world = after(60, {.settings = {.gravity = 0, .restitution = restitution},
                                   .balls = {{.x = 400, .y = 360, .r = 10, .vx = 2},
                                             {.x = ahead, .y = 350, .r = 10},
                                             {.x = ahead, .y = 370, .r = 10}}});
    // Momentum and restitution along both lines of centres, at 30 degrees.
    const double speed = (1 + restitution) * 2 * std::sqrt(3.0) / 5;
    CHECK(world.ball(0).vx == Near{2 - std::sqrt(3.0) * speed});
    CHECK(world.ball(0).vy == Near{0});
    CHECK(world.ball(1).vy == Near{-speed / 2});
    CHECK(world.ball(2).vy == Near{speed / 2});
    CHECK(world.measures().error == Near{0});
  }
}

TEST_CASE("a light ball between two heavy ones that meet it at once stays still") {
  for (const double mass : {10.0, 1000.0}) {
    const World world =
        after(20, {.settings = {.gravity = 0, .restitution = 0.9},
                   .balls = {{.x = 450, .y = 360, .r = 10, .vx = 2, .mass = mass},
                             {.x = 500, .y = 360, .r = 10},
                             {.x = 550, .y = 360, .r = 10, .vx = -2, .mass = mass}}});
    CHECK(world.ball(0).vx == Near{-1.8, 1e-6});
    CHECK(world.ball(1).vx == Near{0, 1e-6});
    CHECK(world.ball(2).vx == Near{1.8, 1e-6});
  }
}

TEST_CASE("a perfect rack breaks symmetrically") {
  Scene scene{.settings = {.gravity = 0, .restitution = 0.95},
              .balls = {{.x = 300, .y = 360, .r = 10, .vx = 20}}};
  for (int row = 0; row < 5; ++row) {
    for (int i = 0; i <= row; ++i)
      scene.balls.push_back(
          {.x = 500 + row * 10 * std::sqrt(3.0), .y = 360.0 + 20 * i - 10 * row, .r = 10});
  }
  const std::vector<Ball> balls = after(20, scene).balls();
  for (Id row = 0, first = 1; row < 5; first += ++row) {
    for (Id i = 0; i <= row; ++i) {
      CHECK(balls[first + i].vx == Near{balls[first + row - i].vx, 1e-6});
      CHECK(balls[first + i].vy == Near{-balls[first + row - i].vy, 1e-6});
    }
  }
  CHECK(balls.back().vx > 1);
}

TEST_CASE("wild scenes keep the bound on overlap and the ledger") {
  for (const std::uint64_t seed : seeds(80)) {
    CAPTURE(seed);
    Random random(seed);
    Scene scene = wild_scene(random);
    const bool soft = seed % 4 == 3;
    if (soft) scene.settings.spring = 0.05;
    World world(scene);
    const double start = world.measures().energy;
    for (int frame = 0; frame < 300; ++frame) {
      REQUIRE(deepest_over(1, world) < (soft ? 1 : give));
      REQUIRE(world.measures().error == Near{0, (soft ? 0.02 : 0.002) * start});
    }
    CHECK(world.balls_crushed() == 0);
  }
}

TEST_CASE("wild scenes give the same bits in the plain step and after saving") {
  for (const std::uint64_t seed : seeds(24, 100)) {
    CAPTURE(seed);
    Random random(seed);
    Scene scene = wild_scene(random);
    if (seed % 4 == 3) scene.settings.spring = 0.05;
    World fast(scene);
    World plain(scene);
    plain.set_method(Method::plain);
    for (int frame = 0; frame < 120; ++frame) {
      World resumed(fast.snapshot());
      for (World* each : {&fast, &plain, &resumed}) each->step();
      REQUIRE(plain.hash() == fast.hash());
      REQUIRE(resumed.hash() == fast.hash());
    }
  }
}

TEST_CASE("a step in which most of many balls are hit shortens the next ones and no bit differs") {
  // Rows of pairs, each of which closes a gap of its own within the first frame and a half.
  Scene scene{.settings = {.width = 1200, .height = 800, .gravity = 0}};
  for (int pair = 0; pair < 1200; ++pair) {
    const double x = 10 + 29 * (pair % 40);
    const double y = 20 + 25 * std::floor(pair / 40.0);
    scene.balls.push_back({.x = x, .y = y, .r = 2, .vx = 1});
    scene.balls.push_back({.x = x + 4.1 + pair / 1500.0, .y = y, .r = 2, .vx = -1});
  }
  World fast(scene);
  World plain(scene);
  plain.set_method(Method::plain);
  fast.step(), plain.step();
  CHECK(fast.parts().progress.substeps > 2);
  CHECK(plain.hash() == fast.hash());
  for (const Ball& ball : fast.balls()) CHECK(ball.vx == Near{ball.id % 2 == 0 ? -1.0 : 1.0, 1e-9});
  run(fast, 2);
  CHECK(fast.parts().progress.substeps == 2);
}

TEST_CASE("a soft heap that is pressed to its cores gives the same bits in the plain step") {
  const Scene scene{.settings = {.width = 40, .gravity = 0.5, .spring = 0.6, .restitution = 0.5},
                    .fills = {{.count = 90, .r = 5, .r_max = 6, .spread = 2}}};
  World fast(scene);
  World plain(scene);
  plain.set_method(Method::plain);
  CHECK(deepest_over(80, fast) > 0.8);
  run(plain, 80);
  CHECK(plain.hash() == fast.hash());
}

}  // namespace
}  // namespace ballpit::testing
