// What the tools draw over the box: their grid, the selection, outlines, handles and snaps.
#pragma once

#include "ui/draw/camera.hpp"
#include "ui/tools/tools.hpp"
#include "ui/widgets/widgets.hpp"

namespace ballpit::ui {

/// `camera` goes from the world to the window, in which `pointer`, `area` and the `plates` of the
/// selected labels are. `moment` is the one that is drawn.
void draw_overlay(const Tools& tools, const Status& status, const Moment& moment,
                  std::span<const Area> plates, const Camera& camera, Vec2 pointer, Area area);

}  // namespace ballpit::ui
