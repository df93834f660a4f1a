#include "physics/solver/search/fast_balls.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace ballpit::solver {
namespace {

constexpr Slot fewest_balls = 256;  // with fewer, a rebuild costs too little to matter
constexpr Slot most_samples = 128;
constexpr Slot rarest = 16;             // at most one ball in this many gets a fast
constexpr double least_travel = 0.004;  // in typical radii a step; anything slower only trembles

/// A speed that about nine balls in ten stay under.
double common_speed(const Balls& balls) {
  std::array<double, most_samples> squares;
  const Slot count = std::min(most_samples, balls.size() / 16);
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
  // In a gas, one ball in 10,000 has twice the common speed.
  FastBalls fast{std::max(2 * common_speed(balls), least_travel * extremes.typical_r / dt)};
  if (travel < 2.5 * fast.speed * dt) return {};
  for (Slot slot = 0; slot < balls.size(); ++slot) {
    const Vec2 vel = balls.vel[slot];
    if (dot(vel, vel) <= fast.speed * fast.speed) continue;
    ++fast.count;
    fast.top_speed = std::max(fast.top_speed, length(vel));
    fast.largest_r = std::max(fast.largest_r, balls.r[slot]);
  }
  return fast.top_speed > 2.5 * fast.speed && fast.count <= balls.size() / rarest ? fast
                                                                                  : FastBalls{};
}

double best_leeway(const FastBalls& fast, Slot balls, const Extremes& extremes, double steps,
                   double dt) {
  const double r = extremes.typical_r;
  const double travel = fast.top_speed * dt;
  // The pairs cost as the length squared, and the rebuilds as its inverse.
  const double cheapest = std::cbrt(10 * r * r * travel * balls / fast.count);
  return std::min(travel * steps, cheapest);
}

}  // namespace ballpit::solver
