#include "physics/solver/walls/wall_hits.hpp"

#include <algorithm>

namespace ballpit::solver {
namespace {

// In px. A ball that slides over curves and joints makes hops below this, which are the solver's.
constexpr double lowest_hop = 1e-3;

}  // namespace

void WallHits::note(const Face& face, Circle ball, Vec2 velocity, double time) {
  const double speed = -face.parting(velocity);
  const double pull = std::max(face.pressing(accel_), 0.0);
  if (speed <= 1e-9 + 1.01 * pull * classic_dt_ || speed * speed <= 2 * pull * lowest_hop) return;
  // A ball that slides past a tip touches it a hair early, and so seems to run into it.
  if ((face.end || face.curvature != 0) &&
      speed * speed * ball.r < 100 * touch_gap * dot(velocity, velocity))
    return;

  const double wait =
      face.gap > touch_gap || face.gap < 0 ? std::max(face.gap / speed, -classic_dt_) : 0;
  const Vec2 place = ball.centre + velocity * wait - face.normal * ball.r;
  const auto [kind, other] =
      face.wall != nullptr ? face.wall->name() : WallName{Kind::wall, side_facing(face.normal)};
  hits.push_back({time + wait, ball_, kind, other, place.x, place.y, speed, face.normal});
}

void WallHits::note_overshoot(const Settings& box, Circle ball, Vec2 velocity, double time) {
  for (const Surface& side : walls_of(box, ball)) {
    if (side.gap < 0) note({side, nullptr}, ball, velocity, time);
  }
}

}  // namespace ballpit::solver
