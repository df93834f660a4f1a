#include "ui/draw/photographer.hpp"

namespace ballpit::ui {

Photographer::Photographer(View view, const World& world)
    : view_(std::move(view)),
      paths_(view_.marks.size(), {Trace(world.frame()), Trace(world.frame())}) {
  easel_.follow(Moment(world), view_.display, true);
}

void Photographer::watch(const World& world) {
  for (std::size_t i = 0; i < paths_.size(); ++i) {
    const Id id = view_.marks[i].ball;
    paths_[i].add(world.has(Kind::ball, id) ? std::optional(world.ball(id).position())
                                            : std::nullopt);
  }
  if (view_.display.trails || view_.display.spin)
    easel_.follow(Moment(world), view_.display, false);
}

const Canvas& Photographer::take(const World& world, Vec2 size, Look look) {
  const Moment moment(world, needs_contacts(view_.display));
  easel_.follow(moment, view_.display, false);
  Picture picture{.moment = moment,
                  .camera = Camera::fitting(moment.box(), size),
                  .view = view_,
                  .light = look.light,
                  .density = look.density,
                  .least_radius = look.least_radius};
  canvas_.resize(size);
  easel_.draw(picture, paths_, {}, canvas_);
  return canvas_;
}

}  // namespace ballpit::ui
