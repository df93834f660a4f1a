// What is drawn over the balls to measure them: arrows, the centre of mass and rulers.
#pragma once

#include "ui/draw/picture.hpp"

namespace ballpit::ui {

struct ArrowStyle {
  double width;  ///< pixels
  Color color;
  std::optional<Color> edge{};  ///< sets it off from a ball of its own colour
};
/// In pixels. The point of its head is at `from + shift`.
void draw_arrow(Brush& brush, Vec2 from, Vec2 shift, const ArrowStyle& style);

/// Velocity or momentum.
struct ArrowKind {
  Quantity quantity;
  bool times_mass;
  double pixels;  ///< for one of the engine's units
  ArrowStyle style;

  [[nodiscard]] Vec2 value_of(const Ball& ball) const {
    return ball.velocity() * (times_mass ? ball.mass : 1);
  }
};
/// Those on show, the lower one first.
std::vector<ArrowKind> arrow_kinds(const Picture& picture);
/// Whether there are so few free balls that each arrow has room for its value.
bool has_few_balls(const Moment& moment);

void draw_centre_sign(const Picture& picture, Brush& brush, Vec2 at);

/// Its length, and its angle with the horizontal.
std::string ruler_reading(const Ruler& ruler, const Scale& scale);

void draw_measuring(const Picture& picture, Brush& brush);

}  // namespace ballpit::ui
