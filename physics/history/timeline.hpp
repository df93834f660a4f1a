// A run that can be rewound and changed.
//
// The run is its starting scene and its log of edits. Any frame is reached by restoring a keyframe
// and replaying; undo puts the end of the log back as it was; saving writes the scene and the log.
#pragma once

#include <deque>
#include <optional>

#include "physics/history/keyframes.hpp"

namespace ballpit {

class Timeline {
 public:
  /// `budget` is in bytes, for keyframes and the log. Throws EntryError or EditError.
  Timeline(Experiment experiment, std::size_t budget, int threads = 0);
  /// The same run at the same frame, free to go its own way, with no undo history.
  [[nodiscard]] Timeline fork() const;

  [[nodiscard]] const World& world() const { return playback_.world; }
  [[nodiscard]] const Experiment& experiment() const { return experiment_; }
  [[nodiscard]] std::int64_t frame() const { return world().frame(); }
  [[nodiscard]] std::int64_t first_frame() const { return experiment_.scene.progress.frame; }
  [[nodiscard]] std::int64_t last_frame() const { return last_frame_; }  ///< the farthest reached
  [[nodiscard]] bool in_frame() const { return in_frame_; }
  [[nodiscard]] std::size_t bytes() const { return keyframes_.bytes() + log_bytes(); }
  void set_budget(std::size_t budget);

  /// Does a little of the work of getting to a frame, and returns whether it is between frames.
  /// If the world throws, it goes back to the start of that frame first.
  bool work_toward(std::int64_t target);
  void seek(std::int64_t target);
  std::vector<RangeEvent> take_events();
  /// Why any later edits no longer made sense, and were dropped, since the last call.
  std::string take_complaint();

  /// Applies an edit now. Later moves of sliders and the hand are dropped, and later building is
  /// kept. Edits that share a gesture number undo together; 0 joins the one before. Throws Error
  /// and changes nothing.
  void apply(const Edit& edit, std::uint64_t gesture);
  [[nodiscard]] bool can_undo() const { return !undo_.empty(); }
  [[nodiscard]] bool can_redo() const { return !redo_.empty(); }
  struct Jump {
    std::int64_t changed_from;  ///< the run is different from this frame on
    std::int64_t target;        ///< where to seek to next
  };
  Jump undo() { return swap_revision(undo_, redo_); }
  Jump redo() { return swap_revision(redo_, undo_); }

 private:
  /// Another ending for the log.
  struct Revision {
    std::size_t kept;
    std::vector<TimedEdit> tail;
    std::int64_t changed_from;
    std::int64_t frame;
    std::int64_t last_frame;
  };

  [[nodiscard]] std::size_t log_bytes() const;
  [[nodiscard]] std::size_t keyframe_budget() const;
  [[nodiscard]] World start_world(const Scene& scene) const;
  void restore(std::int64_t target);
  void catch_up();
  void log(const Edit& edit);
  bool merge_with_last(const Edit& edit);
  Jump swap_revision(std::deque<Revision>& from, std::deque<Revision>& to);

  Experiment experiment_;
  std::size_t budget_;
  int threads_;
  Playback playback_;
  Keyframes keyframes_;
  std::int64_t last_frame_;
  bool in_frame_ = false;
  std::deque<Revision> undo_;
  std::deque<Revision> redo_;
  std::uint64_t gesture_ = 0;
  std::optional<Scene> before_last_edit_;
  std::vector<RangeEvent> events_;
  std::string complaint_;
};

}  // namespace ballpit
