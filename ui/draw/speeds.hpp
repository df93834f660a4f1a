// The spread of speeds, for the plot and its export.
#pragma once

#include <vector>

#include "ballpit/scene.hpp"

namespace ballpit::ui {

struct SpeedBin {
  double speed;    ///< at its middle
  double balls;    ///< how many fall in it
  double maxwell;  ///< how many would in a 2D ideal gas with the same mean square speed
};

/// Pinned balls are left out. A `bin_width` of 0 picks a round one.
std::vector<SpeedBin> speed_histogram(const std::vector<Ball>& balls, double bin_width = 0);

}  // namespace ballpit::ui
