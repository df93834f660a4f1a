// How long the arrows of velocity and momentum are.
#pragma once

#include "ui/draw/moment.hpp"

namespace ballpit::ui {

/// px of arrow for one px/frame, and for one unit of momentum. 0 while there is nothing to go by.
struct ArrowScale {
  double velocity = 0;
  double momentum = 0;

  /// For the speeds that the balls have or will reach by falling, so that it lasts for the run.
  static ArrowScale suiting(const Moment& moment);
  /// Stays as it is unless the arrows have grown to several times their proper length.
  void keep_up_with(const Moment& moment);
  /// For the start of a run. A small change to the setup should change the arrows, not the scale.
  void begin_with(const Moment& moment);
};

}  // namespace ballpit::ui
