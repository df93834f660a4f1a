// The run behind the window. It carries out the interface's requests and keeps the Status that the
// interface reads. It knows nothing of SDL or ImGui.
#pragma once

#include <chrono>
#include <deque>
#include <memory>

#include "app/commands/commands.hpp"
#include "app/files/output_guard.hpp"
#include "app/window/pacer.hpp"
#include "app/window/state_folder.hpp"
#include "app/window/undo_step.hpp"
#include "app/window/wall_drag.hpp"
#include "ballpit/history/setup.hpp"
#include "ui/draw/canvas.hpp"
#include "ui/request.hpp"

namespace ballpit::app {

class Session {
 public:
  using Seconds = std::chrono::duration<double>;

  /// `stage` is the space for the box, and `picture` is what Export PNG saves. Throws Error.
  Session(const WindowOptions& options, SceneOptions scene_options, Vec2 stage,
          const ui::Canvas& picture);

  [[nodiscard]] const ui::Status& status() const { return status_; }
  [[nodiscard]] const Timeline& timeline() const { return run_->timeline; }
  [[nodiscard]] bool has_quit() const { return quit_; }
  /// Whether nothing will change until the next request.
  [[nodiscard]] bool is_idle() const;
  [[nodiscard]] bool has_waiting() const { return !waiting_.empty(); }

  /// Most requests wait for the end of the frame under way. A failure becomes a notice.
  void submit(ui::Request request);
  void set_stage(Vec2 size, bool needs_contacts);
  /// Lets `elapsed` of wall time pass. Stops after about `budget`, in the middle of a frame if it
  /// must.
  void advance(Seconds elapsed, Seconds budget);
  /// Writes any unsaved work to the state folder now. advance() does so within seconds.
  void keep_work();

 private:
  /// What a restart would run.
  struct Setup {
    Timeline timeline;
    Experiment experiment;                     ///< the same as a file would hold it
    std::vector<ui::Check::Source> sources{};  ///< of its expectations
  };

  void handle(const ui::ask::Apply& request);
  void handle(const ui::ask::DragWall& request);
  void handle(const ui::ask::DropWall& request);
  void handle(const ui::ask::Pause& request);
  void handle(const ui::ask::Step& request);
  void handle(const ui::ask::Speed& request);
  void handle(const ui::ask::Seek& request);
  void handle(const ui::ask::Undo& request);
  void handle(const ui::ask::Redo& request);
  void handle(const ui::ask::Restart& request);
  void handle(const ui::ask::Open& request);
  void handle(const ui::ask::Save& request);
  void handle(const ui::ask::Export& request);
  void handle(const ui::ask::Pin& request);
  void handle(const ui::ask::Unpin& request);
  void handle(const ui::ask::DropGhost& request);
  void handle(const ui::ask::FollowWindow& request);
  void handle(const ui::ask::Quit& request);
  void handle(const ui::ask::NewScene& request);
  void handle(const ui::ask::StartFromHere& request);
  void handle(const ui::ask::Describe& request);
  void handle(const ui::ask::Insert& request);
  void handle(const ui::ask::SaveTest& request);
  void handle(const ui::ask::Recover& request);
  void handle(const ui::ask::DiscardRecovered& request);
  void handle(const ui::ask::Prefer& request);
  void handle(const ui::ask::SetView& request);
  void handle(const ui::ask::Slide& request);
  void handle(const ui::ask::Tell& request);
  void handle(const ui::ask::PickFile& request);
  void handle(const ui::ask::CopyLink& request);
  void handle(const ui::ask::SavePage& request);
  void handle(const ui::ask::ShowCopies& request);
  void handle(const ui::ask::ShowLicences& request);

