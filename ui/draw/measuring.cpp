#include "ui/draw/measuring.hpp"

#include <numbers>

#include "ballpit/support/turning.hpp"
#include "ui/draw/ticks.hpp"

namespace ballpit::ui {
namespace {

void draw_arrows(const Picture& picture, const Moment& moment, const ArrowKind& kind,
                 Brush& brush) {
  const std::vector<Ball>& all = moment.scene.balls;
  for (std::size_t i = 0; i < all.size(); i += all.size() / Trails::most_balls + 1) {
    if (all[i].pinned) continue;
    draw_arrow(brush, picture.at(all[i].position()), kind.value_of(all[i]) * kind.pixels,
               kind.style);
  }
}

void draw_angle(const Picture& picture, Vec2 from, Vec2 line, Color color, Brush& brush) {
  const double unit = picture.density;
  const double r = std::min(34 * unit, 0.5 * length(line));
  const double level = line.x < 0 ? std::numbers::pi : 0;
  const double sweep = std::remainder(std::atan2(line.y, line.x) - level, 2 * std::numbers::pi);
  if (std::abs(sweep) * r < 2 * unit) return;
  brush.line(from, from + Vec2{std::cos(level), 0} * (1.4 * r), unit, color, 0.8, {6 * unit, 0});
  brush.arc({{from, r}, level, sweep}, unit, color, 0.8);
}

void draw_ruler(const Picture& picture, const Ruler& ruler, Brush& brush) {
  const Palette& colors = picture.colors();
  const double unit = picture.density;
  const Vec2 from = picture.at(ruler.from);
  const Vec2 to = picture.at(ruler.to);
  const double size = length(to - from);
  if (size > 0) {
    const Vec2 along = (to - from) / size;
    const Vec2 side = perpendicular(along) * unit;
    brush.line(from, to, 4 * unit, colors.box, 0.5);
    brush.line(from, to, 1.5 * unit, colors.yellow);
    draw_angle(picture, from, to - from, colors.yellow, brush);

    const double pixels = picture.camera.zoom / picture.scale().factor(quantities::length);
    const double pitch = round_step(14 * unit / pixels) * pixels;
    // Only the ticks near the canvas, as the zoom may make millions.
    const double middle = dot(brush.canvas_size() / 2 - from, along);
    const double reach = length(brush.canvas_size()) / 2;
    for (auto i = std::llround(std::max((middle - reach) / pitch, 1.0));
         static_cast<double>(i) * pitch < std::min(size, middle + reach); ++i) {
      const Vec2 at = from + along * (static_cast<double>(i) * pitch);
      brush.line(at - side * 3, at + side * 3, unit, colors.yellow);
    }
  }
  for (const Vec2 end : {from, to}) {
    brush.disc({end, 5 * unit}, colors.box, 0.8);
    brush.ring({end, 4 * unit}, 1.5 * unit, colors.yellow);
  }
}

/// Of the balls that are not pinned.
std::optional<Vec2> centre_of_mass(const Scene& scene) {
  Vec2 moment;
  double mass = 0;
  for (const Ball& ball : scene.balls) {
    if (ball.pinned) continue;
    moment += ball.position() * ball.mass;
    mass += ball.mass;
  }
  return mass > 0 ? std::optional(moment / mass) : std::nullopt;
}

}  // namespace

void draw_arrow(Brush& brush, Vec2 from, Vec2 shift, const ArrowStyle& style) {
  const double size = length(shift);
  if (size < 1.4 * style.width) return;
  const Vec2 back = shift * (std::min(4 * style.width, size / 2) / size);
  const Vec2 tip = from + shift;
  const auto strokes = [&](double width, Color color, double opacity) {
    brush.line(from, tip, width, color, opacity);
    for (const double side : {-0.5, 0.5})
      brush.line(tip, tip - back + perpendicular(back) * side, width, color, opacity);
  };
  if (style.edge) strokes(style.width + 2, *style.edge, 0.6);
  strokes(style.width, style.color, 1);
}

bool has_few_balls(const Moment& moment) {
  return std::ranges::count(moment.scene.balls, false, &Ball::pinned) <= 8;
}

std::vector<ArrowKind> arrow_kinds(const Picture& picture) {
  if (!picture.shows().velocity && !picture.shows().momentum) return {};
  const Palette& colors = picture.colors();
  const ArrowScale scale = picture.arrows ? *picture.arrows : ArrowScale::suiting(picture.moment);
  const bool few = has_few_balls(picture.moment);
  const double width = (few ? 2 : 1.5) * picture.density;
  const std::optional<Color> edge = few ? std::optional(colors.box) : std::nullopt;
  std::vector<ArrowKind> kinds;
  if (picture.shows().momentum && scale.momentum > 0) {
    kinds.push_back({quantities::momentum,
                     true,
                     scale.momentum * picture.camera.zoom,
                     {width * (picture.shows().velocity ? 2.2 : 1.3), colors.orange, edge}});
  }
  if (picture.shows().velocity && scale.velocity > 0) {
    kinds.push_back({quantities::speed,
                     false,
                     scale.velocity * picture.camera.zoom,
                     {width, colors.text, picture.shows().momentum ? std::nullopt : edge}});
  }
  return kinds;
}

void draw_centre_sign(const Picture& picture, Brush& brush, Vec2 at) {
  const Palette& colors = picture.colors();
  const double unit = picture.density;
  brush.disc({at, 7.5 * unit}, colors.box, 0.85);
  brush.ring({at, 5.5 * unit}, 1.5 * unit, colors.green);
  for (const Vec2 arm : {Vec2{8 * unit, 0}, Vec2{0, 8 * unit}})
    brush.line(at - arm, at + arm, 1.5 * unit, colors.green);
}

std::string ruler_reading(const Ruler& ruler, const Scale& scale) {
  const Vec2 line = ruler.to - ruler.from;
  const double degrees = std::atan2(std::abs(line.y), std::abs(line.x)) * 180 / std::numbers::pi;
  return scale.text(length(line), quantities::length) + ", " +
         scale.text(std::round(10 * degrees) / 10, quantities::angle);
}

void draw_measuring(const Picture& picture, Brush& brush) {
  for (const ArrowKind& kind : arrow_kinds(picture)) {
    if (picture.ghost != nullptr && has_few_balls(*picture.ghost)) {
      const Color faint = mix(kind.style.color, picture.colors().box, 0.45);
      ArrowKind ghostly = kind;
      ghostly.style = {kind.style.width * 0.75, faint};
      draw_arrows(picture, *picture.ghost, ghostly, brush);
    }
    draw_arrows(picture, picture.moment, kind, brush);
  }
  for (const ForceArrow& arrow : picture.forces)
    draw_arrow(brush, arrow.from, arrow.shift,
               {2.25 * picture.density, arrow.color, picture.colors().box});
  if (picture.shows().centre_of_mass) {
    if (const std::optional<Vec2> centre = centre_of_mass(picture.moment.scene))
      draw_centre_sign(picture, brush, picture.at(*centre));
  }
  for (const Ruler& ruler : picture.view.rulers) draw_ruler(picture, ruler, brush);
}

}  // namespace ballpit::ui
