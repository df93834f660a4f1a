// Which part of the world is shown where.
#pragma once

#include <algorithm>

#include "ballpit/geometry.hpp"

namespace ballpit::ui {

struct Camera {
  Vec2 offset;      ///< where the world's origin appears
  double zoom = 1;  ///< screen units per world px

  [[nodiscard]] Vec2 to_screen(Vec2 world) const { return world * zoom + offset; }
  [[nodiscard]] Vec2 to_world(Vec2 screen) const { return (screen - offset) / zoom; }
  /// The same view on a display with this many pixels to the screen unit.
  [[nodiscard]] Camera scaled(double density) const { return {offset * density, zoom * density}; }

  /// Keeps the world point under `pivot` where it is.
  void zoom_about(Vec2 pivot, double factor) {
    const Vec2 fixed = to_world(pivot);
    zoom = std::clamp(zoom * factor, 1e-4, 1e5);
    offset = pivot - fixed * zoom;
  }

  /// The whole box, centred in the area.
  static Camera fitting(Vec2 box, Vec2 area) {
    const double zoom = std::min(area.x / box.x, area.y / box.y);
    return {(area - box * zoom) / 2, zoom};
  }

  friend bool operator==(const Camera&, const Camera&) = default;
};

}  // namespace ballpit::ui
