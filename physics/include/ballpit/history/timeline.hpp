// A run that can be rewound and changed.
//
// The run is its starting scene and its log of edits. Any frame is reached by restoring a keyframe
// and replaying; undo puts the end of the log back as it was; saving writes the scene and the log.
// The log names things by origin (births.hpp), so it needs no mending when the past is changed.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>

#include "ballpit/history/keyframes.hpp"
#include "ballpit/history/logged_edit.hpp"
#include "ballpit/history/playback.hpp"
#include "ballpit/history/subjects.hpp"

namespace ballpit {

/// A start and a log of edits, with the origin of each id in the start.
struct Script {
  Scene scene;
  Births births;
  std::vector<LoggedEdit> edits;
};

class Timeline {
 public:
  /// `budget` is in bytes, for keyframes and the log. Throws Error.
  Timeline(Experiment experiment, std::size_t budget, int threads = 0);
  explicit Timeline(std::size_t budget, int threads, Script script);
  /// The same run at the same frame, free to go its own way, with no undo history.
  [[nodiscard]] Timeline fork() const;
  /// A fork that stands at or before `frame`, and is only for playing forward.
  [[nodiscard]] Timeline replay_from(std::int64_t frame) const;
  /// This run from its start with one key overridden, and with the same origins. Of what was done
  /// by hand it has only the changes to the world's other keys. Throws Error.
  [[nodiscard]] Timeline variant(const Assignment& setting) const;

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const std::vector<LoggedEdit>& edits() const { return edits_; }
  [[nodiscard]] const Scene& start() const { return setup_.scene; }
  /// The edits that have yet to be played.
  [[nodiscard]] std::span<const LoggedEdit> edits_ahead() const {
    return std::span(edits_).subspan(next_edit_);
  }
  [[nodiscard]] const Births& births() const { return births_; }
  /// The experiment that it was made from, with origins filled in and no edits.
  [[nodiscard]] const Experiment& setup() const { return setup_; }
  /// The thing's id, if it is in the world now.
  [[nodiscard]] std::optional<Id> find(Origin origin) const;
  /// Finds subjects in the world as it is whenever it is called.
  [[nodiscard]] Lookup lookup() const;
  [[nodiscard]] std::int64_t frame() const { return world().frame(); }
  [[nodiscard]] std::int64_t first_frame() const { return setup_.scene.progress.frame; }
  [[nodiscard]] std::int64_t last_frame() const { return last_frame_; }  ///< the farthest reached
  [[nodiscard]] bool in_frame() const { return in_frame_; }
  [[nodiscard]] std::size_t bytes() const { return keyframes_.bytes() + log_bytes(); }
  void set_budget(std::size_t budget);
  void report(Reports reports);
  /// Whether the world has these forces right. It has to run a frame to find out.
  [[nodiscard]] bool knows(Reports forces) const {
    return forces == Reports::none || frame() == first_frame() ||
           (reports_ >= forces && frame() > forces_unknown_at_);
  }

  /// Does a little of the work of getting to a frame, and returns whether it is between frames.
  /// If the world throws, it goes back to the start of that frame first.
  bool work_toward(std::int64_t target);
  void seek(std::int64_t target);
  std::vector<RangeEvent> take_events();
  /// From the next frame on, as World::report_hits(). With no speed, it reports none.
  void report_hits(std::optional<double> least_speed) { least_hit_speed_ = least_speed; }
  std::vector<Hit> take_hits() { return world_.take_hits(); }
  /// Which edits have newly been skipped since the last call, and why. They stay in the log.
  std::string take_complaint();

  /// How many balls have been crushed, after the frame `since` and up to this one.
  [[nodiscard]] std::int64_t balls_crushed(std::int64_t since = -1) const;

  /// Applies an edit now. Later changes to the scene are kept, but for those of the same keys and
  /// drags of the same wall. Later throws are dropped. Edits that share a gesture number undo
  /// together, and 0 joins the one before. Returns whether it began a step of undo. Throws Error
  /// and changes nothing.
  bool apply(const Edit& edit, std::uint64_t gesture, WallMove move = WallMove::none);
  /// If a drag of this wall is being replayed, the edit to come that lets go of it.
  [[nodiscard]] std::optional<Change> end_of_wall_drag(Kind kind, Id id) const;
  [[nodiscard]] bool can_undo() const { return !undo_.empty(); }
  [[nodiscard]] bool can_redo() const { return !redo_.empty(); }
  struct Jump {
    std::int64_t changed_from;  ///< the run is different from this frame on
    std::int64_t target;        ///< where to seek to next
  };
  Jump undo() { return swap_revision(undo_, redo_); }
  Jump redo() { return swap_revision(redo_, undo_); }

  struct Written {
    Experiment experiment;    ///< with only a scene and edits
    Births births;            ///< what its ids mean
    std::size_t skipped = 0;  ///< edits left out, whole or in part
  };
  /// The run with plain ids, as a file holds it. They are known through the edits to come, and at
  /// least to the frame `until` and the birth of the `awaited`. With `exactly` it plays some way
  /// ahead, to learn which balls the drains take.
  [[nodiscard]] Written written(std::int64_t until = 0, std::span<const Subject> awaited = {},
                                bool exactly = true) const;

 private:
  /// Another ending for the log.
  struct Revision {
    std::size_t kept;
    std::vector<LoggedEdit> tail;
    std::int64_t changed_from;
    std::int64_t frame;
    std::int64_t last_frame;
  };

  Timeline(const Timeline& other, World world);

  [[nodiscard]] std::size_t log_bytes() const;
  [[nodiscard]] std::size_t keyframe_budget() const;
  [[nodiscard]] World start_world(const Scene& scene) const;
  void replace_world(World world);
  void restore(std::int64_t target);
  void catch_up();
  void complain(const LoggedEdit& edit, const std::string& reason);
  void look_ahead(std::int64_t until);
  void log(Edit edit, WallMove move = WallMove::none);
  void let_go_early(Change ending, const Change& after);
  void note_places(LoggedEdit& edit);
  void drop_overruled(const Edit& edit);
  void forget_after(std::int64_t frame);
  bool merge_with_last(const Edit& edit);
  Jump swap_revision(std::deque<Revision>& from, std::deque<Revision>& to);

  std::size_t budget_;
  int threads_;
  Reports reports_ = Reports::none;
  std::int64_t forces_unknown_at_ = 0;  // and before
  std::optional<double> least_hit_speed_;
  World world_;
  Births births_;
  Experiment setup_;  // with no edits
  std::vector<LoggedEdit> edits_;
  std::size_t next_edit_ = 0;
  std::vector<int> emitted_;  // as the frame under way began
  Keyframes keyframes_;
  std::map<std::int64_t, std::int64_t> crushed_;  // by frame, as a restored world counts afresh
  std::int64_t last_frame_;
  std::int64_t farthest_frame_;  // in this run or any that it has replaced
  bool in_frame_ = false;
  std::deque<Revision> undo_;
  std::deque<Revision> redo_;
  std::uint64_t gesture_ = 0;
  std::set<std::pair<Kind, Id>> placed_;  // by the edits of this frame
  std::optional<Scene> before_last_edit_;
  std::vector<RangeEvent> events_;
  std::string complaint_;
  std::size_t further_complaints_ = 0;
  std::optional<Origin> last_missed_;
};

}  // namespace ballpit
