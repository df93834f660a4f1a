// The passing of time. The requests are in session_run.cpp, session_setup.cpp,
// session_view.cpp, session_sliders.cpp, session_keys.cpp, session_undo.cpp and session_files.cpp.
#include "app/window/session.hpp"

#include <cmath>

#include "app/platform/platform.hpp"
#include "app/window/ball_limit.hpp"
#include "app/window/crowd.hpp"
#include "app/window/exports.hpp"
#include "app/window/warnings.hpp"
#include "ballpit/io/builtin_scenes.hpp"

namespace ballpit::app {

constexpr Session::Seconds keeping_delay{2};  // from a change to the keeping of unsaved work

Session::Session(const WindowOptions& options, SceneOptions scene_options, Vec2 stage,
                 const ui::Canvas& picture)
    : options_(std::move(scene_options)),
      history_budget_(options.history_mib << 20),
      picture_(picture),
      stage_(stage),
      state_folder_(options.state_folder) {
  for (const BuiltinScene& scene : builtin_scenes()) {
    const SceneFile file = load_builtin_scene(std::string(scene.name));
    const Experiment& it = file.experiment;
    status_.gallery.push_back({file.name, it.title,
                               SetupKeys(it).filled_in(it.about, it.view.scale()),
                               std::string(scene.group), it.scene, it.view});
  }
  status_.host = platform::host();
  wants_pause_ = options.paused;
  status_.preferences = state_folder_.preferences();
  status_.recent = state_folder_.recent_files();
  try {
    open(load_scene_for(options.scene, options_), options_.settings);
  } catch (const Error& error) {
    if (!preview_could_mend(error, options.scene, options_)) throw;
    handle(ui::ask::NewScene{});
    handle(ui::ask::Open{options.scene});
  }
  abandoned_work_ = state_folder_.abandoned_work();
  if (abandoned_work_) status_.recoverable = title_of_work(*abandoned_work_);
}

bool Session::between_frames() const {
  const Timeline& main = run_->timeline;
  return !main.in_frame() &&
         (!ghost_ || (!ghost_->timeline.in_frame() && ghost_->timeline.frame() == main.frame()));
}

bool Session::is_idle() const {
  return status_.paused && !stale_ && waiting_.empty() && between_frames() &&
         timeline().frame() == target_ && run_behind() == nullptr;
}

void Session::notify(std::string text, bool is_error) {
  status_.notice = {std::move(text), is_error, status_.notice.serial + 1};
  platform::announce(status_.notice.text);
}

void Session::handle(const ui::ask::Tell& request) { notify(request.text, request.is_error); }

void Session::carry_out(const ui::Request& request) {
  try {
    std::visit([this](const auto& each) { handle(each); }, request);
  } catch (const Error& error) {
    notify(status_.scale.told(error).what(), true);
  }
  stale_ = true;
}

void Session::submit(ui::Request request) {
  using namespace ui::ask;
  if (const auto* const pause = std::get_if<Pause>(&request);
      pause != nullptr && !pause->paused && waiting_.empty() && status_.is_at_stop())
    waiting_.emplace_back(Restart{});
  if (ui::is_one_of<Pause, Speed, Quit, PickFile>(request)) return carry_out(request);
  // Scrubbing changes its mind faster than a large scene can follow.
  if (std::holds_alternative<Seek>(request) && waiting_.empty() && wall_drags_.empty())
    return carry_out(request);
  // The next one is made from the Status, and would undo one that was still waiting.
  if (std::holds_alternative<SetView>(request) && waiting_.empty()) return carry_out(request);
  if (std::holds_alternative<Step>(request)) status_.paused = true;
  waiting_.push_back(std::move(request));
}

void Session::set_stage(Vec2 size, bool needs_contacts) {
  stale_ = stale_ || size != stage_ || needs_contacts != needs_contacts_;
  stage_ = size;
  needs_contacts_ = needs_contacts;
}

// Only at the live end of the run: moving the walls in the past would throw its future away. And
// not in a pause, when the balls could not get out of the way, unless nothing has happened yet.
void Session::follow_window() {
  const Timeline& main = run_->timeline;
  const Settings box = main.world().settings();
  if (!status_.follows_window || main.frame() < main.last_frame()) return;
  if (stage_ == Vec2{box.width, box.height}) return refused_stage_.reset();
  if (stage_ == refused_stage_) return;
  const bool untouched = main.frame() == main.first_frame() && !main.can_undo() && undone_.empty();
  if (status_.paused && !untouched) return;
  if (would_be_cramped(status_.moment.scene, stage_)) {
    if (!std::exchange(refused_stage_, stage_))
      notify("The balls need more room than this window has, so the box keeps its size.");
    return;
  }
  try {
    if (untouched) {
      show(start(finish(setup_as_it_stands())));
    } else {
      const Set resize{{{"width", stage_.x}, {"height", stage_.y}}};
      run_->apply(resize, 0);  // the window's doing, and so no change to the document
      forget_redo();
      mirror_in_ghost(resize);
    }
    stale_ = true;
  } catch (const Error&) {
    refused_stage_ = stage_;  // a ball is too large for it; the camera fits the old box
  }
}

std::optional<Vec2> Session::box_from_window() const {
  const bool follows = status_.follows_window && !would_be_cramped(status_.moment.scene, stage_);
  return follows ? std::optional(stage_) : std::nullopt;
}

void Session::advance(Seconds elapsed, Seconds budget) {
  if (status_.paused || status_.seeking) {
    pacer_.reset();
  } else {
    pacer_.pass(elapsed.count(), status_.speed);
  }
  const auto start = std::chrono::steady_clock::now();
  status_.knocks.clear();
  try {
    // A trace has to go faster than the run, or it would never catch up.
    run_frames(run_behind() != nullptr ? budget / 4 : budget);
  } catch (const Error& error) {
    notify(status_.scale.told(error).what(), true);
    drop_ghost();
    status_.paused = stale_ = true;
    target_ = timeline().frame();
  }
  fill_in_traces(budget - (std::chrono::steady_clock::now() - start));
  measure_pace(elapsed);
  if (const std::string complaint = run_->timeline.take_complaint(); !complaint.empty()) {
    notify(
        complaint +
            (timeline().can_undo() ? " Undoing the change that caused this brings it back." : ""),
        true);
  }
  if (stale_ && between_frames()) {
    refresh_status();
    status_.knocks = ui::knocks_of(run_->timeline.take_hits(), status_.moment);
  }
  const bool glides = !status_.paused && !status_.seeking && between_frames() &&
                      status_.measures.balls <= RecordedRun::large_crowd;
  status_.lag = glides ? pacer_.lead() : 0;
  if (unkept_since_ && std::chrono::steady_clock::now() - *unkept_since_ > keeping_delay)
    keep_work();
}

std::optional<double> Session::least_hit_speed() const {
  const bool is_wanted = !status_.preferences.muted || !status_.wants_less_motion();
  if (!is_wanted || status_.seeking || status_.measures.balls > RecordedRun::large_crowd)
    return std::nullopt;
  return ui::least_knock_speed(status_.moment.scene.settings);
}

void Session::run_frames(Seconds budget) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  Clock::time_point frame_start = start;
  for (bool worked = false;; worked = true) {
    const Clock::time_point now = Clock::now();
    if (between_frames()) {
      // Stopping here, and not part way through the next frame, leaves one to show.
      if (worked && (now - start) + (now - frame_start) > budget) return;
      frame_start = now;
      while (timeline().frame() == target_ && between_frames() && !waiting_.empty()) {
        // So that the log never holds a drag without its end, whatever is done with it next.
        if (!ui::is_one_of<ui::ask::DragWall, ui::ask::DropWall>(waiting_.front()))
          let_go_of_walls();
        carry_out(waiting_.front());
        waiting_.pop_front();
      }
      if (timeline().frame() == target_ && between_frames()) {
        status_.seeking.reset();
        follow_window();
        if (std::ranges::any_of(wall_drags_, &WallDrag::has_arrived)) let_go_of_walls();
        if (status_.paused) {  // which puts each where it was heading
          for (const WallDrag& drag : std::vector(wall_drags_)) carry_out(drag.request());
        }
        if (status_.paused || !pacer_.frame_due()) return;
        check_ball_limit(timeline().world());
        take_in_building_at_start();
        steer_walls();
        pacer_.frame_done();
        ++target_;
        ++pace_frames_;
        if (target_ == status_.view.display.stop) status_.paused = true;
      }
    } else if (now - start > budget) {
      return;
    }
    run_->timeline.report_hits(least_hit_speed());
    const bool ghost_lags = ghost_ && !timeline().in_frame() && !between_frames();
    stale_ |= ghost_lags ? ghost_->work_toward(timeline().frame()) : run_->work_toward(target_);
  }
}

