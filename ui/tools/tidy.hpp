// Rounds what the pointer gives, which keeps saved files readable.
#pragma once

#include "ballpit/geometry.hpp"

namespace ballpit::ui {

inline double tidy(double value) { return std::round(value * 100) / 100 + 0.0; }
inline Vec2 tidy(Vec2 v) { return {tidy(v.x), tidy(v.y)}; }

/// For walls that have to meet: a marble hops at a step of a hundredth of a px.
inline double fine(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }
inline Vec2 fine(Vec2 v) { return {fine(v.x), fine(v.y)}; }
/// In degrees, and finer still, as a long radius magnifies it.
inline double fine_angle(double degrees) { return std::round(degrees * 1e6) / 1e6 + 0.0; }

}  // namespace ballpit::ui
