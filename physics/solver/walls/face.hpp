// Everything about a wall that matters to one ball at one moment.
#pragma once

#include "ballpit/model/surfaces.hpp"
#include "ballpit/support/arithmetic.hpp"
#include "physics/model/material.hpp"

namespace ballpit::solver {

class Wall;

/// In px: well above the rounding of a coordinate in the largest box.
inline constexpr double touch_gap = 1e-8;

/// "Along" is the direction of perpendicular(normal). For a fixed straight wall all the rest is 0.
struct Face : Surface {
  // Member by member, as copying a struct whole just after it was written stalls the processor.
  Face(const Surface& surface, const Wall* of)
      : Surface{{surface.normal.x, surface.normal.y}, surface.gap, surface.box, surface.end},
        wall(of) {}

  const Wall* wall;   ///< null for the box
  Material material;  ///< between the wall and this ball

  double speed = 0;      ///< of the wall along the normal
  double rise = 0;       ///< the acceleration along the normal that would keep the gap as it is
  double run = 0;        ///< speed of the surface along itself
  double run_accel = 0;  ///< and its rate of change
  double turning = 0;    ///< rad/frame, of the surface
  double idle_run = 0;   ///< at the tip of a belt: what the belt would add to `run`
  bool sinks = false;    ///< into the ball, so that it is not kept touching: see pinch.hpp

  // How soon all that goes out of date.
  double curvature = 0;     ///< of the path of a ball that slides on it; negative inside an arc
  double pace = 0;          ///< rad/frame at which it turns or swings
  double leeway = endless;  ///< how far the ball may go before the wall's end matters

  /// How fast a ball at this velocity leaves it, with rounding noise taken as none.
  [[nodiscard]] double parting(Vec2 velocity) const { return excess(velocity, speed); }
  /// How hard an acceleration presses a ball against it.
  [[nodiscard]] double pressing(Vec2 accel) const { return -excess(accel, rise); }
  /// How fast the rim slides over it.
  [[nodiscard]] double slip(Vec2 velocity, double rim_speed) const {
    return dot(velocity, perpendicular(normal)) - rim_speed - run;
  }
  [[nodiscard]] bool is_rough() const { return material.friction > 0 || material.rolling > 0; }
  [[nodiscard]] bool is_parallel_to(const Face& other) const {
    return std::abs(cross(normal, other.normal)) < 1e-9;
  }

 private:
  [[nodiscard]] double excess(Vec2 v, double own) const {
    const double component = dot(v, normal) - own;
    return std::abs(component) > 1e-14 * (taxicab(v) + std::abs(own)) ? component : 0;
  }
};

/// When `gap + speed t + accel t² / 2` next falls to zero.
inline double time_to_touch(double gap, double speed, double accel) {
  const double discriminant = speed * speed - 2 * accel * gap;
  if (discriminant <= 0 || (speed >= 0 && accel >= 0)) return endless;
  const double root = std::sqrt(discriminant);
  return speed < 0 ? 2 * gap / (root - speed) : (root + speed) / -accel;
}

/// The amounts of two vectors that add up to a third.
inline Vec2 amounts_of(Vec2 first, Vec2 second, Vec2 sum) {
  return Vec2{cross(sum, second), cross(first, sum)} / cross(first, second);
}

/// The vector that has these components along two normals.
inline Vec2 with_components(Vec2 first, Vec2 second, Vec2 components) {
  return (perpendicular(first) * components.y - perpendicular(second) * components.x) /
         cross(first, second);
}

/// The velocity of a ball that stays on both faces.
inline Vec2 velocity_between(const Face& a, const Face& b) {
  return with_components(a.normal, b.normal, {a.speed, b.speed});
}

/// Calls `visit(a, b)` once for each two faces that are not parallel.
void for_each_corner(auto faces, auto visit) {
  for (auto a = faces.begin(); a != faces.end(); ++a) {
    for (auto b = a + 1; b != faces.end(); ++b) {
      if (!a->is_parallel_to(*b)) visit(*a, *b);
    }
  }
}

}  // namespace ballpit::solver
