// Fields, and the charge and push of balls.
#pragma once

#include "ui/draw/picture.hpp"

namespace ballpit::ui {

void draw_fields(const Picture& picture, Brush& brush);
/// "magnetic 0.5 T", after its name if it has one.
std::string field_caption(const ForceField& field, const Scale& scale);
/// A + or a - for its charge, and an arrow behind it for its push. `circle` is in pixels.
void draw_ball_signs(const Picture& picture, const Ball& ball, Circle circle, Brush& brush);

}  // namespace ballpit::ui
