// The words on a picture. They are in its pixels, so they keep step with it and are exported.
#pragma once

#include "ui/draw/lettering.hpp"
#include "ui/draw/picture.hpp"

namespace ballpit::ui {

/// `top` is what draw() returned. Returns where each of the view's labels went, if it is on show.
std::vector<std::optional<Area>> write_captions(const Picture& picture, double top,
                                                const Typeface& typeface, Canvas& canvas);

}  // namespace ballpit::ui
