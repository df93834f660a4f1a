// A world that follows a list of edits.
#pragma once

#include <span>

#include "ballpit/history/experiment.hpp"

namespace ballpit {

struct Playback {
  World world;
  std::size_t next_edit = 0;

  /// Applies the edits that are due at the present frame. Throws Error.
  /// Leaves the rest undone once `stop`, if given, returns true.
  void catch_up(std::span<const TimedEdit> edits, bool (*stop)() = nullptr);
  /// The experiment whose edits these are, from the present frame on.
  [[nodiscard]] Experiment rest_of(Experiment whole) const;
};

}  // namespace ballpit
