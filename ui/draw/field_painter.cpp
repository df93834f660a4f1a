#include "ui/draw/field_painter.hpp"

#include <cmath>

#include "ballpit/model/region.hpp"
#include "ballpit/support/turning.hpp"
#include "ui/draw/measuring.hpp"

namespace ballpit::ui {
namespace {

constexpr double sign_pitch = 56;  // in units of line width

Color color_of_field(const ForceField& field, const Palette& colors) {
  if (field.fluid > 0) return colors.blue;
  return field.slowing > 0 ? colors.green : colors.purple;
}

/// Calls `visit` with each point of a lattice that is both in the region and on the canvas.
template <class Visit>
void for_each_sign(const Picture& picture, const Region& region, Vec2 canvas, Visit visit) {
  const Vec2 low = picture.at(region.low);
  const Vec2 size = picture.at(region.high) - low;
  const auto places = [&](double Vec2::*axis) {
    const double count = std::max(std::round(size.*axis / (sign_pitch * picture.density)), 1.0);
    const double pitch = size.*axis / count;
    std::vector<double> found;
    if (pitch < 12 * picture.density) return found;
    const double first = std::max(std::floor(-(low.*axis) / pitch), 0.0);
    for (int i = 0; first + i < count && low.*axis + (first + i) * pitch < canvas.*axis; ++i)
      found.push_back(low.*axis + (first + i + 0.5) * pitch);
    return found;
  };
  const std::vector<double> columns = places(&Vec2::x);
  for (const double y : places(&Vec2::y)) {
    for (const double x : columns) {
      if (!region.circle ||
          overlaps(picture.on_screen(*region.circle), {{x, y}, -10 * picture.density}))
        visit(Vec2{x, y});
    }
  }
}

void draw_field(const Picture& picture, const ForceField& field, Brush& brush) {
  const Palette& colors = picture.colors();
  const double unit = picture.density;
  const Region region(field, picture.moment.scene.settings);
  const Color color = color_of_field(field, colors);
  const double tint = field.fluid > 0 || field.slowing > 0 ? 0.18 : 0.06;
  if (region.circle) {
    brush.disc(picture.on_screen(*region.circle), color, tint);
    brush.ring(picture.on_screen(*region.circle), unit, color, 0.6);
  } else {
    const Vec2 from = picture.at(region.low);
    const Vec2 to = picture.at(region.high);
    brush.rectangle(from, to, color, tint);
    for (const Vec2 corner : {Vec2{from.x, to.y}, Vec2{to.x, from.y}}) {
      for (const Vec2 end : {from, to}) brush.line(corner, end, unit, color, 0.6);
    }
  }
  const auto frame = static_cast<double>(picture.moment.scene.progress.frame);
  const double swing = field.period > 0 ? direction_at(frame / field.period).x : 1;
  const auto faint = [&](Color ink) { return mix(ink, colors.box, 0.55); };
  for_each_sign(picture, region, brush.canvas_size(), [&](Vec2 at) {
    const auto arrow = [&](Vec2 way, double share, Color ink) {
      const Vec2 shift = way == Vec2{} ? way : way * (22 * unit * share / length(way));
      draw_arrow(brush, at - shift / 2, shift, {1.25 * unit, faint(ink)});
    };
    arrow({field.ax, field.ay}, swing, colors.green);
    arrow({field.ex, field.ey}, swing, colors.yellow);
    if (field.fluid > 0) arrow({field.vx, field.vy}, 1, colors.blue);
    // As in a textbook: a dot comes out of the page, and a cross goes into it.
    if (field.magnetic != 0) brush.ring({at, 6 * unit}, unit, faint(colors.purple));
    if (field.magnetic > 0) brush.disc({at, 1.75 * unit}, faint(colors.purple));
    for (const Vec2 arm : {Vec2{4, 4} * unit, Vec2{4, -4} * unit}) {
      if (field.magnetic < 0) brush.line(at - arm, at + arm, unit, faint(colors.purple));
    }
  });
}

}  // namespace

void draw_fields(const Picture& picture, Brush& brush) {
  for (const ForceField& field : picture.moment.scene.fields) draw_field(picture, field, brush);
}

std::string field_caption(const ForceField& field, const Scale& scale) {
  std::string words;
  const auto add = [&](const char* name, double size, const Quantity& quantity) {
    if (size == 0) return;
    words.append(words.empty() ? "" : ", ").append(name);
    if (scale.si) words.append(" ").append(scale.text(size, quantity, 3));
  };
  add("acceleration", length({field.ax, field.ay}), quantities::acceleration);
  add("electric", length({field.ex, field.ey}), quantities::electric);
  add("magnetic", field.magnetic, quantities::magnetic);
  add("fluid", field.fluid, quantities::fluid);
  add("slowing", field.slowing, quantities::acceleration);
  return field.name + (field.name.empty() || words.empty() ? "" : ": ") + words;
}

void draw_ball_signs(const Picture& picture, const Ball& ball, Circle circle, Brush& brush) {
  const double unit = picture.density;
  if (ball.charge != 0) {
    const double arm = std::min(0.6 * circle.r, 8 * unit);
    for (const Vec2 half : {Vec2{arm, 0}, Vec2{0, ball.charge > 0 ? arm : 0}})
      brush.line(circle.centre - half, circle.centre + half, std::min(arm / 2, 2 * unit),
                 picture.colors().box);
  }
  if (ball.push == Vec2{} || ball.pinned || picture.shows().forces) return;
  const Vec2 way = ball.push / length(ball.push);
  draw_arrow(brush, circle.centre - way * (circle.r + 18 * unit), way * (16 * unit),
             {1.75 * unit, picture.colors().orange});
}

}  // namespace ballpit::ui
