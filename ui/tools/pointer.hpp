// What the tools are told of the mouse.
#pragma once

#include <optional>

#include "ballpit/geometry.hpp"

namespace ballpit::ui {

/// The left button, in world coordinates.
struct Pointer {
  Circle spot;        ///< its radius is how near counts as on
  bool down = false;  ///< only for a press that began in the box
  double held = 0;    ///< seconds
  bool shift = false;
  bool ctrl = false;
  bool twice = false;  ///< this press is the second of a double click
  bool over_box = true;
  std::optional<std::size_t> label{};  ///< the one of the view's that it is on
};

}  // namespace ballpit::ui
