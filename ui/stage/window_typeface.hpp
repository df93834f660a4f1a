// The window's font, for words on a canvas.
#pragma once

#include "ui/draw/lettering.hpp"

namespace ballpit::ui {

/// Reads ImGui's atlas, which apply_theme() makes at the display's pixel density.
class WindowTypeface : public Typeface {
 public:
  [[nodiscard]] double height() const override;
  [[nodiscard]] double width(std::string_view text) const override;
  void write(std::string_view text, Vec2 corner, Color color, Canvas& canvas) const override;
};

}  // namespace ballpit::ui
