// Rounds what the pointer gives to a hundredth of a px, which keeps saved files readable.
#pragma once

#include "ballpit/geometry.hpp"

namespace ballpit::ui {

inline double tidy(double value) { return std::round(value * 100) / 100 + 0.0; }
inline Vec2 tidy(Vec2 v) { return {tidy(v.x), tidy(v.y)}; }

}  // namespace ballpit::ui
