// How the balls thin out with height, for the plot and its export.
#pragma once

#include <vector>

#include "ballpit/scene.hpp"

namespace ballpit::ui {

struct HeightBin {
  double height;       ///< at its middle
  double balls;        ///< how many have their centres in it
  double exponential;  ///< how many would in an ideal gas: exp(-m g height / temperature)
};

/// The bins are wide, to keep the noise down, and span all that a mean ball's centre can reach.
/// Pinned balls are left out.
std::vector<HeightBin> height_histogram(const Scene& scene, double temperature);

}  // namespace ballpit::ui
