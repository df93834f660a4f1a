// Where each part of the window goes.
#pragma once

#include "ui/widgets/widgets.hpp"

namespace ballpit::ui {

struct WindowLayout {
  struct Wanted {
    bool inspector = false;
    double drawer = 0;  ///< its height in font heights; 0 while it is shut
    Vec2 box{1, 9};     ///< upright, the stage is no taller than this shape needs
  };

  /// `font` is the height of the text, in window units.
  WindowLayout(Form shape, Vec2 window, double font, Wanted wanted);

  Area panel;  ///< on a phone it is a sheet of tabs, which holds the next three as well
  std::optional<Area> toolbar;
  /// Nothing if it is not wanted, or if it would leave too little for the box.
  std::optional<Area> inspector;
  std::optional<Area> drawer;
  Area stage;
  Area transport;

 private:
  void lay_out_wide(Vec2 window, double font, Wanted wanted);
};

/// Both take the window's size at a scale of 1.
Form form_for(Vec2 window);
/// The text size that was asked for, or the largest at which the layout still fits the window.
double text_size_that_fits(double asked, Vec2 window);

/// The size for a box that follows the window, which the inspector and the plots do not change.
/// `scale` is as given to apply_theme().
Vec2 room_for_box(Vec2 window, double scale);

}  // namespace ballpit::ui
