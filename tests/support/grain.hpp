// Experiments on grain that any engine can run. The tests give them to Ballpit, and the benchmark
// to LAMMPS as well. Grains have radii of 4 to 6 px, unit mass and a friction of 0.5.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numbers>
#include <random>
#include <vector>

#include "ballpit/world.hpp"

namespace ballpit::grain {

struct Stage {
  std::vector<Ball> poured{};  ///< added at its start
  bool opens_gate = false;     ///< the last segment is taken away at its start
  int frames = 0;
  bool read = false;  ///< its end gives a Reading
};

struct Plan {
  Settings settings{};
  std::vector<Segment> segments{};  ///< level or upright
  std::vector<Stage> stages{};

  void wait(int frames) { stages.push_back({.frames = frames}); }
  void read_every(int frames, int times) {
    for (int each = 0; each < times; ++each) stages.push_back({.frames = frames, .read = true});
  }
};

struct Reading {
  std::vector<Vec2> places;  ///< of the grains that are not pinned
  double load = 0;           ///< the force on the box
};

using Engine = std::function<std::vector<Reading>(const Plan&)>;

inline std::vector<Reading> in_ballpit(const Plan& plan) {
  World world({.settings = plan.settings, .segments = plan.segments});
  world.set_threads(1);
  const double perimeter = 2 * (plan.settings.width + plan.settings.height);
  std::vector<Reading> readings;
  for (const Stage& stage : plan.stages) {
    for (const Ball& ball : stage.poured) world.add(ball);
    if (stage.opens_gate) world.remove(Kind::segment, static_cast<Id>(plan.segments.size() - 1));
    Reading reading;
    for (int frame = 0; frame < stage.frames; ++frame) {
      world.step();
      if (stage.read) reading.load += world.measures().pressure * perimeter / stage.frames;
    }
    if (!stage.read) continue;
    for (const Ball& ball : world.balls()) {
      if (!ball.pinned) reading.places.push_back(ball.position());
    }
    readings.push_back(reading);
  }
  return readings;
}

/// With solid balls in place of the plan's spring.
inline std::vector<Reading> as_solid(Plan plan) {
  plan.settings.spring = solid;
  plan.settings.contact_steps = Settings{}.contact_steps;
  return in_ballpit(plan);
}

inline Settings box(double width, double height, double spring, double restitution) {
  return {.width = width,
          .height = height,
          .spring = spring,
          .bounce = restitution,
          .restitution = restitution,
          .friction = 0.5,
          .contact_steps = 12};
}

/// A seeded supply of grains.
class Sack {
 public:
  static constexpr double pitch = 13;

  explicit Sack(int seed) : random_(static_cast<unsigned>(seed)) {}

  /// A level row, falling at `vy`, whose grains do not touch.
  std::vector<Ball> row(int count, Vec2 middle, double vy = 0) {
    std::vector<Ball> grains(static_cast<std::size_t>(count));
    double x = middle.x - pitch * (count - 1) / 2 + 2 * either_way();
    for (Ball& grain : grains) {
      grain = {.x = x + either_way() / 2, .y = middle.y, .r = 5 + either_way(), .vy = vy};
      x += pitch;
    }
    return grains;
  }

  /// Pinned grains that touch, from `left` to `right`.
  std::vector<Ball> rough_floor(double left, double right, double y) {
    std::vector<Ball> grains;
    while (left < right) {
      const double r = 5 + either_way();
      grains.push_back({.x = left + r, .y = y, .r = r, .pinned = true});
      left += 2 * r;
    }
    return grains;
  }

 private:
  // The standard fixes an engine's numbers, but not a distribution's.
  double either_way() { return static_cast<double>(random_()) / 0x1p31 - 1; }

