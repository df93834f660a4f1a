// The picture between two frames, so that motion is even on a display of any rate.
#pragma once

#include "ui/draw/moment.hpp"

namespace ballpit::ui {

class Glide {
 public:
  /// `now` as it was `lag` of a frame before, going by the moment that came before it. Good until
  /// the next call.
  const Moment& behind(const Moment& now, double lag);

 private:
  Scene before_;
  Scene latest_;
  Moment between_;
};

}  // namespace ballpit::ui
