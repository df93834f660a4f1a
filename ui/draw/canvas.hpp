// Smooth-edged shapes, drawn on the CPU. That is several times faster than textured quads when
// there are many balls and no GPU, and it lets pictures be made with no display at all.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "ballpit/scene.hpp"

namespace ballpit::ui {

struct Area {
  Vec2 from;
  Vec2 to;

  [[nodiscard]] Vec2 size() const { return to - from; }
  [[nodiscard]] Vec2 centre() const { return (from + to) / 2; }
  [[nodiscard]] bool holds(Vec2 point) const { return meets({point, point}); }
  [[nodiscard]] bool meets(const Area& other) const {
    return from.x < other.to.x && other.from.x < to.x && from.y < other.to.y && other.from.y < to.y;
  }
  friend bool operator==(const Area&, const Area&) = default;
};

struct Canvas {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels{};  ///< 0x00RRGGBB, row by row

  void resize(int new_width, int new_height);
  void resize(Vec2 size);  ///< to the nearest pixel
  void fill(Color color);
  std::uint32_t* row(int y) { return pixels.data() + std::ptrdiff_t{y} * width; }
  [[nodiscard]] Color at(int x, int y) const {
    return Color{pixels.at(static_cast<std::size_t>(std::ptrdiff_t{y} * width + x))};
  }
  [[nodiscard]] Vec2 size() const { return {1.0 * width, 1.0 * height}; }
  /// Three bytes a pixel.
  [[nodiscard]] std::vector<std::uint8_t> rgb() const;
};

Color mix(Color from, Color to, double share);
/// Red, green and blue, each from 0 to 1.
std::array<double, 3> channels_of(Color color);
/// The ratio that WCAG defines, from 1 to 21.
double contrast(Color a, Color b);
/// Shaded as little as will let words in it be read on this ground.
Color readable(Color color, Color ground);

/// Breaks a stroke into equal dashes and gaps. Lengths are in pixels along it.
struct Dashes {
  double period = 0;  ///< 0 for an unbroken stroke
  double shift = 0;
};

/// A part of a circle. Angles are in radians, clockwise on screen from +x.
struct Bend {
  Circle circle;
  double start = 0;
  double sweep = 0;  ///< the other way if negative
};

/// Draws on some rows of a canvas, so that threads can share one. Pixel (0, 0) spans 0..1.
class Brush {
 public:
  explicit Brush(Canvas& canvas) : Brush(canvas, 0, canvas.height) {}
  Brush(Canvas& canvas, int top, int bottom) : canvas_(canvas), top_(top), bottom_(bottom) {}

  [[nodiscard]] Vec2 canvas_size() const { return canvas_.size(); }
  [[nodiscard]] bool reaches(Circle circle) const {
    const double r = circle.r + 2;
    return circle.centre.y + r > top_ && circle.centre.y - r < bottom_ && circle.centre.x + r > 0 &&
           circle.centre.x - r < canvas_.width;
  }

  /// Fills all its rows: one colour in the rectangle and another around it.
  void backdrop(Vec2 from, Vec2 to, Color inside, Color outside);
  /// Fills all its rows from a canvas of the same size.
  void copy(const Canvas& source);
  /// Has sharp edges: it takes the pixels whose centres it covers.
  void rectangle(Vec2 from, Vec2 to, Color color, double opacity = 1);
  void disc(Circle circle, Color color, double opacity = 1);
  void ring(Circle circle, double width, Color color, double opacity = 1);
  void line(Vec2 from, Vec2 to, double width, Color color, double opacity = 1, Dashes dashes = {});
  /// Its dashes run clockwise from `start`.
  void arc(Bend bend, double width, Color color, double opacity = 1, Dashes dashes = {});

 private:
  struct Span {
    int begin;
    int end;
  };
  [[nodiscard]] Span rows(double low, double high) const;
  [[nodiscard]] Span columns(double low, double high) const;
  template <class Visit>
  void for_pixels_near(Circle circle, double spread, Visit visit);
  void small_disc(Circle circle, Color color, double opacity);

  Canvas& canvas_;
  int top_;
  int bottom_;
};

}  // namespace ballpit::ui
