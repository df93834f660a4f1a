// Round numbers for scales and axes.
#pragma once

#include <cmath>

namespace ballpit::ui {

/// The least of 1, 2 or 5 times a power of ten that is at least `size`, which must be positive.
inline double round_step(double size) {
  const double power = std::pow(10.0, std::floor(std::log10(size)));
  for (const double digit : {1.0, 2.0, 5.0}) {
    if (digit * power >= size) return digit * power;
  }
  return 10 * power;
}

}  // namespace ballpit::ui
