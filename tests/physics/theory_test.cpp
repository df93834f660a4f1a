// Theory against measurement. Each check prints its row of the table in docs/physics.md.
#include "tests/support/theory.hpp"
#include <numbers>

namespace ballpit::testing {
namespace {

using std::numbers::pi;

/// Elastic discs of radius 5 and unit mass that cover this share of a square box.
Scene gas(int count, double area_share, double spread) {
  const double side = std::sqrt(count * pi * 25 / area_share);
  return {.settings = {.width = side, .height = side, .gravity = 0, .bounce = 1},
          .fills = {{.count = count, .layout = Layout::grid, .r = 5, .spread = spread}}};
}

/// In two dimensions, kT is the mean kinetic energy of a ball.
double temperature(const World& world) {
  return world.measures().kinetic / static_cast<double>(world.measures().balls);
}

template <class Reading>
double mean_over(World& world, int frames, Reading reading) {
  double total = 0;
  for (int frame = 0; frame < frames; ++frame) {
    world.step();
    total += reading();
  }
  return total / frames;
}

TEST_CASE("theory: an elastic gas keeps its energy and takes on Maxwell's speeds") {
  World world(gas(800, 0.1, 2));
  const double energy = world.measures().energy;
  run(world, 600);
  const auto mean_of = [&](auto of_squared_speed) {
    return mean_over(world, 1500, [&] {
      double total = 0;
      for (const Ball& ball : world.balls())
        total += of_squared_speed(dot(ball.velocity(), ball.velocity()));
      return total / 800;
    });
  };
  const double kt = energy / 800;
  // The gas starts with a share of π/6, which is 17% too low.
  compare("Maxwell: share with speed² under 2 kT, 1 - 1/e", 1 - std::exp(-1.0),
          mean_of([&](double squared) { return squared < 2 * kt ? 1 : 0; }), 0.03);
  compare("Maxwell: mean of speed⁴, 8 (kT)²", 8 * kt * kt,
          mean_of([](double squared) { return squared * squared; }), 0.05);
  compare("elastic gas: energy after 3,600 frames", energy, world.measures().energy, 1e-5);
}

TEST_CASE("theory: momentum is kept away from the walls") {
  World world(
      {.settings = {.width = 1e4, .height = 1e4, .gravity = 0, .restitution = 0.8, .friction = 0.3},
       .fills = {{.count = 200,
                  .from = {4800, 4800},
                  .to = Vec2{5200, 5200},
                  .r = 5,
                  .r_max = 15,
                  .vx = 1,
                  .spread = 2,
                  .density = 0.02}}});
  const double before = world.measures().momentum_x;
  run(world, 200);
  compare("momentum away from walls, with friction", before, world.measures().momentum_x, 1e-13);
}

TEST_CASE("theory: wall pressure follows Henderson's equation of state") {
  for (const int percent : {10, 20, 30}) {
    const double share = percent / 100.0;
    World world = after(600, gas(900, share, 0.6));
    const double ideal =
        900 * temperature(world) / (world.settings().width * world.settings().height);
    compare("Henderson: wall pressure at " + std::to_string(percent) + "% area",
            ideal * (1 + share * share / 8) / ((1 - share) * (1 - share)),
            mean_over(world, 4000, [&] { return world.measures().pressure; }), 0.05);
  }
}

TEST_CASE("theory: a thin gas has the scale height kT / mg") {
  World world = after(
      1500,
      {.settings = {.width = 1500, .height = 5000, .gravity = 0.01, .bounce = 1},
       .fills = {
           {.count = 300, .layout = Layout::grid, .from = {0, 4700}, .r = 2.5, .spread = 2}}});
  const double kt = mean_over(world, 3000, [&] { return temperature(world); });
  compare("scale height of a thin gas, kT / mg", kt / 0.01,
          mean_over(world, 3000, [&] { return world.measures().potential / (300 * 0.01) - 2.5; }),
          0.05);
}

TEST_CASE("theory: an inelastic gas cools by Haff's law") {
  constexpr double share = 0.1;
  constexpr double restitution = 0.9;
  World world = after(500, gas(1600, share, 1));
  const double start = temperature(world);
  // Enskog's collision rate for discs of diameter 10.
  const double crowding = (1 - 7 * share / 16) / ((1 - share) * (1 - share));
  const double rate = 2 * (share / (pi * 25)) * 10 * crowding * std::sqrt(pi * start);
  const double slowing = 1 + 700 * rate * (1 - restitution * restitution) / 4;
  world.apply(Set{{{"restitution", restitution}}});
  run(world, 700);
  compare("Haff: share of kT left after 700 frames", 1 / (slowing * slowing),
          temperature(world) / start, 0.1);
}

TEST_CASE("theory: a pendulum has the period 2 pi sqrt(length / g)") {
  World world({.balls = {{.x = 640, .y = 400, .vx = 0.2}},
               .links = {{.ball = 0, .anchor = Vec2{640, 100}}}});
  double time = 0;
  for (int swings = 0; swings < 5;) {
    const double before = world.ball(0).x - 640;
    world.step();
    const double now = world.ball(0).x - 640;
    if (before >= 0 || now < 0) continue;
    time = static_cast<double>(world.frame()) - now / (now - before);
    ++swings;
  }
  compare("period of a pendulum, frames", 2 * pi * std::sqrt(300 / 0.1), time / 5, 0.01);
}

TEST_CASE("theory: a slow piston heats a gas along its adiabat") {
  // For hard discs that cover a share s, ln T rises by the integral of Henderson's Z over ln s.
  Scene scene = gas(400, 0.01, 2);
  const double side = scene.settings.width;
  scene.segments = {{.from = {side, 0}, .to = {side, side}, .vx = -side / 2 / 8000}};
  World world(scene);
  const double start = world.measures().energy;
  run(world, 8000);
  const double free_length = std::log((side - 10) / (side / 2 - 10));
  compare("heating of a gas under a slow piston", std::exp(free_length + 2 * 0.01),
          world.measures().energy / start, 0.04);
}

TEST_CASE("theory: rolling resistance stops a disc in 3 v² / (4 rolling g)") {
  const World world = after(700, {.settings = {.friction = 0.5, .rolling = 0.05},
                                  .balls = {{.x = 100, .y = 700, .r = 20, .vx = 2, .spin = 0.1}}});
  compare("stopping distance under rolling resistance", 3 * 4 / (4 * 0.05 * 0.1),
          world.ball(0).x - 100, 0.01);
}

TEST_CASE("theory: a disc rolls down a slope at 2/3 g sin(angle)") {
  // A 3-4-5 slope, with the disc touching it.
  const World world = after(100, {.settings = {.friction = 0.5},
                                  .balls = {{.x = 140 + 12, .y = 130 - 16, .r = 20}},
                                  .segments = {{{100, 100}, {900, 700}}}});
  compare("acceleration of a rolling disc", 2.0 / 3 * 0.1 * 0.6, world.measures().speed_max / 100,
          1e-12);
}

}  // namespace
}  // namespace ballpit::testing
