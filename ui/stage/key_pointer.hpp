// Works the box from the keyboard: a cross that stands in for the pointer, and keys that select,
// move and throw.
#pragma once

#include "ui/tools/tools.hpp"

namespace ballpit::ui {

class KeyPointer {
 public:
  static constexpr const char* hint =
      "N selects the next thing. Arrows move it, or the cross. Shift+arrow throws. Enter presses, "
      "and again lets go.";

  /// Returns whether the key was one of these. `step` is how far an arrow goes, in the world.
  bool press(const std::string& key, double step, Tools& tools, const Status& status,
             Requests& requests);
  void let_go() { down_ = false; }

  [[nodiscard]] Vec2 at(const Status& status) const;  ///< in the world
  [[nodiscard]] bool is_down() const { return down_; }

 private:
  void select_next(int by, Tools& tools, const Status& status);

  std::optional<Vec2> at_;
  bool down_ = false;
};

}  // namespace ballpit::ui
