#include "ballpit/model/region.hpp"

#include <algorithm>
#include <cmath>

#include "ballpit/support/arithmetic.hpp"

namespace ballpit {
namespace {

/// Of a unit sphere's volume, the share between two planes at these distances from its centre.
double share_between(double near, double far) {
  const auto below = [](double plane) {
    plane = std::clamp(plane, -1.0, 1.0);
    return (2 + 3 * plane - plane * plane * plane) / 4;
  };
  return below(far) - below(near);
}

}  // namespace

Region::Region(const ForceField& field, const Settings& box) {
  const Vec2 size{box.width, box.height};
  Vec2 from = field.from.value_or(Vec2{});
  Vec2 to = field.to.value_or(size);
  if (field.r) {
    circle = {{field.x.value_or(0), field.y.value_or(0)}, *field.r};
    from = circle->centre - Vec2{circle->r, circle->r};
    to = circle->centre + Vec2{circle->r, circle->r};
  }
  for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
    low.*axis = std::min(from.*axis, to.*axis), high.*axis = std::max(from.*axis, to.*axis);
    open_low_.*axis = low.*axis <= 0 ? -endless : low.*axis;
    open_high_.*axis = high.*axis >= size.*axis ? endless : high.*axis;
  }
}

double Region::share_of_path(Vec2 start, Vec2 shift) const {
  double enters = 0;
  double leaves = 1;
  if (circle) {
    const Vec2 away = start - circle->centre;
    const double squared = dot(shift, shift);
    const double outside = dot(away, away) - circle->r * circle->r;
    if (squared == 0) return outside < 0 ? 1 : 0;
    const double nearest = -dot(away, shift) / squared;
    const double half = std::sqrt(std::max(nearest * nearest - outside / squared, 0.0));
    return std::max(std::min(nearest + half, 1.0) - std::max(nearest - half, 0.0), 0.0);
  }
  for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
    const double to_low = open_low_.*axis - start.*axis;
    const double to_high = open_high_.*axis - start.*axis;
    if (shift.*axis == 0) {
      if (to_low > 0 || to_high <= 0) return 0;
      continue;
    }
    enters = std::max(enters, (shift.*axis > 0 ? to_low : to_high) / shift.*axis);
    leaves = std::min(leaves, (shift.*axis > 0 ? to_high : to_low) / shift.*axis);
  }
  return std::max(leaves - enters, 0.0);
}

double Region::share_of_sphere(Circle sphere) const {
  if (circle) {
    const double distance = length(sphere.centre - circle->centre) / sphere.r;
    const double r = circle->r / sphere.r;
    return share_between(distance - r, distance + r) * share_between(-r, r);
  }
  const Vec2 near = (open_low_ - sphere.centre) / sphere.r;
  const Vec2 far = (open_high_ - sphere.centre) / sphere.r;
  return share_between(near.x, far.x) * share_between(near.y, far.y);
}

}  // namespace ballpit