  void carry_out(const ui::Request& request);
  void apply(const Edit& edit, std::uint64_t gesture, WallMove move = WallMove::none);
  void keep_as_ghost(std::unique_ptr<RecordedRun> run);
  void drop_ghost();
  [[nodiscard]] std::unique_ptr<RecordedRun> ghost_for(const View& view) const;
  void renew_ghost();
  void mirror_in_ghost(Set set);
  void show_view(View view);
  [[nodiscard]] bool has_other_ghost(const View& view) const;
  void read_sliders();
  [[nodiscard]] SetupKeys keys_of_setup() const;
  void read_keys();
  /// Throws Error. Those that were there before may stand, though what they name has gone.
  void check_new_formulas(const View& view) const;
  void follow_renaming(const std::string& was, const std::string& now, std::uint64_t gesture);
  void show_probes_in_labels();
  void steer_walls();
  void let_go_of_walls();
  void open(SceneFile file, const std::vector<Assignment>& settings = {});
  void show(std::unique_ptr<RecordedRun> run);
  static std::unique_ptr<RecordedRun> start(Setup setup);
  [[nodiscard]] SetupBuilder setup_as_it_stands() const;
  [[nodiscard]] Setup finish(const SetupBuilder& builder, std::int64_t since = 0) const;
  /// Runs that one gesture replaces, if it is not 0, are one step of undo.
  void replace_run(Setup setup, bool is_a_change, std::uint64_t gesture = 0);
  void take_in_building_at_start();

  struct Document {
    std::string text;
    bool holds_run;  ///< as its pins need that
  };
  /// Makes the pins hold before they are written. Returns what to add to the notice.
  std::string settle_pins();
  /// What Save, recovery, links and pages hold.
  [[nodiscard]] Document document(const std::string& title);
  void save(const std::string& path, const std::string& text);
  void guard_source(const std::string& writer, const std::string& path, Content content) const;
  void note_saved(const std::string& path);

  void note_change() { go_to_version(++latest_version_); }
  void go_to_version(std::uint64_t version);
  void forget_redo();
  void end_detour();
  UndoStep& step_for(std::uint64_t gesture);
  [[nodiscard]] Notes notes() const;
  void note_notes(Notes before, std::uint64_t gesture = 0);
  void note_edit(const Edit& edit, std::uint64_t gesture, bool begins_step);
  /// May take the run, so show() has to follow.
  void note_restart(bool is_a_change, std::uint64_t gesture);
  [[nodiscard]] bool can_undo() const;
  void restore(Notes notes);
  void cross(std::deque<UndoStep>& from, std::deque<UndoStep>& to);

  void notify(std::string text, bool is_error = false);
  void follow_window();
  /// The size of the box at the next restart, if that is the window's.
  [[nodiscard]] std::optional<Vec2> box_from_window() const;
  [[nodiscard]] bool between_frames() const;
  [[nodiscard]] std::optional<double> least_hit_speed() const;  ///< if any are to sound or spark
  void run_frames(Seconds budget);
  [[nodiscard]] RecordedRun* run_behind() const;
  void fill_in_traces(Seconds budget);
  void measure_pace(Seconds elapsed);
  void refresh_status();

  SceneOptions options_;
  std::size_t history_budget_;
  const ui::Canvas& picture_;
  Vec2 stage_;
  std::optional<Vec2> refused_stage_;
  bool needs_contacts_ = false;

  StateFolder state_folder_;
  std::optional<std::string> abandoned_work_;
  // By the clock, since a window that is idle counts no time as elapsed.
  std::optional<std::chrono::steady_clock::time_point> unkept_since_;

  std::string title_;          // as the file has it
  std::optional<Fill> crowd_;  // as it was opened, before any count made its balls smaller
  bool start_changed_ = false;
  std::unique_ptr<RecordedRun> run_;
  std::deque<UndoStep> done_;
  std::deque<UndoStep> undone_;
  bool is_on_detour_ = false;  // the last step only restarted the run that Redo goes on from
  std::uint64_t version_ = 0;  // of the document
  std::uint64_t saved_version_ = 0;
  std::uint64_t latest_version_ = 0;
  std::unique_ptr<RecordedRun> ghost_;
  std::int64_t target_ = 0;  // the frame that the runs are heading for

  std::vector<WallDrag> wall_drags_;  // only while the run plays
  std::deque<ui::Request> waiting_;
  Pacer pacer_;
  Seconds pace_time_{};
  double pace_frames_ = 0;
  bool stale_ = true;
  bool sliders_stale_ = true;  // those of things and fills, which take a SetupBuilder to read
  bool keys_stale_ = true;
  bool wants_pause_ = false;  // as the user last said, whatever has paused the run since
  bool quit_ = false;
  ui::Status status_;
};

}  // namespace ballpit::app
