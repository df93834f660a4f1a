#include "physics/solver/search/fast_balls.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace ballpit::solver {
namespace {

constexpr Slot fewest_balls = 256;  // with fewer, a rebuild costs too little to matter
constexpr Slot most_samples = 128;
constexpr Slot rarest = 16;  // at most one ball in this many is sampled, or taken as fast
constexpr double fast_over_common = 2;  // in a gas, one ball in 10,000 is faster
constexpr double worth_leeway = 2.5;    // times that speed, which the fastest has to pass
constexpr double rebuild_cost = 10;     // beside that of a listed pair, roughly
constexpr double least_travel = 0.004;  // in typical radii a step; anything slower only trembles

/// A speed that about nine balls in ten stay under.
double common_speed(const Balls& balls) {
  std::array<double, most_samples> squares;
  const Slot count = std::min(most_samples, balls.size() / rarest);
  for (Slot i = 0; i < count; ++i) {
    const Vec2 vel = balls.vel[std::size_t{balls.size()} * i / count];
    squares[i] = dot(vel, vel);
  }
  const Slot nth = count - 1 - count / 10;
  std::nth_element(squares.begin(), squares.begin() + nth, squares.begin() + count);
  return std::sqrt(squares[nth]);
}

}  // namespace

FastBalls find_fast_balls(const Balls& balls, const Extremes& extremes, double travel, double dt) {
  if (balls.size() < fewest_balls || dt == 0) return {};
  FastBalls fast{
      std::max(fast_over_common * common_speed(balls), least_travel * extremes.typical_r / dt)};
  if (travel < worth_leeway * fast.speed * dt) return {};
  for (Slot slot = 0; slot < balls.size(); ++slot) {
    const Vec2 vel = balls.vel[slot];
    if (dot(vel, vel) <= fast.speed * fast.speed) continue;
    ++fast.count;
    fast.top_speed = std::max(fast.top_speed, length(vel));
    fast.largest_r = std::max(fast.largest_r, balls.r[slot]);
  }
  const bool pays =
      fast.top_speed > worth_leeway * fast.speed && fast.count <= balls.size() / rarest;
  return pays ? fast : FastBalls{};
}

double best_leeway(const FastBalls& fast, Slot balls, const Extremes& extremes, double steps,
                   double dt) {
  const double r = extremes.typical_r;
  const double travel = fast.top_speed * dt;
  // The pairs cost as the length squared, and the rebuilds as its inverse.
  const double cheapest = std::cbrt(rebuild_cost * r * r * travel * balls / fast.count);
  return std::min(travel * steps, cheapest);
}

}  // namespace ballpit::solver
