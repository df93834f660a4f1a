// Turns wall time into simulated frames, 60 a second on any display.
#pragma once

#include <algorithm>

namespace ballpit::app {

class Pacer {
 public:
  /// What a stall or slow physics leaves beyond a tenth of a second is let go.
  void pass(double seconds, double speed) {
    owed_ = std::min(owed_ + seconds * 60 * speed, std::max(6 * speed, 1.0) + 0.5);
  }
  [[nodiscard]] bool frame_due() const { return owed_ >= 1; }
  /// The share of a frame by which the frames that have been run are ahead of the clock.
  [[nodiscard]] double lead() const { return std::max(1 - owed_, 0.0); }
  void frame_done() { owed_ -= 1; }
  void reset() { *this = {}; }

 private:
  double owed_ = 0.5;  // half a frame of slack, so that a 60 Hz display's jitter skips none
};

}  // namespace ballpit::app
