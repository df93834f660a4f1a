// Draws segments and arcs so that their look tells what they do.
#pragma once

#include "ui/draw/picture.hpp"

namespace ballpit::ui {

/// The picture's walls, over those of its ghost.
void draw_walls(const Picture& picture, Brush& brush);

}  // namespace ballpit::ui
