// A line on the terminal that says how far a long job has got.
#pragma once

#include <chrono>

namespace ballpit::app {

/// Silent for the first half second, and when standard error is not a terminal.
class ProgressLine {
 public:
  explicit ProgressLine(double frames);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  void update(double done);
  void clear();

 private:
  using Clock = std::chrono::steady_clock;
  double total_;
  bool on_terminal_;
  bool shown_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_ = start_ + std::chrono::milliseconds(500);
};

}  // namespace ballpit::app
