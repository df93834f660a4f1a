// How the balls are spread, beside an ideal gas. Pinned balls are left out.
#pragma once

#include <vector>

#include "ballpit/scene.hpp"

namespace ballpit::ui {

struct Bin {
  double middle;
  double balls;  ///< how many fall in it
  double ideal;  ///< how many would in a 2D ideal gas
};

/// The ideal is Maxwell's, at the same mean square speed. A `bin_width` of 0 picks a round one.
std::vector<Bin> speed_histogram(const std::vector<Ball>& balls, double bin_width = 0);

/// The ideal is exp(-m g height / temperature). The bins are wide, to keep the noise down, and span
/// all that a mean ball's centre can reach.
std::vector<Bin> height_histogram(const Scene& scene, double temperature);

}  // namespace ballpit::ui
