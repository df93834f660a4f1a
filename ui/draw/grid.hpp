// Where the lines of the measuring grid go.
#pragma once

#include "ui/draw/picture.hpp"

namespace ballpit::ui {

struct GridLine {
  double pixel;  ///< along the axis
  double value;  ///< px from the left wall; or from the floor in SI, and else from the ceiling
  bool major;    ///< at a round step in the units on show, with room for a number
};

/// The lines across the box that cut this axis within the first `extent` pixels.
std::vector<GridLine> grid_lines(const Picture& picture, double Vec2::*axis, double extent);

}  // namespace ballpit::ui
