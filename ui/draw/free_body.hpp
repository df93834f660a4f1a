// Free-body diagrams: an arrow for each cause of force on a ball, and one for their sum.
#pragma once

#include <span>
#include <string_view>

#include "ui/draw/canvas.hpp"
#include "ui/draw/moment.hpp"

namespace ballpit::ui {

struct Picture;

struct ForceArrow {
  std::string_view name;
  Vec2 force;
  Vec2 from;  ///< this and the next are in the picture's pixels
  Vec2 shift;
  Color color;
};

/// Keeps one scale from frame to frame, so that a hit does not shrink every other arrow.
class FreeBodies {
 public:
  /// Of the selected balls, or with `forces` in the view, of a few balls or else the marked ones.
  /// The forces are the means over the frame that is about to run.
  std::vector<ForceArrow> arrows(const Picture& picture, std::span<const Id> selected);

 private:
  void keep_up_with(double largest, std::vector<Id> balls, std::int64_t frame);

  double usual_force_ = 0;
  int frames_astray_ = 0;
  std::vector<Id> balls_;
  std::int64_t frame_ = 0;
};

}  // namespace ballpit::ui
