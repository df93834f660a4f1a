// The window's font, for words on a canvas.
#pragma once

#include "ui/draw/lettering.hpp"

namespace ballpit::ui {

/// ImGui's texture of letters, which apply_theme() makes at the display's pixel density.
class FontAtlas {
 public:
  FontAtlas();
  /// From 0 to 1, blended between the nearest texels as a GPU would.
  [[nodiscard]] double cover(Vec2 uv) const;

 private:
  unsigned char* pixels_ = nullptr;
  int width_ = 0;
  int height_ = 0;
};

class WindowTypeface : public Typeface {
 public:
  [[nodiscard]] double height() const override;
  [[nodiscard]] double width(std::string_view text) const override;
  void write(std::string_view text, Vec2 corner, Color color, Canvas& canvas) const override;
};

}  // namespace ballpit::ui
