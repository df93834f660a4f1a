// A timeline, and the record that the plots and checks keep of it.
#pragma once

#include <memory>

#include "ballpit/history/timeline.hpp"
#include "ui/status.hpp"

namespace ballpit::app {

class RecordedRun {
 public:
  /// Measuring more balls than this at every frame would slow them down, so samples are spaced out.
  static constexpr std::int64_t large_crowd = ui::large_crowd;
  static constexpr std::int64_t crowd_spacing = 8;

  RecordedRun(Timeline timeline, View view, std::vector<ui::Check> checks);
  [[nodiscard]] RecordedRun fork() const;

  Timeline timeline;
  ui::Record record;

  /// Timeline::work_toward(), recording whatever is new.
  bool work_toward(std::int64_t frame);
  /// As Timeline::apply().
  bool apply(const Edit& edit, std::uint64_t gesture, WallMove move = WallMove::none);
  /// To be called after an undo or redo.
  void forget_from(std::int64_t frame);
  /// Adds a check that the subject has its present value. Throws if it has none.
  void pin(Expectation subject);
  /// What the check's signal reads at this frame, if that can be told.
  [[nodiscard]] std::optional<double> read(const ui::Check& check, Meter& meter) const;
  /// Gives the pins that a change to the run has broken their new values, playing a fork on
  /// to those that lie ahead. Returns how many.
  std::size_t update_pins();

  /// Records this view's probes and marks from now on, and their past as catch_up() is called.
  void watch(View view);
  [[nodiscard]] const View& view() const { return view_; }
  [[nodiscard]] bool is_behind() const {
    return !is_stuck_ && first_untraced() <= timeline.last_frame();
  }
  /// Does a little of that work. Throws Error if the run does, and gives up until that changes.
  void catch_up();
  /// Frees what can be made again, and keeps the history within `budget`.
  void shelve(std::size_t budget);
  /// As a running mean. Nothing for a large crowd, which is steady without one.
  [[nodiscard]] std::optional<double> temperature() const;

 private:
  [[nodiscard]] bool can_read(const ui::Check& check) const;
  void ask_for_forces();
  void observe();
  void read_pins_ahead();
  void drop_readings_from(std::int64_t frame);
  /// Gives a reading to each trace that has got as far as this run's frame.
  void extend_traces(const Timeline& run, Meter& meter);
  double extend_trace(std::size_t index, const Timeline& run, Meter& meter);  ///< gives its value
  void cut_traces(std::int64_t frame);
  [[nodiscard]] std::int64_t first_untraced() const;

  View view_;
  std::unique_ptr<Timeline> replay_;  // the copy that catch_up() works on
  std::int64_t replay_end_ = 0;       // its log may not be the run's from this frame on
  bool is_stuck_ = false;
  Trace temperature_;
  std::int64_t sample_spacing_ = 1;
  std::int64_t events_until_ = -1;  // replaying these frames would list their events again
};

}  // namespace ballpit::app
