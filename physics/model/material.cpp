#include "physics/model/material.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "physics/rule.hpp"

namespace ballpit {
namespace {

// No finite damper gives a restitution of 0, and a stronger one needs more steps.
constexpr double least_restitution = 0.015;

/// Runs one collision at unit mass, spring and speed, and returns the parting speed.
double restitution_at(double ratio) {
  const double dt = 0.004 / std::max(1.0, ratio);
  const double damper = rule::damper_for(ratio, 1.0, 1.0);
  const auto force = [&](double depth, double speed) {
    return rule::damped_push(rule::spring_force(1.0, depth), damper, -speed);
  };
  double depth = 0;
  double speed = 1;
  while (speed > 0 || force(depth, speed) > 0) {
    const double mid_speed = speed - force(depth, speed) * dt / 2;
    speed -= force(depth + speed * dt / 2, mid_speed) * dt;
    depth += mid_speed * dt;
  }
  return -speed;
}

}  // namespace

Color palette_color(std::uint64_t index) {
  constexpr std::array<std::uint32_t, 10> palette{0xef7a5a, 0x58b4e0, 0xf2c14e, 0x5cc8a1, 0xb08ae0,
                                                  0xe8799f, 0x7f9cf0, 0xf2a05a, 0xa5cf6b, 0xe6dfd0};
  return Color{palette[index % palette.size()]};
}

double damping_ratio(double restitution) {
  if (restitution >= 1) return 0;
  thread_local std::map<double, double> known;  // the search takes as long as a frame
  if (const auto found = known.find(restitution); found != known.end()) return found->second;
  if (known.size() > 10'000) known.clear();
  double weak = 0;
  double strong = 5;
  for (int i = 0; i < 24; ++i) {
    const double ratio = (weak + strong) / 2;
    (restitution_at(ratio) > std::max(restitution, least_restitution) ? weak : strong) = ratio;
  }
  return known[restitution] = strong;
}

}  // namespace ballpit
