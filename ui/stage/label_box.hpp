// The text box that opens on the stage to type a label.
#pragma once

#include <array>

#include "ui/tools/annotating.hpp"

namespace ballpit::ui {

class LabelBox {
 public:
  /// `at` is in the window.
  void open(const Writing& writing, Vec2 at);
  /// Enter or a click elsewhere keeps what was typed, and Escape drops it.
  void show(const Status& status, Requests& requests);

 private:
  Writing writing_;
  Vec2 at_;
  std::array<char, 1024> typed_{};
  bool has_keyboard_ = false;
};

}  // namespace ballpit::ui
