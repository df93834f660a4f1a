// Round numbers for scales and axes.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace ballpit::ui {

/// The least of 1, 2 or 5 times a power of ten that is at least `size`, which must be positive.
inline double round_step(double size) {
  const double power = std::pow(10.0, std::floor(std::log10(size)));
  for (const double digit : {1.0, 2.0, 5.0}) {
    if (digit * power >= size) return digit * power;
  }
  return 10 * power;
}

/// How many round parts a round step has: 2 has four, and 1 and 5 have five.
inline int round_parts(double step) {
  return std::lround(step / std::pow(10.0, std::floor(std::log10(step) + 0.01))) == 2 ? 4 : 5;
}

/// The size that a tenth of these exceed, leaving out zeros: the greatest of ten or fewer.
inline double seldom_exceeded(std::vector<double> sizes) {
  std::erase(sizes, 0.0);
  if (sizes.empty()) return 0;
  const auto high = sizes.begin() + static_cast<std::ptrdiff_t>(sizes.size() * 9 / 10);
  std::ranges::nth_element(sizes, high);
  return *high;
}

}  // namespace ballpit::ui
