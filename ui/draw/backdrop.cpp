#include "ui/draw/backdrop.hpp"

#include <utility>

#include "ui/draw/grid.hpp"

namespace ballpit::ui {
namespace {

void draw_grid(const Picture& picture, Brush& brush) {
  const double half = std::max(std::round(picture.density), 1.0) / 2;
  for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
    for (const GridLine& line : grid_lines(picture, axis, brush.canvas_size().*axis)) {
      Vec2 from = picture.at({});
      Vec2 to = picture.at(picture.moment.box());
      from.*axis = line.pixel - half;
      to.*axis = line.pixel + half;
      brush.rectangle(from, to, picture.colors().quiet, line.major ? 0.26 : 0.07);
    }
  }
}

std::int64_t frames_to_draw(const Path& path, const Moment& moment) {
  return std::clamp(moment.scene.progress.frame + 1, path.x.begin(), path.x.end()) - path.x.begin();
}

}  // namespace

void draw_empty_box(const Picture& picture, Brush& brush) {
  const Palette& colors = picture.colors();
  Vec2 from = picture.at({});
  Vec2 to = picture.at(picture.moment.box());
  brush.backdrop(from, to, colors.box, colors.outside);
  if (picture.shows().grid) draw_grid(picture, brush);
  // The sides are just outside the box, so that they are not seen when it fills the picture.
  from -= Vec2{1, 1} * picture.density;
  to += Vec2{1, 1} * picture.density;
  for (const Vec2 corner : {Vec2{from.x, to.y}, Vec2{to.x, from.y}}) {
    for (const Vec2 end : {from, to}) brush.line(corner, end, 2 * picture.density, colors.control);
  }
}

const Canvas& Backdrop::update(const Picture& picture, const Canvas& like,
                               std::span<const Path> paths, std::span<const Path> ghost_paths) {
  const Setting setting{picture.camera,       like.size(),     picture.moment.box(), picture.light,
                        picture.shows().grid, picture.scale(), picture.density};
  const std::size_t marks = picture.view.marks.size();
  bool stale = std::exchange(setting_, setting) != setting || pens_.size() != 2 * marks;
  pens_.resize(2 * marks);

  const Path none{Trace(), Trace()};
  std::vector<std::pair<const Path*, std::int64_t>> wanted;
  for (std::size_t i = 0; i < pens_.size(); ++i) {
    const bool ghost = i < marks;
    const std::size_t index = ghost ? i : i - marks;
    const Mark& mark = picture.view.marks[index];
    const Moment* const moment = ghost ? picture.ghost : &picture.moment;
    const std::span<const Path> list = ghost ? ghost_paths : paths;
    const Path& path = moment != nullptr && index < list.size() ? list[index] : none;
    const std::int64_t frames = moment != nullptr ? frames_to_draw(path, *moment) : 0;
    wanted.emplace_back(&path, frames);

    Pen& pen = pens_[i];
    // A ball that has gone keeps the size and colour that it was last seen with.
    Style style{mark.path, mark.strobe, ghost, pen.style.r, pen.style.color};
    if (const Ball* const ball = moment != nullptr ? moment->ball(mark.ball) : nullptr) {
      style.r = ball->r;
      style.color = picture.color_of(*ball);
    }
    if (style.r == 0) style.color = picture.colors().quiet;
    stale |= std::exchange(pen.style, style) != style || frames < pen.frames ||
             pen.latest != path.at(path.x.begin() + pen.frames - 1);
  }
  if (stale) {
    canvas_.resize(like.width, like.height);
    Brush brush(canvas_);
    draw_empty_box(picture, brush);
    for (Pen& pen : pens_) pen = {.style = pen.style};
  }
  for (std::size_t i = 0; i < pens_.size(); ++i)
    extend(pens_[i], *wanted[i].first, wanted[i].second, picture);
  return canvas_;
}

void Backdrop::extend(Pen& pen, const Path& path, std::int64_t frames, const Picture& picture) {
  const Style& style = pen.style;
  if (!style.line && style.strobe == 0) return;
  Brush brush(canvas_);
  const double unit = picture.density;
  // Opaque, so that joints and crossings are no darker than the rest.
  const Color color = mix(style.color, picture.colors().box, 0.2);
  for (; pen.frames < frames; ++pen.frames) {
    pen.latest = path.at(path.x.begin() + pen.frames);
    if (!pen.latest) {
      pen.tip.reset();
      continue;
    }
    const Vec2 at = picture.at(*pen.latest);
    if (!pen.tip) pen.tip = at;
    if (const double step = length(at - *pen.tip); style.line && step >= 2 * unit) {
      brush.line(*pen.tip, at, 1.75 * unit, color, 1,
                 style.ghost ? Dashes{11 * unit, -pen.travelled} : Dashes{});
      pen.travelled += step;
      pen.tip = at;
    }
    if (style.strobe > 0 && pen.frames % style.strobe == 0 &&
        (!pen.flash || length(at - *pen.flash) >= unit)) {
      const double r = std::max(style.r * picture.camera.zoom, 3 * unit);
      brush.ring({at, r}, 1.25 * unit, color, style.ghost ? 0.6 : 1);
      if (r >= 6 * unit) brush.disc({at, 2 * unit}, color);
      pen.flash = at;
    }
  }
}

}  // namespace ballpit::ui
