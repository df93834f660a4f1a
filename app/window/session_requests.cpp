// What each request does.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/builtin_scenes.hpp"
#include "app/files/output_file.hpp"
#include "app/files/output_guard.hpp"
#include "app/files/png.hpp"
#include "app/files/text_file.hpp"
#include "app/window/crowd.hpp"
#include "app/window/exports.hpp"
#include "app/window/session.hpp"

namespace ballpit::app {
namespace {

using namespace ui::ask;
using Source = ui::Check::Source;

bool sets_box(const std::vector<Assignment>& values) {
  return std::ranges::any_of(
      values, [](const Assignment& each) { return each.key == "width" || each.key == "height"; });
}

}  // namespace

void Session::start(SceneFile file, Source source) {
  try {
    Timeline run(file.experiment, history_budget_, options_.threads);
    std::vector<ui::Check> checks;
    for (const Expectation& expectation : file.experiment.expectations)
      checks.push_back({expectation, source, run.expected_balls()[checks.size()]});
    track_ = std::make_unique<Track>(std::move(run), std::move(checks));
  } catch (...) {
    rethrow_located(file);
  }
  handle(DropGhost{});
  const Fill* const crowd = crowd_of(file.experiment.scene);
  status_.fill_count = crowd != nullptr ? std::optional(crowd->count) : std::nullopt;
  status_.record = &track_->record;
  status_.edits = &timeline().edits();
  status_.births = &timeline().births();
  status_.unsaved = false;
  status_.seeking.reset();
  status_.share_of_speed = 1;
  target_ = timeline().frame();
  pacer_.reset();
  notify("");
  refresh_status();
}

void Session::open(const std::string& name, const std::vector<Assignment>& settings) {
  SceneFile file = load_scene(name);
  const Source source = std::ranges::count(builtin_scenes(), name, &BuiltinScene::name) > 0
                            ? Source::gallery
                            : Source::file;
  const bool follows = name == "classic" && !sets_box(settings);
  if (follows) override_settings(file.experiment, {{"width", stage_.x}, {"height", stage_.y}});
  const Settings defaults = file.experiment.scene.settings;
  override_settings(file.experiment, settings);
  start(file, source);

  status_.title = file.experiment.title.empty() ? std::filesystem::path(name).filename().string()
                                                : file.experiment.title;
  status_.about = file.experiment.about;
  status_.source = name;
  // Saving over a file that a person wrote would lose its comments, so that has to ask first.
  status_.file = lowercase(name).ends_with(".toml") && is_test_file(name) ? name : "";
  status_.defaults = defaults;
  status_.defaults.bounce = std::abs(defaults.bounce);
  status_.follows_window = follows;
  std::string warnings;
  for (const std::string& warning : file.warnings)
    warnings.append(warnings.empty() ? "Warning: " : "; ").append(warning);
  if (!warnings.empty()) notify(warnings + ".");
  original_ = std::move(file);
  source_of_checks_ = source;
  tuned_.clear();
  start_changed_ = !settings.empty();
  saved_before_ = false;
}

void Session::handle(const Open& request) { open(request.scene, {}); }

void Session::handle(const Restart& request) {
  std::vector<Assignment> tuned = tuned_;
  const auto tune = [&](const Assignment& value) {
    std::erase_if(tuned, [&](const Assignment& old) { return old.key == value.key; });
    tuned.push_back(value);
  };
  for (const TimedEdit& edit : timeline().edits()) {
    const auto* const set = std::get_if<Set>(&edit.edit);
    if (set != nullptr && edit.by_hand && edit.frame <= timeline().frame())
      std::ranges::for_each(set->values, tune);
  }
  if (request.seed) tune({"seed", *request.seed});
  if (status_.follows_window) tune({"width", stage_.x}), tune({"height", stage_.y});

  SceneFile file = original_;
  override_settings(file.experiment, tuned);
  Fill wanted{.count = status_.fill_count.value_or(0)};
  if (request.count) assign(wanted, {{"count", *request.count}});
  resize_crowd(file.experiment.scene, wanted.count);
  start(std::move(file), source_of_checks_);
  start_changed_ = start_changed_ || request.count || !tuned.empty();
  tuned_ = std::move(tuned);
  // What was saved is no longer what is running, so Save must not overwrite it unasked.
  if (saved_before_) status_.file.clear();
}

void Session::apply(const Edit& edit, std::uint64_t gesture, WallMove move) {
  const bool changes_the_past = timeline().frame() < timeline().last_frame();
  auto earlier = changes_the_past ? std::make_unique<Track>(track_->fork()) : nullptr;
  track_->apply(edit, gesture, move);
  stale_ = true;
  if (status_.notice.is_error) notify("");
  if (earlier) {
    ghost_ = std::move(earlier);
    status_.ghost_record = &ghost_->record;
    for (Track* track : {track_.get(), ghost_.get()})
      track->timeline.set_budget(history_budget_ / 2);
  }
}

void Session::handle(const Apply& request) {
  apply(request.edit, request.gesture);
  if (const auto* set = std::get_if<Set>(&request.edit); set != nullptr && sets_box(set->values))
    status_.follows_window = false;
  status_.unsaved = status_.unsaved || is_building(request.edit);
}

void Session::handle(const DragWall& request) {
  if (wall_drag_ && !status_.paused && wall_drag_->continues_with(request))
    return wall_drag_->aim(request.target);
  let_go_of_wall();
  if (!status_.paused) {
    wall_drag_.emplace(request);
  } else if (const auto change = move_at_once(request, timeline().world().parts())) {
    handle(Apply{*change, request.gesture});
  }
}

void Session::handle(const DropWall& /*request*/) {
  if (wall_drag_) wall_drag_->drop();
}

void Session::steer_wall() {
  if (!wall_drag_) return;
  const std::uint64_t gesture = wall_drag_->request().gesture;
  // A drag that is being replayed ends first, or its speed would be taken for the wall's own.
  if (const auto ending = timeline().end_of_wall_drag()) apply(*ending, gesture, WallMove::lets_go);
  if (const auto change = wall_drag_->steer(timeline().world().parts()))
    apply(*change, gesture, WallMove::steers);
}

void Session::let_go_of_wall() {
  const std::optional<WallDrag> drag = std::exchange(wall_drag_, std::nullopt);
  if (const auto change = drag ? drag->let_go(timeline().world().parts()) : std::nullopt)
    apply(*change, drag->request().gesture, WallMove::lets_go);
}

void Session::handle(const Pause& request) { status_.paused = request.paused; }

void Session::handle(const Step& /*request*/) { ++target_; }

void Session::handle(const Speed& request) {
  if (request.times > 0) status_.speed = std::clamp(request.times, 0.1, 4.0);
}

void Session::handle(const Seek& request) {
  status_.paused = true;
  status_.seeking = target_ =
      std::clamp(request.frame, timeline().first_frame(), timeline().last_frame());
}

void Session::jump(Timeline::Jump jump) {
  handle(DropGhost{});
  track_->forget_from(jump.changed_from);
  status_.seeking = target_ = jump.target;
  status_.paused = true;
  const auto built = [](const TimedEdit& each) { return each.by_hand && each.builds(); };
  const auto pinned = [](const ui::Check& each) { return each.source == Source::pinned; };
  status_.unsaved = std::ranges::any_of(timeline().edits(), built) ||
                    std::ranges::any_of(track_->record.checks, pinned);
}

void Session::handle(const Undo& /*request*/) {
  if (timeline().can_undo()) jump(track_->timeline.undo());
}

void Session::handle(const Redo& /*request*/) {
  if (timeline().can_redo()) jump(track_->timeline.redo());
}

void Session::handle(const Save& request) {
  OutputGuard({status_.source}).admit("Saving", request.path, Content::scene);
  const std::size_t moved = track_->update_pins();
  const SavedTest saved = test_file(timeline(), track_->record.checks, start_changed_);
  write_file(request.path, saved.text);
  status_.file = request.path;
  status_.unsaved = saved.pins_ahead > 0;
  saved_before_ = true;
  std::string message = fmt::format("Saved {} with {} expectation{}.", request.path,
                                    saved.expectations, saved.expectations == 1 ? "" : "s");
  const auto mention = [&](std::size_t count, std::string_view what) {
    if (count > 0) message += fmt::format(" {}: {}.", what, count);
  };
  mention(moved, "Pins moved to the changed run's values");
  mention(saved.pins_ahead, "Pins left out until you play on to them");
  mention(saved.skipped_edits, "Skipped edits, left out");
  mention(saved.without_subject, "Expectations left out as their subject is gone");
  mention(saved.left_out, "The gallery's, left out as the run has changed");
  mention(saved.in_doubt, "The file's own, which may fail as the run has changed");
  notify(message, saved.pins_ahead + saved.in_doubt > 0);
}

void Session::handle(const Export& request) {
  OutputGuard({status_.source}).admit("The export", request.path);
  if (request.what == Export::What::picture) {
    write_file(request.path, encode_png(picture_));
  } else {
    write_file(request.path, request.what == Export::What::measures ? plotted_measures_csv(status_)
                                                                    : plotted_speeds_csv(status_));
  }
  notify(fmt::format("Saved {}.", request.path));
}

void Session::handle(const Pin& request) {
  track_->pin(request.subject);
  status_.unsaved = true;
}

void Session::handle(const Unpin& request) {
  std::vector<ui::Check>& checks = track_->record.checks;
  if (request.index < checks.size())
    checks.erase(checks.begin() + static_cast<std::ptrdiff_t>(request.index));
}

void Session::handle(const DropGhost& /*request*/) {
  ghost_.reset();
  status_.ghost.reset();
  status_.ghost_record = nullptr;
  track_->timeline.set_budget(history_budget_);
}

void Session::handle(const FollowWindow& request) { status_.follows_window = request.follows; }

void Session::handle(const Quit& /*request*/) { quit_ = true; }

}  // namespace ballpit::app
