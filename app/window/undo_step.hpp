// One step of undo: all that one gesture changed, whatever kind of change that was.
#pragma once

#include <memory>
#include <optional>

#include "app/window/recorded_run.hpp"

namespace ballpit::app {

/// What a scene holds beside its things and settings.
struct Notes {
  std::string title;        ///< as the file has it
  std::string shown_title;  ///< or else its name
  std::string about;
  View view;
  std::vector<ui::Check> checks;
};

/// The view, with the other's overlays, speed and choice of units. Those are ways of looking at a
/// scene, and no steps of undo.
View looked_at_as(View view, const View& other);

/// It holds what lies on its other side, so that undo and redo are the same swap.
struct UndoStep {
  std::uint64_t gesture = 0;
  std::uint64_t version = 0;  ///< of the document
  bool is_in_timeline = false;
  std::optional<Notes> notes{};
  std::unique_ptr<RecordedRun> run{};  ///< if it was a restart
  std::optional<Fill> crowd{};         ///< this and the next go with the run
  bool start_changed = false;
  bool is_passed_over = false;  ///< a restart that changed nothing is no step to the user
};

}  // namespace ballpit::app
