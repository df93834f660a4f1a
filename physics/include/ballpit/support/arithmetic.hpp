// The few operations that the rule needs beyond + - * /. The solver has the same for SIMD vectors.
#pragma once

#include <cmath>
#include <limits>

namespace ballpit {

inline constexpr double endless = std::numeric_limits<double>::infinity();

constexpr double larger(double a, double b) { return a > b ? a : b; }
constexpr double smaller(double a, double b) { return a < b ? a : b; }
inline double root(double a) { return std::sqrt(a); }

}  // namespace ballpit
