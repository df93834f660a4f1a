// Draws rods, springs, ropes and pulleys, and the load that they bear.
#pragma once

#include "ui/draw/picture.hpp"

namespace ballpit::ui {

void draw_links(const Picture& picture, Brush& brush);

// The rest is for the key too.

struct LinkStroke {
  Color color;
  double width;
  Dashes dashes{};

  void draw(Brush& brush, Vec2 from, Vec2 to) const {
    brush.line(from, to, width, color, 1, dashes);
  }
};

/// The tension that is drawn boldest: the lowest breaking point, or else one that suits the moment.
double full_tension(const Picture& picture);
/// `load` runs from -1 for a full push to 1 for a full pull.
LinkStroke loaded_stroke(const Picture& picture, double load);
/// A ring that fills as a link nears its breaking point.
void draw_strain_dial(const Picture& picture, Brush& brush, Vec2 at, double share);

}  // namespace ballpit::ui
