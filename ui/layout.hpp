// Where each part of the window goes.
#pragma once

#include "ui/widgets/widgets.hpp"

namespace ballpit::ui {

struct WindowLayout {
  struct Wanted {
    bool inspector = false;
    double drawer = 0;  ///< its height in font heights; 0 while it is shut
  };

  /// `font` is the height of the text, in window units.
  WindowLayout(Vec2 window, double font, Wanted wanted);

  Area panel;
  Area toolbar;
  Area stage;
  /// Nothing if it is not wanted, or if it would leave too little for the box.
  std::optional<Area> inspector;
  std::optional<Area> drawer;
  Area transport;
};

/// The text size that was asked for, or the largest at which the layout still fits the window.
double text_size_that_fits(double asked, Vec2 window);

}  // namespace ballpit::ui
