// A run without the physics, to learn which thing gets which id.
//
// Only edits and emitters hand out ids, and neither depends on where the balls are. What a dry run
// cannot know is which balls a drain takes, and which edits the world would refuse.
#pragma once

#include <set>

#include "physics/history/logged_edit.hpp"
#include "physics/history/subjects.hpp"

namespace ballpit {

class DryRun {
 public:
  /// Carries on from a world, which must outlive it, and its births.
  DryRun(const World& start, Births births);

  /// Goes on to the edit's frame and plays it.
  void play(LoggedEdit& edit);
  /// The work is bounded. If the emitters outlast it, later balls are left untraced.
  void run_to(std::int64_t frame);
  /// Runs on until the emitters have made those of these that they are going to.
  void await(std::span<const Subject> subjects);
  [[nodiscard]] const Births& births() const { return births_; }

  // As in World.
  [[nodiscard]] const Scene& parts() const { return parts_; }
  [[nodiscard]] bool has(Kind kind, Id id) const;
  void apply(const Edit& edit);

 private:
  void remove_balls(const std::vector<Id>& ids);

  const World& start_;
  Scene parts_;
  Births births_;
  std::set<Id> removed_balls_;
  std::size_t work_ = 0;
  bool lost_count_ = false;
};

/// A file's edits, expectations and view, tied to the things that their ids name.
struct Traced {
  std::vector<LoggedEdit> edits;                ///< with serials from 1
  std::vector<std::optional<Origin>> expected;  ///< the ball or wall of each expectation
  View view;
};
/// An expectation knows a range by its name alone, as that is what it is called at its frame.
std::optional<Origin> origin_of(const Expectation& expectation, const Births& births);
/// `start` is the experiment's scene, before any edit.
Traced trace(const Experiment& experiment, const World& start);

}  // namespace ballpit
