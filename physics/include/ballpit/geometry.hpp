// Points and circles, in pixels. x runs right and y runs down.
#pragma once

#include <cmath>

namespace ballpit {

struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }
  friend constexpr Vec2 operator/(Vec2 a, double k) { return {a.x / k, a.y / k}; }
  friend constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
  friend constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
  friend constexpr bool operator==(Vec2, Vec2) = default;
};

constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }

struct Circle {
  Vec2 centre;
  double r = 0;
};

/// The one circle test behind contacts, ranges and picking. Touching is not overlapping.
constexpr bool overlaps(Circle a, Circle b) {
  const Vec2 between = b.centre - a.centre;
  const double reach = a.r + b.r;
  return dot(between, between) < reach * reach;
}

}  // namespace ballpit
