// Keeps a Record's traces and paths: as the run plays, and by replay for what they have missed.
#pragma once

#include <memory>

#include "ballpit/history/timeline.hpp"
#include "ui/status.hpp"

namespace ballpit::app {

class Tracer {
 public:
  [[nodiscard]] const View& view() const { return view_; }
  /// Keeps the traces that this view shares with the last, and starts the others empty.
  void watch(View view, std::int64_t first_frame, ui::Record& record);
  /// Gives a reading to each trace that has got as far as the run's frame.
  void observe(const Timeline& run, Meter& meter, ui::Record& record) const;
  void forget_from(std::int64_t frame, ui::Record& record);

  /// Whether any trace stops short of the run's last frame.
  [[nodiscard]] bool is_behind(const Timeline& run, const ui::Record& record) const;
  /// Does a little of the work of catching up, on a copy of the run.
  void catch_up(const Timeline& run, ui::Record& record);
  /// Frees that copy.
  void rest() { replay_.reset(); }

 private:
  [[nodiscard]] std::int64_t first_missing(const ui::Record& record) const;

  View view_;
  std::unique_ptr<Timeline> replay_;
  std::int64_t replay_end_ = 0;  // its log may not be the run's from this frame on
};

}  // namespace ballpit::app