RecordedRun* Session::run_behind() const {
  if (run_->is_behind()) return run_.get();
  return ghost_ && ghost_->is_behind() ? ghost_.get() : nullptr;
}

void Session::fill_in_traces(Seconds budget) {
  // A seek that is under way reads the frames that it passes.
  if (status_.seeking) return;
  const auto start = std::chrono::steady_clock::now();
  try {
    while (RecordedRun* const run = run_behind()) {
      run->catch_up();
      stale_ = true;
      if (std::chrono::steady_clock::now() - start > budget) return;
    }
  } catch (const Error& error) {
    notify(error.what(), true);
  }
}

void Session::measure_pace(Seconds elapsed) {
  pace_time_ += elapsed;
  const double wanted = pace_time_.count() * 60 * status_.speed;
  if (!status_.paused && !status_.seeking) {
    if (pace_time_.count() < 1 || pace_frames_ == 0) return;
    status_.share_of_speed = pace_frames_ + 2 > wanted ? 1 : pace_frames_ / wanted;
  }
  pace_time_ = {};
  pace_frames_ = 0;
}

void Session::refresh_status() {
  const Timeline& main = run_->timeline;
  const World& world = main.world();
  status_.moment = ui::Moment(world, needs_contacts_);
  ++status_.moment_serial;
  // While a large crowd plays, the last sample is near enough and saves measuring it again.
  const std::vector<Measures>& samples = run_->record.samples;
  const bool sample_will_do =
      !status_.paused && !samples.empty() && samples.back().balls > RecordedRun::large_crowd &&
      std::abs(world.frame() - samples.back().frame) < RecordedRun::crowd_spacing;
  status_.measures = sample_will_do ? samples.back() : world.measures();
  status_.measures.frame = world.frame();
  status_.hash = status_.paused && !status_.seeking ? std::optional(world.hash()) : std::nullopt;
  status_.warnings = warnings_of(*run_, status_.measures);
  Meter meter(world, status_.measures);
  for (ui::Check& check : run_->record.checks) check.now = run_->read(check, meter);
  const std::optional<double> temperature = run_->temperature();
  status_.temperature = temperature ? *temperature : temperature_of(status_.moment.scene.balls);
  follow(status_.view, main.lookup());
  read_sliders();
  status_.ghost = ghost_ ? std::optional(ui::Moment(ghost_->timeline.world())) : std::nullopt;
  status_.first_frame = main.first_frame();
  status_.last_frame = main.last_frame();
  status_.can_undo = can_undo();
  status_.can_redo = !undone_.empty();
  stale_ = false;
}

}  // namespace ballpit::app
