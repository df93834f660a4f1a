#include "ui/draw/photographer.hpp"

#include <limits>

namespace ballpit::ui {

Photographer::Photographer(View view, const World& world)
    : view_(std::move(view)),
      look_(Look::of(view_.display)),
      paths_(view_.marks.size(), {Trace(world.frame()), Trace(world.frame())}) {
  easel_.follow(Moment(world), look_, true);
}

void Photographer::watch(const World& world) {
  constexpr double nowhere = std::numeric_limits<double>::quiet_NaN();
  for (std::size_t i = 0; i < paths_.size(); ++i) {
    const Id id = view_.marks[i].ball;
    const Vec2 at = world.has(Kind::ball, id) ? world.ball(id).position() : Vec2{nowhere, nowhere};
    paths_[i].x.add(at.x);
    paths_[i].y.add(at.y);
  }
  if (look_.trails || look_.spin) easel_.follow(Moment(world), look_, false);
}

const Canvas& Photographer::take(const World& world, Vec2 size) {
  const Moment moment(world, look_.needs_contacts());
  easel_.follow(moment, look_, false);
  Picture picture{.moment = moment,
                  .camera = Camera::fitting(moment.box(), size),
                  .look = look_,
                  .view = &view_};
  canvas_.resize(static_cast<int>(size.x), static_cast<int>(size.y));
  easel_.draw(picture, paths_, {}, canvas_);
  return canvas_;
}

}  // namespace ballpit::ui
