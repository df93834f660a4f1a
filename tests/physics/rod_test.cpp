// Rods and ropes, alone and against walls.
#include <array>
#include <numbers>

#include "ballpit/support/random.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/tied_scenes.hpp"

namespace ballpit::testing {
namespace {

TEST_CASE("a dumbbell bounces off the floor as one rigid body") {
  for (const double bounce : {0.0, 0.5, 1.0}) {
    // Its lower ball hits. With the rod along (0.6, -0.8), an impulse P there gives that ball
    // P (1 - 0.8² / 2) upward, so P = (1 + bounce) 4 / 0.68.
    const World world =
        after(30, {.settings = {.gravity = 0, .bounce = bounce},
                   .balls = {{.x = 600, .y = 610, .vy = 4}, {.x = 780, .y = 370, .vy = 4}},
                   .links = {{.ball = 0, .other = 1}}});
    const double impulse = (1 + bounce) * 4 / 0.68;
    const double loss = impulse * 4 * (1 - bounce) / 2;
    if (bounce > 0) CHECK(world.measures().momentum_y == Near{8 - impulse, 1e-3});
    CHECK(world.measures().dissipated == Near{loss, 0.01});
    CHECK(world.measures().error == Near{0, 0.01});
  }
}

TEST_CASE("a ladder slides down a smooth wall and leaves it at two thirds of its height") {
  World world({.settings = {.bounce = 0},
               .balls = {{.x = 10, .y = 710 - std::sqrt(300.0 * 300 - 9)}, {.x = 13, .y = 710}},
               .links = {{.ball = 0, .other = 1}}});
  double height = 0;
  for (int frame = 0; frame < 600 && world.ball(0).x < 10 + 1e-6; ++frame) {
    height = 710 - world.ball(0).y;
    world.step();
  }
  CHECK(height == Near{201, 4});
  CHECK(world.measures().error == Near{0, 0.01});
  CHECK(world.measures().dissipated == Near{0, 1e-4});
}

TEST_CASE("a chain holds a ball a thousand times heavier than its own") {
  Scene scene{.links = {{.ball = 0, .anchor = Vec2{640, 100}}}};
  for (Id i = 0; i < 5; ++i)
    scene.balls.push_back(
        {.x = 676.0 + 36 * i, .y = 148.0 + 48 * i, .r = 1, .mass = i == 4 ? 1000.0 : 1});
  for (Id i = 1; i < 5; ++i) scene.links.push_back({.ball = i - 1, .other = i});
  const World world = after(600, scene);
  CHECK(length(world.ball(4).position() - world.ball(3).position()) == Near{60, 0.01});
  CHECK(world.measures().error == Near{0, 0.01 * 1000 * 0.1 * 60});
}

TEST_CASE("a ball taut between two rods stays sound") {
  const World world = after(300, {.balls = {{.x = 600, .y = 300}},
                                  .links = {{.ball = 0, .anchor = Vec2{500, 300}},
                                            {.ball = 0, .anchor = Vec2{700, 300}}}});
  CHECK(length(world.ball(0).position() - Vec2{600, 300}) < 1);
}

TEST_CASE("a straight line of rods between two anchors does not shake itself apart") {
  for (const Id count : {3U, 10U}) {
    for (const Vec2 rod : {Vec2{20, 0}, Vec2{20, 5}}) {
      Scene scene;
      for (Id i = 0; i < count; ++i) {
        const Vec2 at = Vec2{500, 300} + rod * (i + 1.0);
        scene.balls.push_back({.x = at.x, .y = at.y, .r = 5});
        if (i > 0) scene.links.push_back({.ball = i, .other = i - 1});
      }
      scene.links.push_back({.ball = 0, .anchor = Vec2{500, 300}});
      scene.links.push_back({.ball = count - 1, .anchor = Vec2{500, 300} + rod * (count + 1.0)});
      // It has nowhere to fall. A fall of 5 px would give a speed of 1.
      CHECK(after(100, scene).measures().speed_max < 1);

      // Nor does it gain energy from a blow, with long steps and a heavy ball.
      scene.settings.contact_steps = 8;
      scene.balls[1].mass = 50;
      scene.balls[1].vy = 2;
      World world(scene);
      for (int frame = 0; frame < 100; ++frame) {
        world.step();
        CHECK(world.measures().error < 1);
      }
    }
  }
}

TEST_CASE("a rod that is made with a jerk or the wrong length books work") {
  for (const Link& link :
       {Link{.ball = 0, .other = 1}, Link{.ball = 0, .other = 1, .length = 150}}) {
    const World world = after(60, {.settings = {.gravity = 0},
                                   .balls = {{.x = 400, .y = 300, .vx = 2}, {.x = 500, .y = 300}},
                                   .links = {link}});
    CHECK(world.measures().work == Near{-1, 1e-3});
    CHECK(world.measures().dissipated == 0);
    CHECK(world.ball(1).x - world.ball(0).x == Near{link.length.value_or(100), 1e-6});
  }
}

TEST_CASE("a rope never pushes and loses only the speed along it") {
  Scene scene{.settings = {.gravity = 0},
              .balls = {{.x = 400, .y = 300, .vx = -1}},
              .links = {{.ball = 0, .anchor = Vec2{360, 330}, .length = 50, .slack = true}}};
  CHECK(after(79, scene).ball(0).x == Near{321});
  const Measures end = after(120, scene).measures();  // taut along (0.8, 0.6)
  CHECK(end.speed_max == Near{0.6, 2e-3});
  CHECK(end.dissipated == Near{0.32, 2e-3});

  scene.links[0].spring = 1;
  CHECK(after(79, scene).measures().elastic == 0);
  CHECK(after(120, scene).measures().speed_max == Near{1, 2e-3});
}

TEST_CASE("a pendulum on a rope that stays taut loses nothing") {
  const Measures end = after(600, {.balls = {{.x = 800, .y = 300}},
                                   .links = {{.ball = 0, .anchor = Vec2{640, 100}, .slack = true}}})
                           .measures();
  CHECK(end.dissipated == Near{0, 1e-4});
  CHECK(end.error == Near{0, 1e-3});
}

TEST_CASE("a double pendulum follows Lagrange's equations") {
  // Unit masses on rods of 100 px, by the Runge-Kutta method in the two angles.
  using Angles = std::array<double, 4>;  // and their rates
  const auto rates = [](const Angles& q) {
    const double apart = q[0] - q[1];
    const double first = -q[3] * q[3] * std::sin(apart) - 2 * 0.001 * std::sin(q[0]);
    const double second = q[2] * q[2] * std::sin(apart) - 0.001 * std::sin(q[1]);
    const double c = std::cos(apart);
    return Angles{q[2], q[3], (first - c * second) / (2 - c * c),
                  (2 * second - c * first) / (2 - c * c)};
  };
  const auto moved = [](Angles q, const Angles& rate, double time) {
    for (std::size_t i = 0; i < 4; ++i) q[i] += rate[i] * time;
    return q;
  };
  Angles q{std::numbers::pi / 2, std::numbers::pi / 2};
  for (int i = 0; i < 2000; ++i) {
    const Angles a = rates(q), b = rates(moved(q, a, 0.05)), c = rates(moved(q, b, 0.05));
    const Angles d = rates(moved(q, c, 0.1));
    q = moved(moved(moved(moved(q, a, 0.1 / 6), b, 0.1 / 3), c, 0.1 / 3), d, 0.1 / 6);
  }
  const World world =
      after(200, {.balls = {{.x = 700, .y = 300, .r = 2}, {.x = 800, .y = 300, .r = 2}},
                  .links = {{.ball = 0, .anchor = Vec2{600, 300}}, {.ball = 0, .other = 1}}});
  CHECK(world.ball(1).x == Near{600 + 100 * (std::sin(q[0]) + std::sin(q[1])), 0.05});
  CHECK(world.ball(1).y == Near{300 + 100 * (std::cos(q[0]) + std::cos(q[1])), 0.05});
}

TEST_CASE("Atwood's machine has its acceleration and tension as a rope and on average as a cord") {
  Scene scene{.balls = {{.x = 600, .y = 300, .mass = 3}, {.x = 680, .y = 600}},
              .links = {{.ball = 0, .other = 1, .slack = true, .over = {{600, 100}, {680, 100}}}}};
  const World rope = after(60, scene);
  CHECK(rope.ball(0).y == Near{300 + 0.05 * 60 * 60 / 2, 1e-4});
  CHECK(rope.length_of(0) == Near{780, 1e-6});
  CHECK(rope.parts().links[0].tension == Near{2 * 3 * 0.1 / 4, 1e-6});
  scene.links[0].spring = 10, scene.links[0].damping = 5;
  CHECK(after(60, scene).parts().links[0].tension == Near{0.15, 1e-4});
}

TEST_CASE("a rod's tension is its load and turns negative when it pushes") {
  // A bracket: a level strut of 80 px and a tie of 100 px hold a weight of 0.6.
  const World world = after(
      5, {.balls = {{.x = 180, .y = 300, .mass = 6}},
          .links = {{.ball = 0, .anchor = Vec2{100, 300}}, {.ball = 0, .anchor = Vec2{100, 240}}}});
  CHECK(world.parts().links[0].tension == Near{-0.8, 1e-5});
  CHECK(world.parts().links[1].tension == Near{1, 1e-5});
}

TEST_CASE("a pendulum's rod breaks where its tension passes the limit") {
  // From level, the tension is 3 m g sin(angle), so 0.15 is reached 100 px down.
  World world({.balls = {{.x = 800, .y = 100}},
               .links = {{.ball = 0, .anchor = Vec2{600, 100}, .breaks = 0.15}}});
  while (world.has(Kind::link, 0) && world.frame() < 100) world.step();
  CHECK(world.ball(0).y == Near{204, 2.5});  // the mean over a frame lags by up to one and a half
  CHECK(world.measures().error == Near{0, 1e-6});
}

TEST_CASE("a hit on a tied ball meets the mass of its whole frame") {
  for (const bool slack : {false, true}) {
    for (const double restitution : {0.0, 0.5, 1.0}) {
      // The shot drives ball 1 straight away from ball 2, which has to follow.
      const World world = after(20, {.settings = {.gravity = 0, .restitution = restitution},
                                     .balls = {{.x = 450, .y = 300, .vx = 6, .mask = 1},
                                               {.x = 500, .y = 300, .mass = 2},
                                               {.x = 300, .y = 300, .mass = 3, .layer = 2}},
                                     .links = {{.ball = 1, .other = 2, .slack = slack}}});
      CHECK(world.ball(0).vx == Near{1 - 5 * restitution, 1e-5});
      CHECK(world.ball(2).vx == Near{1 + restitution, 1e-5});
      CHECK(world.measures().error == Near{0, 1e-5});
    }
  }
}

TEST_CASE("a ballistic pendulum rises by what the shot's momentum gives it") {
  // A block of two balls on level rods swings as a whole. The shot, of the same mass as each, stops
  // dead at this restitution, and gives it half its speed.
  World world(
      {.settings = {.restitution = 0.5},
       .balls = {{.x = 600, .y = 500}, {.x = 660, .y = 500}, {.x = 579.999, .y = 500, .vx = 8}},
       .links = {{.ball = 0, .anchor = Vec2{600, 200}},
                 {.ball = 1, .anchor = Vec2{660, 200}},
                 {.ball = 0, .other = 1}}});
  double highest = 500;
  for (int frame = 0; frame < 120; ++frame)
    world.step(), highest = std::min(highest, world.ball(0).y);
  CHECK(500 - highest == Near{4 * 4 / (2 * 0.1), 0.02});
}

TEST_CASE("a pair on a rod lands once when and where it touches") {
  World world({.settings = {.bounce = 0},
               .balls = {{.x = 600, .y = 310}, {.x = 700, .y = 310}},
               .links = {{.ball = 0, .other = 1}}});
  world.report_hits();
  run(world, 120);
  const std::vector<Hit> hits = world.take_hits();
  REQUIRE(hits.size() == 2);
  for (const Hit& hit : hits) {
    CHECK(hit.time == Near{std::sqrt(8000.0), 1e-4});
    CHECK(hit.speed == Near{std::sqrt(80.0), 1e-4});
  }
  CHECK(world.ball(0).y == Near{710, 1e-6});
}

TEST_CASE("a pair on a rod takes no notice of a tip that it misses or of the joints of a floor") {
  Scene scene{.settings = {.width = 3000},
              .balls = {{.x = 100, .y = 590, .vx = 20}, {.x = 160, .y = 590, .vx = 20}},
              .segments = {{{640, 579.5}, {640, 100}}},
              .links = {{.ball = 0, .other = 1}}};
  for (double x = 0; x < 3000; x += 30) scene.segments.push_back({{x, 600}, {x + 30, 600}});
  World world(scene);
  world.report_hits();
  run(world, 100);
  CHECK(world.ball(1).vx == Near{20, 1e-3});
  CHECK(world.ball(1).y == Near{590, 1e-4});
  CHECK(world.take_hits().empty());
}

TEST_CASE("a cart on a rough slope rolls at 2/3 g sin(angle) or is held by rolling resistance") {
  Scene scene{.settings = {.friction = 0.9},
              .balls = {{.x = 152, .y = 114, .r = 20}, {.x = 232, .y = 174, .r = 20}},
              .segments = {{{100, 100}, {900, 700}}},
              .links = {{.ball = 0, .other = 1}}};
  CHECK(after(100, scene).measures().speed_max == Near{2.0 / 3 * 0.06 * 100, 1e-5});
  scene.settings.rolling = 0.9;
  CHECK(length(after(600, scene).ball(0).position() - Vec2{152, 114}) < 1e-5);
}

TEST_CASE("a wall that jams a pendulum crushes it and the ledger closes") {
  const World world = after(160, {.settings = {.bounce = 1},
                                  .balls = {{.x = 100, .y = 400, .r = 20}},
                                  .segments = {{.from = {300, 0}, .to = {300, 720}, .vx = -2}},
                                  .links = {{.ball = 0, .anchor = Vec2{100, 100}}}});
  CHECK(world.balls_crushed() == 1);
  CHECK(world.measures().work == Near{-32, 0.5});
  CHECK(world.measures().error == Near{0, 0.5});
}

TEST_CASE("rods that cannot all be their lengths give no energy and do not shake") {
  const World world = after(300, {.settings = {.gravity = 0},
                                  .balls = {{.x = 600, .y = 300}},
                                  .links = {{.ball = 0, .anchor = Vec2{500, 300}, .length = 80},
                                            {.ball = 0, .anchor = Vec2{700, 300}, .length = 80}}});
  CHECK(world.measures().kinetic < 1e-6);
  CHECK(world.measures().error == Near{0, 1e-3});
}

/// Nothing in it asks for a loss, and all starts at rest and clear of the walls.
Scene lossless_scene(Random& random, bool moving) {
  Scene scene{.settings = {.width = 600, .height = 500, .gravity = 0.15, .spring = 2, .bounce = 1}};
  for (Id i = 0; i < 8; ++i) {
    scene.balls.push_back({.x = 60.0 + 65 * i,
                           .y = random.uniform(40, 180),
                           .r = random.uniform(6, 18),
                           .mass = random.uniform(0.5, 4),
                           .pinned = random.below(12) == 0});
    const std::optional<double> spring = random.below(5) == 0 ? std::optional(0.05) : std::nullopt;
    const std::uint64_t choice = random.below(6);
    if (choice < 3 && i > 0) scene.links.push_back({.ball = i, .other = i - 1, .spring = spring});
    if (choice == 0 && i > 1) scene.links.push_back({.ball = i, .other = i - 2});
    if (choice == 3)
      scene.links.push_back(
          {.ball = i, .anchor = Vec2{random.uniform(0, 600), 250}, .spring = spring});
  }
  const auto low_point = [&] { return Vec2{random.uniform(0, 600), random.uniform(260, 500)}; };
  scene.segments = {{low_point(), low_point()}};
  scene.arcs = {{random.uniform(100, 500), 350, random.uniform(30, 130), random.uniform(0, 360),
                 random.uniform(60, 360)}};
  scene.ranges = {{.r = 40, .follow = 0}};
  if (moving)
    scene.segments.push_back(
        {.from = {250, 240}, .to = {350, 240}, .vx = 1, .spin = 0.03, .period = 200});
  return scene;
}

TEST_CASE("with no lossy setting nothing is dissipated in random scenes with rods") {
  for (const std::uint64_t seed : seeds(60)) {
    CAPTURE(seed);
    Random random(seed);
    const bool moving = seed % 3 == 0;
    World world(lossless_scene(random, moving));
    const double start = world.measures().energy;
    run(world, 400);
    const Measures end = world.measures();
    CHECK(end.dissipated == Near{0, 1e-6 * start});
    CHECK(end.error == Near{0, 0.01 * start});
    if (!moving) CHECK(end.energy == Near{start, 0.01 * start});
  }
}

TEST_CASE("a thread that snaps takes no more momentum than it could bear") {
  const Link thread{.ball = 0, .anchor = Vec2{300, 100}, .length = 100, .slack = true, .breaks = 2};
  for (const double start : {170.0, 171.0, 172.4, 200.0}) {
    const World jerked = after(20, {.settings = {.gravity = 0},
                                    .balls = {{.x = 300, .y = start, .vy = 5, .mass = 1000}},
                                    .links = {thread}});
    CHECK(jerked.parts().links.empty());
    CHECK(jerked.ball(0).vy == Near{5, 2.0 / 1000});
  }
  const World struck = after(20, {.settings = {.gravity = 0},
                                  .balls = {{.x = 300, .y = 200}, {.x = 300, .y = 150, .vy = 5}},
                                  .links = {thread}});
  CHECK(struck.parts().links.empty());
  CHECK(struck.ball(0).vy == Near{5});
  CHECK(struck.measures().error == Near{0, 1e-6});
}

TEST_CASE("a rod that cannot reach its length comes to rest as near as it can") {
  const World world =
      after(1000, {.settings = {.friction = 0.5},
                   .balls = {{.x = 300, .y = 600}},
                   .links = {{.ball = 0, .anchor = Vec2{400, 900}, .length = 100}}});
  CHECK(world.ball(0).x == Near{400, 1});
  CHECK(world.measures().speed_max < 0.01);
}

TEST_CASE("a ball stops at its pulley, and the rope stops the other") {
  for (const double mass : {2.0, 1000.0}) {
    CAPTURE(mass);
    World world(
        {.balls = {{.x = 600, .y = 400, .r = 15, .mass = mass}, {.x = 680, .y = 250, .r = 12}},
         .links = {{.ball = 0, .other = 1, .slack = true, .over = {{600, 100}, {680, 100}}}}});
    world.report_ball_forces(true);
    const double rise = 250 - 100 - 12;
    const double gravity = world.settings().gravity;
    while (world.frame() < 600) {
      world.step();
      REQUIRE(world.ball(1).y > 112 - 0.01);
    }
    CHECK(world.ball(1).y == Near{112, 0.01});
    CHECK(world.ball(0).y == Near{400 + rise, 0.01});
    CHECK(world.measures().speed_max < 1e-3);
    const double released = (mass - 1) * gravity * rise;
    CHECK(world.measures().dissipated == Near{released, 1e-4 * released});
    CHECK(std::abs(world.measures().error) < 1e-4 * released);
    CHECK(world.parts().links[0].tension == Near{mass * gravity, 1e-3 * mass * gravity});
    CHECK(world.forces_on(1).by_cause.of(Cause::normal).y ==
          Near{(mass - 1) * gravity, 1e-3 * mass * gravity});
  }
}

TEST_CASE("a rod's first jerk is in the ledger when one of its balls starts at a wall") {
  const World world = after(
      1, {.settings = {.gravity = 0},
          .balls = {{.x = 10, .y = 300, .r = 10, .vx = -2}, {.x = 200, .y = 300, .r = 10, .vx = 6}},
          .links = {{.ball = 0, .other = 1}}});
  // Both go on at their mean speed of 2, which leaves 4 of the 20.
  CHECK(world.measures().kinetic == Near{4, 1e-4});
  CHECK(world.measures().error == Near{0, 1e-4});
}

TEST_CASE("a winch that ends does not throw its ball") {
  for (const double length : {197.0, 195.3, 193.0, 199.95}) {
    CAPTURE(length);
    World world(
        {.balls = {{.x = 600, .y = 300}},
         .links = {{.ball = 0, .anchor = Vec2{600, 100}, .length = length, .slack = true}}});
    while (world.frame() < 40) {
      world.step();
      REQUIRE(world.ball(0).y > 100 + length - 0.01);
    }
    CHECK(world.ball(0).y == Near{100 + length, 0.01});
  }
}

TEST_CASE("the pulleys of a rope that has broken stop nothing") {
  const World world = after(
      1,
      {.settings = {.gravity = 0},
       .balls = {{.x = 600, .y = 400, .r = 5, .vy = 50, .mass = 10},
                 {.x = 680, .y = 120, .r = 5, .vy = -30}},
       .links = {
           {.ball = 0, .other = 1, .slack = true, .over = {{600, 100}, {680, 100}}, .breaks = 1}}});
  CHECK(world.ball(1).vy == Near{-30});
}

TEST_CASE("a rope that cannot reach over its pulleys is refused") {
  World world({.balls = {{.x = 300, .y = 400}, {.x = 500, .y = 400}}});
  const Link rope{
      .ball = 0, .other = 1, .length = 150, .slack = true, .over = {{300, 100}, {500, 100}}};
  CHECK(refusal_of([&] { world.add(rope); }) == Holds{"too short"});
}

TEST_CASE("a tied ball rides a belt on the floor, and over the joint to the next") {
  for (const bool swapped : {false, true}) {
    Scene scene{.settings = {.height = 400, .bounce = 0},
                .balls = {{.x = 100, .y = 390, .r = 10}, {.x = 140, .y = 390, .r = 10}},
                .segments = {{.from = {0, 400}, .to = {300, 400}, .friction = 1, .belt = 3},
                             {.from = {300, 400}, .to = {900, 400}, .friction = 1, .belt = 3}},
                .links = {{.ball = 0, .other = 1}}};
    if (swapped) std::swap(scene.segments[0], scene.segments[1]);
    // A disc that is dragged from rest until it rolls gets a third of the belt's speed.
    const World world = after(400, scene);
    CHECK(world.ball(0).x > 400);
    CHECK(world.ball(0).vx == Near{1, 1e-4});
    CHECK(world.ball(0).y == Near{390, 1e-4});
  }
}

TEST_CASE("random rods, ropes and pulleys keep their lengths and the laws, among hits and walls") {
  std::vector<std::uint64_t> all = seeds(36);
  all.push_back(7003);  // in which a solve runs out of rounds while a slack rope holds
  for (const std::uint64_t seed : all) {
    CAPTURE(seed);
    Random random(seed);
    const bool moving = seed % 3 == 0;
    World world(tied_scene(random, seed % 2 == 0 ? 3 : 1000, moving));
    const double start = energy_by_hand(world);
    double length = 0;
    double overlap = 0;
    double gain = 0;
    double error = 0;
    while (world.frame() < 400) {
      std::optional<World> resumed;
      if (world.frame() % 37 == 5) {
        resumed.emplace(world.snapshot());
        if (world.frame() % 2 == 1) resumed->set_method(Method::plain);
        resumed->step();
      }
      world.step();
      if (resumed) REQUIRE(resumed->hash() == world.hash());
      const Measures now = world.measures();
      const double energy = energy_by_hand(world);
      length = std::max(length, worst_length(world));
      overlap = std::max(overlap, deepest_overlap(world.balls()));
      gain = std::max(gain, energy - start - (moving ? now.work : 0));
      error = std::max(error, std::abs(energy + now.elastic + now.dissipated - now.work - start));
    }
    CHECK(length < 0.01);
    CHECK(overlap < 0.05);
    CHECK(gain < 0.001 * start);
    CHECK(error < 0.01 * start);
  }
}

}  // namespace
}  // namespace ballpit::testing
