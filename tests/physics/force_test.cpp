// Gravitation, charge, pushes and fields, and the forces that a ball reports.
#include <numbers>

#include "tests/support/random_edits.hpp"
#include "tests/support/theory.hpp"

namespace ballpit::testing {
namespace {

constexpr double whole_turn = 2 * std::numbers::pi;
constexpr double half_a_per_cent = 0.005;

/// When ball 0 first moves up after moving down, between frames.
double time_of_lowest(World& world) {
  for (double before = 0;;) {
    world.step();
    const double now = world.ball(0).vy;
    if (before > 0 && now <= 0) return static_cast<double>(world.frame()) + now / (before - now);
    before = now;
  }
}

TEST_CASE("theory: orbits, and charges that meet") {
  World orbit({.settings = {.gravity = 0, .gravitation = 2},
               .balls = {{.x = 640, .y = 300, .r = 3, .vx = 4}, {640, 360, 10, 0, 0, 300}}});
  orbit.apply(Change{Kind::ball, 1, {{"pinned", true}}});
  const double axis = 1 / (2.0 / 60 - 16.0 / 600);
  compare("Kepler: period of an ellipse, 2π √(a³/GM)",
          whole_turn * std::sqrt(axis * axis * axis / 600), 2 * time_of_lowest(orbit),
          half_a_per_cent);

  World scatter({.settings = {.gravity = 0, .coulomb = 50},
                 .balls = {{.x = 640, .y = 60, .r = 3, .vy = 2, .charge = 1},
                           {.x = 640, .y = 660, .r = 3, .pinned = true, .charge = 3}}});
  time_of_lowest(scatter);
  compare("Coulomb: nearest approach, k q Q / E", 150 / (2 + 150.0 / 600), 660 - scatter.ball(0).y,
          half_a_per_cent);
}

TEST_CASE("more contact_steps follow a close pass more truly") {
  const auto error_at = [](int steps) {
    const Scene comet{.settings = {.gravity = 0, .contact_steps = steps, .gravitation = 1},
                      .balls = {{.x = 640, .y = 360, .r = 2, .mass = 1000, .pinned = true},
                                {.x = 840, .y = 360, .r = 1, .vy = 0.5}}};
    return std::abs(after(4000, comet).measures().error);
  };
  // The method is of the second order.
  CHECK(error_at(128) < error_at(32) / 16);
}

TEST_CASE("theory: pushes and fields") {
  const auto moved = [](Ball ball, const ForceField& field, int frames, double gravity = 0) {
    ball.x = ball.y = 1000;
    return after(frames, {.settings = {.width = 1e4, .height = 1e4, .gravity = gravity},
                          .balls = {ball},
                          .fields = {field}})
        .ball(0);
  };
  compare("push: distance, F t² / 2m", 250, moved({.mass = 2, .push = {0.1, 0}}, {}, 100).x - 1000,
          half_a_per_cent);
  compare("electric field: distance, q E t² / 2m", 150,
          moved({.mass = 2, .charge = 3}, {.ex = 0.02}, 100).x - 1000, half_a_per_cent);
  compare("swinging field: stroke, 2a / ω²", 0.2 * std::pow(200 / whole_turn, 2),
          moved({}, {.ax = 0.1, .period = 200}, 100).x - 1000, half_a_per_cent);
  compare("magnetic field: diameter, 2 m v / qB", 6 * 240 / whole_turn,
          moved({.vx = 3, .charge = 1}, {.magnetic = whole_turn / 240}, 120).y - 1000,
          half_a_per_cent);
  const double area = whole_turn / 2 * 100;
  compare("fluid: terminal speed",
          std::sqrt(0.2 * (1 - 1e-4 * area * 40 / 3) / (1e-4 * 0.47 * area)),
          moved({.r = 10}, {.fluid = 1e-4}, 600, 0.1).vy, half_a_per_cent);
  compare("slowing: stopping distance, v² / 2a", 400,
          moved({.vx = 4}, {.slowing = 0.02}, 400).x - 1000, half_a_per_cent);

  // A cap of half the radius is 5/32 of a sphere.
  const World pond = after(
      1500, {.settings = {.drag = 0.05},
             .balls = {{.x = 640, .y = 380, .r = 30, .mass = 1e-4 * 18000 * whole_turn * 5 / 32}},
             .fields = {{.from = Vec2{0, 400}, .fluid = 1e-4}}});
  compare("fluid: draught of a floating sphere", 15, pond.ball(0).y + 30 - 400, half_a_per_cent);
}

TEST_CASE("forces: a ball at rest on a slope reads m g cos and m g sin") {
  World world({.settings = {.friction = 1, .rolling = 1},
               .balls = {{.x = 306, .y = 242, .r = 10, .mass = 2}},
               .segments = {{{100, 100}, {500, 400}}}});
  world.report_ball_forces(true);
  run(world, 60);
  const BallForces forces = world.forces_on(0);
  CHECK(length(forces.by_cause.of(Cause::normal)) == Near{0.2 * 0.8});
  CHECK(length(forces.by_cause.of(Cause::friction)) == Near{0.2 * 0.6});
  CHECK(length(forces.net) == Near{0});
  CHECK(world.friction_on(Kind::segment, 0) == Near{0.2 * 0.6});
}

TEST_CASE("forces: a close pass shortens the steps and keeps the energy") {
  World world({.settings = {.gravity = 0, .gravitation = 1},
               .balls = {{.x = 340, .y = 360, .r = 0.5, .vy = 0.2},
                         {.x = 640, .y = 360, .r = 0.5, .mass = 1000, .pinned = true}}});
  const double energy = world.measures().energy;
  std::int64_t most_steps = 0;
  while (world.frame() < 370)
    world.step(), most_steps = std::max(most_steps, world.measures().substeps);
  CHECK(most_steps > 100);
  CHECK(world.measures().energy == Near{energy, 0.005 * std::abs(energy)});
}

TEST_CASE("forces: a magnetic field does no work, whatever else the ball meets") {
  Scene scene{.settings = {.width = 200, .height = 200, .gravity = 0, .bounce = 1},
              .balls = {{.x = 100, .y = 30, .r = 10, .vx = 5, .vy = 1, .charge = 1}},
              .fields = {{.magnetic = 0.04}}};
  SUBCASE("walls") {}
  SUBCASE("a rod") { scene.links = {{.ball = 0, .anchor = Vec2{90, 80}}}; }
  SUBCASE("other fields") { scene.fields.resize(30, scene.fields[0]); }
  SUBCASE("other balls") {
    scene.settings.coulomb = 0;
    scene.fills = {{.count = 20, .r = 8, .spread = 3, .charge = 1}};
  }
  const double energy = World(scene).measures().kinetic;
  World world = after(1000, scene);
  World resumed(world.snapshot());
  run(world, 1000), run(resumed, 1000);
  CHECK(world.measures().kinetic == Near{energy, half_a_per_cent * energy});
  CHECK(resumed.hash() == world.hash());
}

TEST_CASE("forces: a field that is a hill sends a ball back as fast as it came") {
  for (const double slope : {0.5, 5.0, 100.0}) {
    for (const double start : {500.0, 501.3, 503.9}) {
      const World world = after(60, {.settings = {.gravity = 0},
                                     .balls = {{.x = start, .y = 300, .r = 10, .vx = 5}},
                                     .fields = {{.from = Vec2{600, 0}, .ax = -slope}}});
      CHECK(world.ball(0).vx == Near{-5, 5 * half_a_per_cent});
    }
  }
}

TEST_CASE("forces: too many balls for a long reach are refused, and nothing changes") {
  World world({.fills = {{.count = 20'001, .layout = Layout::grid, .r = 1}}});
  const std::uint64_t hash = world.hash();
  CHECK(refusal_of([&] {
          world.apply(Set{{{"gravitation", 1}}});
        }) == Holds{"the limit is 20,000"});
  CHECK(world.hash() == hash);
}

TEST_CASE(
    "forces: among random fields the ledger closes, the causes sum to m a, and threads agree") {
  for (const std::uint64_t seed : seeds(40)) {
    CAPTURE(seed);
    Random random(seed);
    Scene scene = random_scene(random);
    scene.settings.rule = Rule::accurate, scene.settings.spring = solid;
    scene.settings.gravitation = maybe(random, 20).value_or(0);
    scene.fills[0].charge = random.either_way(5);
    scene.fills[1].push = {random.either_way(0.1), 0};
    scene.fields = {random_field(random), random_field(random)};
    scene.links = {{.ball = 0, .other = 1, .slack = seed % 2 == 0}};
    World world(scene);
    World plain(scene);
    plain.set_method(Method::plain);
    world.report_ball_forces(true);
    double most = 0;
    while (world.frame() < 100) {
      const Ball before = world.ball(0);
      world.step(), plain.step();
      if (world.frame() == 50) plain = World(plain.snapshot());
      Vec2 sum;
      for (const Vec2 force : world.forces_on(0).by_cause) sum += force;
      REQUIRE(length(sum - (world.ball(0).velocity() - before.velocity()) * before.mass) < 1e-9);
      const Measures now = world.measures();
      most = std::max(most, now.kinetic + now.dissipated + std::abs(now.work));
    }
    CHECK(world.hash() == plain.hash());
    CHECK(std::abs(world.measures().error) < 0.01 * most);
  }
}

}  // namespace
}  // namespace ballpit::testing
