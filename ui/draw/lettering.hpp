// Puts words on a canvas so that none covers another.
#pragma once

#include <optional>
#include <string_view>

#include "ui/draw/palette.hpp"

namespace ballpit::ui {

/// Sizes are in pixels. Each text is one line of UTF-8.
class Typeface {
 public:
  virtual ~Typeface() = default;
  [[nodiscard]] virtual double height() const = 0;
  [[nodiscard]] virtual double width(std::string_view text) const = 0;
  virtual void write(std::string_view text, Vec2 corner, Color color, Canvas& canvas) const = 0;
};

/// First come, first served: words for which there is no room are left out.
class Lettering {
 public:
  /// A place for words: just clear of a circle, on the side that `toward` points to. They are
  /// centred on it if that is zero.
  struct Spot {
    Circle by;
    Vec2 toward{};
  };

  Lettering(const Typeface& typeface, const Palette& colors, Canvas& canvas)
      : typeface_(typeface), colors_(colors), canvas_(canvas) {}

  /// Takes the first spot that is free, and wraps long lines. A spot on the canvas keeps its words
  /// wholly on it.
  std::optional<Area> put(std::string_view text, Color color, const std::vector<Spot>& spots,
                          double backing = 0.7);
  void reserve(const Area& plate) { taken_.push_back(plate); }

 private:
  [[nodiscard]] std::vector<std::string_view> lines_of(std::string_view text) const;

  const Typeface& typeface_;
  const Palette& colors_;
  Canvas& canvas_;
  std::vector<Area> taken_;
};

}  // namespace ballpit::ui
