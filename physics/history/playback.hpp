// A world that follows a list of edits.
#pragma once

#include <span>

#include "physics/history/experiment.hpp"

namespace ballpit {

/// An edit that the world refused.
class EditError : public Error {
 public:
  EditError(std::size_t index, const std::string& message) : Error(message), index(index) {}
  std::size_t index;
};

struct Playback {
  World world;
  std::size_t next_edit = 0;

  /// Applies the edits that are due at the present frame. Throws EditError.
  /// Leaves the rest undone once `stop`, if given, returns true.
  void catch_up(std::span<const TimedEdit> edits, bool (*stop)() = nullptr);
};

}  // namespace ballpit
