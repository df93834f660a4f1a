// The panel in a picture's corner that says what its colours, arrows and signs stand for.
#pragma once

#include "ui/draw/lettering.hpp"
#include "ui/draw/picture.hpp"

namespace ballpit::ui {

/// `top` is what draw() returned. Returns the room that it took, if there was anything to explain.
std::optional<Area> draw_key(const Picture& picture, double top, const Typeface& typeface,
                             Canvas& canvas);

}  // namespace ballpit::ui
