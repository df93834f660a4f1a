// Sines and cosines of our own, because the last bits of a system library's vary.
#pragma once

#include <cmath>

#include "ballpit/geometry.hpp"

namespace ballpit {

/// The unit vector {cos, sin} at this share of a whole turn. Quarter turns are exact.
inline Vec2 direction_at(double turns) {
  const double quarters = std::floor(4 * turns + 0.5);
  const double x = (4 * turns - quarters) * 1.5707963267948966;  // within 45 degrees
  double cosine = 1;
  double sine = 1;
  for (int n = 16; n > 0; n -= 2) {  // Taylor's series, from its last term
    cosine = 1 - cosine * (x * x * (1.0 / (n * (n - 1))));
    sine = 1 - sine * (x * x * (1.0 / (n * (n + 1))));
  }
  sine *= x;
  const double quadrant = quarters - 4 * std::floor(quarters / 4);
  if (quadrant < 2) return quadrant == 0 ? Vec2{cosine, sine} : Vec2{-sine, cosine};
  return quadrant == 2 ? Vec2{-cosine, -sine} : Vec2{sine, -cosine};
}

/// Turned clockwise on screen by the angle of a unit vector.
constexpr Vec2 turned(Vec2 v, Vec2 by) {
  return {v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x};
}
constexpr Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

}  // namespace ballpit
