#include "app/window/crowd.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ballpit/error.hpp"

namespace ballpit::app {
namespace {

// As shares of an area:
constexpr double loose_packing = 0.4;
constexpr double tight_packing = 0.65;  // at which balls of any sizes can still lie apart

double area_of(double r) { return std::numbers::pi * r * r; }

}  // namespace

Fill* crowd_of(std::vector<Fill>& fills) {
  Fill* crowd = nullptr;
  for (Fill& fill : fills) {
    if (!fill.pinned && (crowd == nullptr || fill.count > crowd->count)) crowd = &fill;
  }
  return crowd;
}

void resize_crowd(Fill& fill, const Settings& box, int count) {
  const Vec2 size = fill.to.value_or(Vec2{box.width, box.height}) - fill.from;
  const double each = area_of((fill.r + fill.r_max.value_or(fill.r)) / 2);
  double fitting =
      std::max<double>(fill.count, fill.pitch ? 1 : loose_packing * size.x * size.y / each);
  // The box may have shrunk since the fill was made for it.
  if (box.rule == Rule::accurate && fitting * each > tight_packing * box.width * box.height)
    fitting = loose_packing * box.width * box.height / each;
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

bool would_be_cramped(const Scene& scene, Vec2 box) {
  const Settings& now = scene.settings;
  if (now.rule == Rule::classic || box.x * box.y >= now.width * now.height) return false;
  double area = 0;
  for (const Ball& ball : scene.balls) area += area_of(ball.r);
  return area > tight_packing * box.x * box.y;
}

}  // namespace ballpit::app