  std::mt19937 random_;
};

// ---- A heap ----

/// 600 grains fall on a rough floor from a spout that rises with the heap. Gives the slope in
/// degrees when it has settled and, if asked, two minutes later.
inline std::vector<double> heap_slopes(const Engine& engine, int seed, bool wait_two_minutes) {
  constexpr double middle = 700;
  constexpr double floor = 380;
  constexpr int rows = 200;
  Sack sack(seed);
  Plan plan{box(2 * middle, 400, 10, 0.2)};
  plan.stages.push_back({.poured = sack.rough_floor(10, 2 * middle - 25, floor)});
  for (int row = 0; row < rows; ++row) {
    const double height = 30 + 190 * std::sqrt(static_cast<double>(row) / rows);
    plan.stages.push_back({.poured = sack.row(3, {middle, floor - height}, 1), .frames = 12});
  }
  plan.read_every(600, 1);
  if (wait_two_minutes) plan.read_every(7200, 1);

  std::vector<double> slopes;
  for (const Reading& reading : engine(plan)) {
    // A triangle's mean height and mean distance from its axis are a third of its height and of
    // its half width.
    Vec2 total;
    for (const Vec2 place : reading.places)
      total = total + Vec2{std::abs(place.x - middle), floor - 5 - place.y};
    slopes.push_back(std::atan2(total.y, total.x) * 180 / std::numbers::pi);
  }
  return slopes;
}

struct Heap {
  double slope = 0;   ///< degrees: the mean of four heaps
  double change = 0;  ///< of the first one's slope, over two more minutes
};

inline Heap heap(const Engine& engine) {
  const std::vector<double> first = heap_slopes(engine, 1, true);
  double total = first[0];
  for (const int seed : {2, 3, 4}) total += heap_slopes(engine, seed, false)[0];
  return {total / 4, first[1] - first[0]};
}

// ---- A silo ----

inline constexpr std::array<int, 3> silo_grains{300, 600, 1200};

/// A silo 120 px wide is filled gently. Gives the load on its floor, in grain weights, at each of
/// `silo_grains`. Its sides are segments, so that the floor is all of the box that it touches.
inline std::array<double, 3> silo_loads(const Engine& engine, int seed) {
  constexpr double floor = 1200;
  constexpr int in_a_row = 6;
  constexpr int samples = 12;
  Sack sack(seed);
  Plan plan{box(160, floor, 40, 0.2), {{{20, 0}, {20, floor}}, {{140, 0}, {140, floor}}}};
  int poured = 0;
  for (const int grains : silo_grains) {
    for (; poured < grains; poured += in_a_row) {
      plan.stages.push_back(
          {.poured = sack.row(in_a_row, {80, floor - 70 - 0.87 * poured}, 2), .frames = 6});
    }
    plan.wait(120);
    plan.read_every(7, samples);
  }
  const std::vector<Reading> readings = engine(plan);
  std::array<double, 3> loads{};
  for (std::size_t at = 0; at < readings.size(); ++at)
    loads.at(at / samples) += readings[at].load / plan.settings.gravity / samples;
  return loads;
}

/// The mean of three silos.
inline std::array<double, 3> silo(const Engine& engine) {
  std::array<double, 3> mean{};
  for (const int seed : {1, 2, 3}) {
    const std::array<double, 3> loads = silo_loads(engine, seed);
    for (std::size_t at = 0; at < mean.size(); ++at) mean.at(at) += loads.at(at) / 3;
  }
  return mean;
}

// ---- A hopper ----

inline constexpr int count_every = 10;  ///< frames

/// Rows of 26 grains settle in a hopper 360 px wide with a flat floor, and then its gate opens.
/// Gives the number that have left, every `count_every` frames.
inline std::vector<double> grains_out(const Engine& engine, int seed, double opening, int rows,
                                      int frames) {
  constexpr double middle = 180;
  const double floor = Sack::pitch * (rows + 1);
  const Vec2 left{middle - opening / 2, floor};
  const Vec2 right{middle + opening / 2, floor};
  Sack sack(seed);
  Plan plan{box(2 * middle, floor + 450, 10, 0.3),
            {{{0, floor}, left}, {right, {2 * middle, floor}}, {left, right}}};
  for (int row = 1; row <= rows; ++row)
    plan.stages.push_back({.poured = sack.row(26, {middle, floor - Sack::pitch * row})});
  plan.wait(180);
  plan.stages.push_back({.opens_gate = true});
  plan.read_every(count_every, frames / count_every);

  std::vector<double> counts;
  for (const Reading& reading : engine(plan)) {
    counts.push_back(static_cast<double>(
        std::ranges::count_if(reading.places, [&](Vec2 place) { return place.y > floor; })));
  }
  return counts;
}

/// The slope of the least-squares line.
inline double slope_through(const std::vector<Vec2>& points) {
  Vec2 mean;
  for (const Vec2 point : points) mean = mean + point * (1 / static_cast<double>(points.size()));
  Vec2 sums;
  for (const Vec2 point : points) sums = sums + (point - mean) * (point.x - mean.x);
  return sums.y / sums.x;
}

/// The power of (opening - offset) that the flow follows, over three openings and two seeds.
/// The offset is Beverloo's 1.4 diameters and is not fitted.
inline double flow_exponent(const Engine& engine) {
  constexpr double offset = 14;
  std::vector<Vec2> logs;
  for (const auto& [opening, frames] : {std::pair{60.0, 700}, {85.0, 400}, {120.0, 250}}) {
    for (const int seed : {1, 2}) {
      // The flow is steady once it has started, and while over half of the 1,560 grains are left.
      std::vector<Vec2> steady;
      double frame = 0;
      for (const double out : grains_out(engine, seed, opening, 60, frames)) {
        frame += count_every;
        if (frame >= 50 && out < 780) steady.push_back({frame, out});
      }
      logs.push_back({std::log(opening - offset), std::log(slope_through(steady))});
    }
  }
  return slope_through(logs);
}

struct Jam {
  double out = 0;   ///< grains that left, of 520
  double late = 0;  ///< those of them that left in the last five seconds of fifteen
};

/// An opening of two and a half diameters.
inline Jam narrow_opening(const Engine& engine, int seed) {
  const std::vector<double> out = grains_out(engine, seed, 25, 20, 900);
  return {out.back(), out.back() - out.at(600 / count_every - 1)};
}

}  // namespace ballpit::grain
