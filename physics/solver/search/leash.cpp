#include "physics/solver/search/leash.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace ballpit::solver {
namespace {

constexpr Slot fewest_balls = 256;  // with fewer, a rebuild costs too little to matter
constexpr Slot most_samples = 128;
constexpr Slot rarest = 16;             // at most one ball in this many gets a leash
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

Leash find_fast_balls(const Balls& balls, const Extremes& extremes, double travel, double dt) {
  if (balls.size() < fewest_balls || dt == 0) return {};
  // In a gas, one ball in 10,000 has twice the common speed.
  Leash leash{std::max(2 * common_speed(balls), least_travel * extremes.typical_r / dt)};
  if (travel < 2.5 * leash.speed * dt) return {};
  for (Slot slot = 0; slot < balls.size(); ++slot) {
    const Vec2 vel = balls.vel[slot];
    if (dot(vel, vel) <= leash.speed * leash.speed) continue;
    ++leash.count;
    leash.top_speed = std::max(leash.top_speed, length(vel));
    leash.largest_r = std::max(leash.largest_r, balls.r[slot]);
  }
  return leash.top_speed > 2.5 * leash.speed && leash.count <= balls.size() / rarest ? leash
                                                                                     : Leash{};
}

double best_length(const Leash& leash, Slot balls, const Extremes& extremes, double steps,
                   double dt) {
  const double r = extremes.typical_r;
  const double travel = leash.top_speed * dt;
  // The pairs cost as the length squared, and the rebuilds as its inverse.
  const double cheapest = std::cbrt(10 * r * r * travel * balls / leash.count);
  return std::min(travel * steps, cheapest);
}

}  // namespace ballpit::solver
