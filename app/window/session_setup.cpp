// The requests that start a run: the setup is what has been built, and a run is what happens to it.
#include <algorithm>
#include <cmath>

#include "app/builtin_scenes.hpp"
#include "app/files/text_file.hpp"
#include "app/window/crowd.hpp"
#include "app/window/exports.hpp"
#include "app/window/session.hpp"

namespace ballpit::app {
namespace {

constexpr std::size_t most_past_runs = 32;

/// The sliders as they stand at this frame.
std::vector<Assignment> tuned_in(const Timeline& timeline) {
  std::vector<Assignment> tuned;
  for (const TimedEdit& edit : timeline.edits()) {
    const auto* const set = std::get_if<Set>(&edit.edit);
    if (set != nullptr && edit.by_hand && edit.frame <= timeline.frame())
      tuned.insert(tuned.end(), set->values.begin(), set->values.end());
  }
  return tuned;
}

bool is_built_by_hand(const TimedEdit& edit) { return edit.by_hand && edit.builds(); }

}  // namespace

std::unique_ptr<Track> Session::start(const Setup& setup) const {
  Timeline run(setup.experiment, history_budget_, options_.threads);
  std::vector<ui::Check> checks;
  for (const Expectation& expectation : setup.experiment.expectations)
    checks.push_back(
        {expectation, setup.sources[checks.size()], run.expected_balls()[checks.size()]});
  return std::make_unique<Track>(std::move(run), std::move(checks));
}

void Session::show(std::unique_ptr<Track> track, std::optional<ui::Handover> handover) {
  track_ = std::move(track);
  handle(ui::ask::DropGhost{});
  std::vector<Fill> fills = timeline().start().fills;
  const Fill* const crowd = crowd_of(fills);
  status_.fill_count = crowd != nullptr ? std::optional(crowd->count) : std::nullopt;
  status_.record = &track_->record;
  status_.edits = &timeline().edits();
  status_.births = &timeline().births();
  status_.seeking.reset();
  status_.share_of_speed = 1;
  ++status_.run_serial;
  status_.handover = std::move(handover);
  target_ = timeline().frame();
  refresh_status();
}

void Session::open(SceneFile file, const std::vector<Assignment>& settings) {
  const std::string& name = file.name;
  Experiment& experiment = file.experiment;
  const bool is_builtin = std::ranges::count(builtin_scenes(), name, &BuiltinScene::name) > 0;
  const bool follows = name == "classic" && !sets_box(settings);
  if (follows) override_settings(experiment, {{"width", stage_.x}, {"height", stage_.y}});
  const Settings defaults = experiment.scene.settings;
  override_settings(experiment, settings);
  try {
    show(start({experiment,
                std::vector(experiment.expectations.size(),
                            is_builtin ? ui::Check::Source::gallery : ui::Check::Source::file)}));
  } catch (...) {
    rethrow_located(file);
  }

  earlier_runs_.clear();
  undone_runs_.clear();
  const Fill* const crowd = crowd_of(experiment.scene.fills);
  crowd_ = crowd != nullptr ? std::optional(*crowd) : std::nullopt;
  start_changed_ = !settings.empty();
  title_ = experiment.title;
  status_.title = title_.empty() ? std::filesystem::path(name).filename().string() : title_;
  status_.about = experiment.about;
  status_.source = name;
  handle(ui::ask::SetView{experiment.view});
  status_.defaults = defaults;
  status_.defaults.bounce = std::abs(defaults.bounce);
  status_.follows_window = follows;
  status_.speed = 1;
  ++status_.opening;
  pacer_.reset();
  status_.file.clear();
  std::error_code ignored;
  note_saved(!is_builtin && std::filesystem::is_regular_file(name, ignored) ? name : "");
  // Saving over a file that a person wrote would lose its comments, so that has to ask first.
  if (lowercase(name).ends_with(".toml") && can_be_rewritten(name)) status_.file = name;
  std::string warnings;
  for (const std::string& warning : file.warnings)
    warnings.append(warnings.empty() ? "Warning: " : "; ").append(warning);
  notify(warnings.empty() ? "" : warnings + ".");
}

void Session::handle(const ui::ask::Open& request) { open(load_scene(request.scene)); }

void Session::handle(const ui::ask::NewScene& /*request*/) {
  // This spring stops a ball of radius 3 that falls the height of the box on to a peg of its size.
  open({"",
        {.title = "New scene",
         .about = "Pick a tool, build something, and press Play.",
         .scene = {{.spring = 20, .restitution = 0.8}}}});
  status_.paused = true;
}

Draft Session::draft_as_it_stands() const {
  Draft draft(timeline().start(), timeline().births());
  draft.take(timeline().edits());
  draft.set(tuned_in(timeline()));
  if (status_.follows_window) draft.set({{"width", stage_.x}, {"height", stage_.y}});
  return draft;
}

/// Carries over the expectations from the frame `since` on, but for those whose subject is gone.
Session::Setup Session::finish(const Draft& draft, std::int64_t since) const {
  std::int64_t until = 0;
  for (const ui::Check& check : track_->record.checks) {
    if (check.ball && check.ball->emitter != no_id)
      until = std::max(until, check.expectation.frame);
  }
  Drafted drafted = draft.finish(until);
  Setup setup{std::move(drafted.experiment)};
  setup.experiment.title = title_;
  setup.experiment.about = status_.about;
  setup.experiment.view = status_.view;
  const std::int64_t shift =
      std::max<std::int64_t>(since - setup.experiment.scene.progress.frame, 0);
  for (const ui::Check& check : track_->record.checks) {
    Expectation expectation = check.expectation;
    if (check.ball) expectation.ball = drafted.births.id_of(*check.ball);
    if (check.ball && !expectation.ball) continue;
    if (expectation.range && !drafted.range_names.contains(*expectation.range)) continue;
    if (expectation.since.value_or(expectation.frame) < since) continue;
    if (expectation.range) expectation.range = drafted.range_names.at(*expectation.range);
    if (expectation.since) *expectation.since -= shift;
    expectation.frame -= shift;
    setup.experiment.expectations.push_back(std::move(expectation));
    setup.sources.push_back(check.source);
  }
  setup.bridge = std::move(drafted.births);
  return setup;
}

void Session::replace_run(const Setup& setup, bool plainly) {
  std::unique_ptr<Track> next = start(setup);
  start_changed_ = start_changed_ || !plainly ||
                   std::ranges::any_of(timeline().edits(), is_built_by_hand) ||
                   !tuned_in(timeline()).empty();
  undone_runs_.clear();
  if (timeline().can_undo() || !plainly) {
    track_->timeline.set_budget(history_budget_ / (2 * most_past_runs));
    if (earlier_runs_.size() == most_past_runs) earlier_runs_.erase(earlier_runs_.begin());
    earlier_runs_.push_back({std::move(track_), plainly, setup.bridge});
  }
  ui::Handover handover{setup.bridge, next->timeline.births()};
  show(std::move(next), std::move(handover));
  if (status_.notice.is_error) notify("");
}

void Session::handle(const ui::ask::Restart& request) {
  Draft draft = draft_as_it_stands();
  if (request.seed) draft.set({{"seed", *request.seed}});
  if (Fill* const crowd = crowd_of(draft.fills()); request.count && crowd != nullptr && crowd_) {
    Fill wanted;
    assign(wanted, {{"count", *request.count}});
    const std::string omit = crowd->omit;
    *crowd = *crowd_;
    crowd->omit = omit;
    resize_crowd(*crowd, timeline().world().settings(), wanted.count);
  }
  replace_run(finish(draft), !request.count && !request.seed);
  pacer_.reset();
}

void Session::handle(const ui::ask::StartFromHere& /*request*/) {
  Draft draft(timeline().world().snapshot(), timeline().births());
  draft.take(timeline().edits_ahead());
  draft.start_afresh();
  replace_run(finish(draft, timeline().frame()), false);
  status_.follows_window = false;
  note_unsaved();
}

// Otherwise its energy would be booked as work, which would flatten the rest of the plot.
void Session::take_in_building_at_start() {
  const std::int64_t first = timeline().first_frame();
  if (timeline().frame() != first) return;
  const auto is_at_start = [&](const TimedEdit& edit) {
    return edit.frame == first && is_built_by_hand(edit);
  };
  if (std::ranges::none_of(timeline().edits(), is_at_start) || timeline().world().parts().hand.ball)
    return;
  Draft draft(timeline().start(), timeline().births());
  draft.take(timeline().edits(), first);
  draft.set(tuned_in(timeline()));
  const Setup setup = finish(draft);
  std::unique_ptr<Track> ghost = std::move(ghost_);
  replace_run(setup, true);
  if (ghost) keep_as_ghost(std::move(ghost));
}

void Session::handle(const ui::ask::SetView& request) {
  request.view.check();
  status_.view = request.view;
  status_.scale = request.view.scale();
}

void Session::handle(const ui::ask::Slide& request) {
  Setup setup = finish(draft_as_it_stands());
  override_settings(setup.experiment,
                    {{status_.view.sliders.at(request.index).key, request.value}});
  replace_run(setup, false);
}

void Session::handle(const ui::ask::Describe& request) {
  status_.title = title_ = request.title;
  status_.about = request.about;
  note_unsaved();
}

}  // namespace ballpit::app
