// A world without the physics, to learn what edits build and which thing gets which id.
//
// Only edits and emitters hand out ids, and neither depends on where the balls are. What a dry run
// cannot know is which balls a drain takes.
#pragma once

#include "ballpit/history/logged_edit.hpp"
#include "physics/world/editing.hpp"

namespace ballpit {

class DryRun {
 public:
  /// `births` gives the origins of the scene's things. Throws Error.
  DryRun(Scene scene, Births births);

  /// Goes on to the edit's frame and plays it.
  void play(LoggedEdit& edit);
  /// The work is bounded. If the emitters outlast it, later balls are left untraced.
  void run_to(std::int64_t frame);
  /// Runs on until the emitters have made those of these that they are going to.
  void await(std::span<const Subject> subjects);

  // As in World.
  [[nodiscard]] const Scene& parts() const { return state.scene; }
  [[nodiscard]] bool has(Kind kind, Id id) const {
    return has_thing(kind, id, state) || (kind == Kind::ball && has_lost_count());
  }
  void apply(const Edit& edit);

  solver::State state;
  Births births;

 private:
  [[nodiscard]] bool has_lost_count() const;

  std::size_t work_ = 0;
};

/// Ties a file's edits, view and expectations to the things that their ids name. The edits are
/// taken out of the experiment. `start` is its scene.
std::vector<LoggedEdit> trace(Experiment& experiment, const World& start);

}  // namespace ballpit
