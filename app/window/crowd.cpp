#include "app/window/crowd.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ballpit/error.hpp"

namespace ballpit::app {

Fill* crowd_of(std::vector<Fill>& fills) {
  Fill* crowd = nullptr;
  for (Fill& fill : fills) {
    if (!fill.pinned && (crowd == nullptr || fill.count > crowd->count)) crowd = &fill;
  }
  return crowd;
}

void resize_crowd(Fill& fill, const Settings& box, int count) {
  const Vec2 size = fill.to.value_or(Vec2{box.width, box.height}) - fill.from;
  const double r = (fill.r + fill.r_max.value_or(fill.r)) / 2;
  const double fitting = std::max<double>(
      fill.count, fill.pitch ? 1 : 0.4 * size.x * size.y / (std::numbers::pi * r * r));
  fill.count = count;
  if (count <= fitting) return;

  const double scale =
      std::max(std::sqrt(fitting / count), limits::smallest_radius * 1.001 / fill.r);
  fill.r *= scale;
  if (fill.r_max) *fill.r_max *= scale;
  fill.whole_radii = false;
  fill.mass *= scale * scale;
  fill.jitter *= scale;
  fill.pitch.reset();
}

}  // namespace ballpit::app
