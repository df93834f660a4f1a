#include "ui/draw/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ballpit/support/turning.hpp"

namespace ballpit::ui {
namespace {

/// `alpha` runs from 0 to 256. Red and blue share one multiplication.
std::uint32_t blend(std::uint32_t under, Color color, std::uint32_t alpha) {
  const auto over = static_cast<std::uint32_t>(color);
  const std::uint32_t red_blue = (under & 0xff00ff) * (256 - alpha) + (over & 0xff00ff) * alpha;
  const std::uint32_t green = (under & 0xff00) * (256 - alpha) + (over & 0xff00) * alpha;
  return (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

/// `depth` is how far the pixel's centre is inside the shape.
void shade(std::uint32_t& pixel, Color color, double depth, double opacity) {
  pixel = blend(pixel, color,
                static_cast<std::uint32_t>(std::clamp(depth + 0.5, 0.0, 1.0) * opacity * 256));
}

double half_chord(double r, double dy) { return r > std::abs(dy) ? std::sqrt(r * r - dy * dy) : 0; }

/// The first pixel whose centre is past `edge`.
int pixel_after(double edge, int low, int high) {
  return static_cast<int>(std::clamp<double>(edge + 0.5, low, high));
}

/// How far this place along a stroke is inside a dash.
double depth_in(Dashes dashes, double place) {
  return dashes.period / 4 - std::abs(std::remainder(place - dashes.shift, dashes.period));
}

}  // namespace

void Canvas::resize(int new_width, int new_height) {
  width = new_width;
  height = new_height;
  pixels.resize(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
}

void Canvas::resize(Vec2 size) {
  resize(static_cast<int>(std::lround(size.x)), static_cast<int>(std::lround(size.y)));
}

void Canvas::fill(Color color) { std::ranges::fill(pixels, static_cast<std::uint32_t>(color)); }

std::vector<std::uint8_t> Canvas::rgb() const {
  std::vector<std::uint8_t> bytes(pixels.size() * 3);
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    for (std::size_t c = 0; c < 3; ++c)
      bytes[3 * i + c] = static_cast<std::uint8_t>(pixels[i] >> (16 - 8 * c));
  }
  return bytes;
}

double contrast(Color a, Color b) {
  const auto luminance = [](Color color) {
    std::array<double, 3> linear = channels_of(color);
    for (double& it : linear) it = it <= 0.04045 ? it / 12.92 : std::pow((it + 0.055) / 1.055, 2.4);
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05;
  };
  const double ratio = luminance(a) / luminance(b);
  return std::max(ratio, 1 / ratio);
}

Color readable(Color color, Color ground) {
  constexpr double least_contrast = 4.5;  // WCAG's level AA
  const Color black{0};
  const Color white{0xffffff};
  const Color boldest = contrast(black, ground) > contrast(white, ground) ? black : white;
  Color shaded = color;
  for (int tenths = 1; contrast(shaded, ground) < least_contrast && tenths <= 10; ++tenths)
    shaded = mix(color, boldest, tenths / 10.0);
  return shaded;
}

Color mix(Color from, Color to, double share) {
  return Color{
      blend(static_cast<std::uint32_t>(from), to, static_cast<std::uint32_t>(share * 256))};
}

std::array<double, 3> channels_of(Color color) {
  const auto bits = static_cast<std::uint32_t>(color);
  return {(bits >> 16 & 255) / 255.0, (bits >> 8 & 255) / 255.0, (bits & 255) / 255.0};
}

Brush::Span Brush::rows(double low, double high) const {
  return {pixel_after(low, top_, bottom_), pixel_after(high, top_, bottom_)};
}

Brush::Span Brush::columns(double low, double high) const {
  return {pixel_after(low, 0, canvas_.width), pixel_after(high, 0, canvas_.width)};
}

void Brush::backdrop(Vec2 from, Vec2 to, Color inside, Color outside) {
  const Span inner_rows = rows(from.y, to.y);
  for (int y = top_; y < bottom_; ++y) {
    const Span span = y >= inner_rows.begin && y < inner_rows.end ? columns(from.x, to.x) : Span{};
    std::uint32_t* const pixels = canvas_.row(y);
    std::fill(pixels, pixels + span.begin, static_cast<std::uint32_t>(outside));
    std::fill(pixels + span.begin, pixels + span.end, static_cast<std::uint32_t>(inside));
    std::fill(pixels + span.end, pixels + canvas_.width, static_cast<std::uint32_t>(outside));
  }
}

void Brush::copy(const Canvas& source) {
  const std::ptrdiff_t width = canvas_.width;
  std::copy_n(source.pixels.begin() + top_ * width, (bottom_ - top_) * width,
              canvas_.pixels.begin() + top_ * width);
}

void Brush::rectangle(Vec2 from, Vec2 to, Color color, double opacity) {
  const auto alpha = static_cast<std::uint32_t>(opacity * 256);
  const Span ys = rows(from.y, to.y);
  const Span xs = columns(from.x, to.x);
  for (int y = ys.begin; y < ys.end; ++y) {
    std::uint32_t* const pixels = canvas_.row(y);
    for (int x = xs.begin; x < xs.end; ++x) pixels[x] = blend(pixels[x], color, alpha);
  }
}

// With no branch or root in it, the inner loop is short and vectorises.
void Brush::small_disc(Circle circle, Color color, double opacity) {
  if (circle.r < 0.6) {  // smaller than a pixel: fainter, but never invisible
    opacity *= std::max(circle.r * circle.r / 0.36, 0.5);
    circle.r = 0.6;
  }
  const double outer = circle.r + 0.5;
  const Span ys = rows(circle.centre.y - outer, circle.centre.y + outer);
  const Span xs = columns(circle.centre.x - outer, circle.centre.x + outer);
  const auto most = static_cast<int>(opacity * 256);
  const auto slope = static_cast<float>(most / (2 * circle.r));
  const auto centre = static_cast<float>(circle.centre.x - 0.5);
  for (int y = ys.begin; y < ys.end; ++y) {
    const double dy = y + 0.5 - circle.centre.y;
    const auto left = static_cast<float>(outer * outer - dy * dy);
    std::uint32_t* const pixels = canvas_.row(y);
    for (int x = xs.begin; x < xs.end; ++x) {
      const float dx = static_cast<float>(x) - centre;
      const int alpha = std::clamp(static_cast<int>((left - dx * dx) * slope), 0, most);
      pixels[x] = blend(pixels[x], color, static_cast<std::uint32_t>(alpha));
    }
  }
}

void Brush::disc(Circle circle, Color color, double opacity) {
  if (!reaches(circle)) return;
  if (circle.r < 10) return small_disc(circle, color, opacity);
  const Vec2 centre = circle.centre;
  const auto alpha = static_cast<std::uint32_t>(opacity * 256);
  const Span ys = rows(centre.y - circle.r - 0.5, centre.y + circle.r + 0.5);
  for (int y = ys.begin; y < ys.end; ++y) {
    const double dy = y + 0.5 - centre.y;
    const double outer = half_chord(circle.r + 0.5, dy);
    const double inner = half_chord(circle.r - 0.5, dy);
    const Span all = columns(centre.x - outer, centre.x + outer);
    const Span solid = columns(centre.x - inner, centre.x + inner);
    std::uint32_t* const pixels = canvas_.row(y);
    for (const Span edge : {Span{all.begin, solid.begin}, Span{solid.end, all.end}}) {
      for (int x = edge.begin; x < edge.end; ++x)
        shade(pixels[x], color, circle.r - length({x + 0.5 - centre.x, dy}), opacity);
    }
    for (int x = solid.begin; x < solid.end; ++x) pixels[x] = blend(pixels[x], color, alpha);
  }
}

/// Visits only the pixels on show that are within `spread` of the outline, so a huge circle costs
/// no more than a line across the canvas.
template <class Visit>
void Brush::for_pixels_near(Circle circle, double spread, Visit visit) {
  const Vec2 centre = circle.centre;
  if (!reaches({centre, circle.r + spread})) return;
  const Span ys = rows(centre.y - circle.r - spread, centre.y + circle.r + spread);
  for (int y = ys.begin; y < ys.end; ++y) {
    const double dy = y + 0.5 - centre.y;
    const double outer = half_chord(circle.r + spread, dy);
    const double inner = half_chord(circle.r - spread, dy);
    for (const Span edge : {columns(centre.x - outer, centre.x - inner),
                            columns(centre.x + inner, centre.x + outer)}) {
      for (int x = edge.begin; x < edge.end; ++x)
        visit(canvas_.row(y)[x], Vec2{x + 0.5 - centre.x, dy});
    }
  }
}

void Brush::ring(Circle circle, double width, Color color, double opacity) {
  for_pixels_near(circle, width / 2 + 0.5, [&](std::uint32_t& pixel, Vec2 offset) {
    shade(pixel, color, width / 2 - std::abs(length(offset) - circle.r), opacity);
  });
}

void Brush::arc(Bend bend, double width, Color color, double opacity, Dashes dashes) {
  const double r = bend.circle.r;
  const double half = std::abs(bend.sweep) / 2;
  const double middle = bend.start + bend.sweep / 2;
  // Turned back by this, the arc lies evenly about +x, and one tip stands for both.
  const Vec2 back{std::cos(middle), -std::sin(middle)};
  const Vec2 tip = Vec2{std::cos(half), std::sin(half)} * r;
  for_pixels_near(bend.circle, width / 2 + 0.5, [&](std::uint32_t& pixel, Vec2 offset) {
    const Vec2 point = turned(offset, back);
    const Vec2 folded{point.x, std::abs(point.y)};
    const bool beside = half >= std::numbers::pi || cross(folded, tip) > 0;
    double depth = width / 2 - (beside ? std::abs(length(offset) - r) : length(folded - tip));
    if (dashes.period > 0 && depth > -0.5)
      depth =
          std::min(depth, depth_in(dashes, (std::atan2(point.y, point.x) + bend.sweep / 2) * r));
    if (depth > -0.5) shade(pixel, color, depth, opacity);
  });
}

void Brush::line(Vec2 from, Vec2 to, double width, Color color, double opacity, Dashes dashes) {
  const double spread = width / 2 + 0.5;
  const Vec2 along = to - from;
  const double inverse = 1 / std::max(dot(along, along), 1e-12);
  const Span ys = rows(std::min(from.y, to.y) - spread, std::max(from.y, to.y) + spread);
  for (int y = ys.begin; y < ys.end; ++y) {
    // The stretch of the line that passes near this row.
    const auto x_at = [&](double height, double level) {
      return from.x +
             along.x * (along.y == 0 ? level : std::clamp((height - from.y) / along.y, 0.0, 1.0));
    };
    const double a = x_at(y + 0.5 - spread, 0);
    const double b = x_at(y + 0.5 + spread, 1);
    const Span xs = columns(std::min(a, b) - spread, std::max(a, b) + spread);
    for (int x = xs.begin; x < xs.end; ++x) {
      const Vec2 offset = Vec2{x + 0.5, y + 0.5} - from;
      const Vec2 away = offset - along * std::clamp(dot(offset, along) * inverse, 0.0, 1.0);
      double depth = width / 2 - length(away);
      if (dashes.period > 0)
        depth = std::min(depth, depth_in(dashes, dot(offset, along) * std::sqrt(inverse)));
      shade(canvas_.row(y)[x], color, depth, opacity);
    }
  }
}

}  // namespace ballpit::ui
