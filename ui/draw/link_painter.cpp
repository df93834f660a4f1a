#include "ui/draw/link_painter.hpp"

#include <numbers>

#include "ballpit/support/turning.hpp"
#include "ui/draw/ticks.hpp"

namespace ballpit::ui {
namespace {

/// `swing` is how far it goes to each side.
std::vector<Vec2> zigzag(Vec2 from, Vec2 to, double swing) {
  if (from == to) return {from, to};
  constexpr int bends = 20;
  const Vec2 side = perpendicular(to - from) * (swing / length(to - from));
  std::vector<Vec2> points{from};
  for (int i = 1; i < bends; ++i)
    points.push_back(from + (to - from) * i / bends + side * (i % 2 == 0 ? 1 : -1));
  points.push_back(to);
  return points;
}

LinkStroke plain_stroke(const Picture& picture, const Link& link) {
  const Palette& colors = picture.colors();
  if (link.slack) return {colors.rope, 1.5 * picture.density};
  return {colors.quiet, (link.spring ? 1.25 : 2) * picture.density};
}

void draw_fittings(const Picture& picture, const Link& link, Brush& brush) {
  const Palette& colors = picture.colors();
  const double size = picture.density;
  if (link.anchor) brush.disc({picture.at(*link.anchor), 4 * size}, colors.segment);
  for (const Vec2 pulley : link.over) {
    const Vec2 hub = picture.at(pulley);
    brush.disc({hub, 7 * size}, colors.control);
    brush.ring({hub, 7 * size}, 2 * size, colors.segment);
    brush.disc({hub, 2 * size}, colors.segment);
  }
}

}  // namespace

double full_tension(const Picture& picture) {
  std::vector<double> sizes;
  std::optional<double> weakest;
  for (const Link& link : picture.moment.scene.links) {
    sizes.push_back(std::abs(link.tension));
    if (link.breaks && *link.breaks > 0)
      weakest = std::min(*link.breaks, weakest.value_or(*link.breaks));
  }
  if (weakest) return *weakest;
  const double factor = picture.scale().factor(quantities::force);
  const double high = seldom_exceeded(std::move(sizes));
  return round_step(high > 0 ? std::max(high, 1e-6) * factor : 1) / factor;
}

LinkStroke loaded_stroke(const Picture& picture, double load) {
  constexpr double least_push = 0.005;  // or rounding would make an idle rod flicker
  const Palette& colors = picture.colors();
  const double share = std::min(std::abs(load), 1.0);
  return {mix(colors.quiet, load < 0 ? colors.blue : colors.red, std::sqrt(share)),
          (1.5 + 3.5 * share) * picture.density,
          {load < -least_push ? 9 * picture.density : 0}};
}

void draw_strain_dial(const Picture& picture, Brush& brush, Vec2 at, double share) {
  const Palette& colors = picture.colors();
  const Circle dial{at, 6 * picture.density};
  const double width = 3 * picture.density;
  brush.disc({at, dial.r + width}, colors.box);
  brush.ring(dial, width, colors.control);
  brush.arc({dial, -std::numbers::pi / 2, 2 * std::numbers::pi * std::min(share, 1.0)}, width,
            colors.text);
}

void draw_links(const Picture& picture, Brush& brush) {
  const bool shows_load = picture.shows().tension;
  const double full = shows_load ? full_tension(picture) : 0;
  for (const Link& link : picture.moment.scene.links) {
    std::vector<Vec2> points = picture.moment.path(link);
    for (Vec2& point : points) point = picture.at(point);
    if (link.spring && !link.slack) points = zigzag(points[0], points[1], 4 * picture.density);
    const LinkStroke stroke =
        shows_load ? loaded_stroke(picture, link.tension / full) : plain_stroke(picture, link);
    for (std::size_t i = 1; i < points.size(); ++i) stroke.draw(brush, points[i - 1], points[i]);
    draw_fittings(picture, link, brush);
    // An empty dial would pass for a joint.
    if (shows_load && link.breaks && link.tension > 0.02 * *link.breaks) {
      draw_strain_dial(picture, brush, picture.at(picture.moment.middles(link)[0]),
                       link.tension / *link.breaks);
    }
  }
}

}  // namespace ballpit::ui
