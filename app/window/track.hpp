// A timeline, and the record that the plots and checks keep of it.
#pragma once

#include "physics/history/timeline.hpp"
#include "ui/status.hpp"

namespace ballpit::app {

class Track {
 public:
  /// Measuring more balls than this at every frame would slow them down, so samples are spaced out.
  static constexpr std::int64_t large_crowd = 5000;
  static constexpr std::int64_t crowd_spacing = 8;

  Track(Timeline timeline, std::vector<ui::Check> checks);
  [[nodiscard]] Track fork() const;

  Timeline timeline;
  ui::Record record;
  struct SoftSpring {
    std::int64_t frame;
    double spring;  ///< that would have held
  };
  std::optional<SoftSpring> soft_spring;  ///< when it was last too soft

  /// Timeline::work_toward(), recording whatever is new.
  bool work_toward(std::int64_t frame);
  void apply(const Edit& edit, std::uint64_t gesture, WallMove move = WallMove::none);
  /// To be called after an undo or redo.
  void forget_from(std::int64_t frame);
  /// Adds a check that the subject has its present value. Throws if it has none.
  void pin(Expectation subject);
  /// The check's expectation with the id that its ball has now, or no_id if that is not there.
  [[nodiscard]] Expectation present(const ui::Check& check) const;
  /// Gives the pins that a change to the run has broken their new values. Returns how many.
  std::size_t update_pins();

 private:
  void observe();
  void drop_readings_from(std::int64_t frame);
  void keep(std::vector<RangeEvent> events);

  std::int64_t sample_spacing_ = 1;
  std::int64_t events_until_ = -1;  // replaying these frames would list their events again
};

}  // namespace ballpit::app
