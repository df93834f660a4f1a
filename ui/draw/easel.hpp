// Draws the frames of a run in turn, keeping what one picture hands on to the next.
#pragma once

#include "ui/draw/backdrop.hpp"

namespace ballpit::ui {

class Easel {
 public:
  /// Shows it a frame, whether or not that is drawn.
  void follow(const Moment& moment, const Display& display, bool at_start) {
    if (display.trails || display.spin || trails_.shows_turning(moment)) trails_.follow(moment);
    at_start ? arrows_.begin_with(moment) : arrows_.keep_up_with(moment);
  }

  /// Completes the picture and draws it. Returns as ui::draw() does.
  double draw(Picture& picture, std::span<const Path> paths, std::span<const Path> ghost_paths,
              Canvas& canvas, std::span<const Id> selected = {}) {
    picture.forces = free_bodies_.arrows(picture, selected);
    picture.trails = &trails_;
    picture.arrows = arrows_;
    if (picture.shows().grid || !picture.view.marks.empty())
      picture.backdrop = &backdrop_.update(picture, canvas, paths, ghost_paths);
    return ui::draw(picture, canvas);
  }

 private:
  Trails trails_;
  ArrowScale arrows_;
  Backdrop backdrop_;
  FreeBodies free_bodies_;
};

}  // namespace ballpit::ui
