// What Copy and Duplicate take, and where they put it.
#pragma once

#include "ui/tools/annotation_set.hpp"
#include "ui/tools/things.hpp"

namespace ballpit::ui {

struct Clipping {
  Scene things;
  View annotations;

  [[nodiscard]] bool is_empty() const;
  [[nodiscard]] Vec2 centre() const;
  /// The nearest shift that leaves every ball, emitter, label and ruler in the box.
  [[nodiscard]] Vec2 shift_within(Vec2 box, Vec2 wanted) const;
  /// A step of this size down and to the right, or the other way where the box ends.
  [[nodiscard]] Vec2 step_aside(Vec2 box, double size) const;
  void move_by(Vec2 shift);
};

}  // namespace ballpit::ui
