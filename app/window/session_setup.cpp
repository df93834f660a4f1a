// The requests that start a run: the setup is what has been built, and a run is what happens to it.
#include <algorithm>
#include <cmath>

#include "app/files/renewal.hpp"
#include "app/platform/platform.hpp"
#include "app/window/ball_limit.hpp"
#include "app/window/crowd.hpp"
#include "app/window/exports.hpp"
#include "app/window/session.hpp"
#include "ballpit/io/builtin_scenes.hpp"
#include "ballpit/io/scene_warnings.hpp"
#include "ballpit/io/text_file.hpp"

namespace ballpit::app {
namespace {

bool holds_run(const Experiment& experiment) {
  return std::ranges::any_of(experiment.edits, &TimedEdit::by_hand);
}

/// It waits for its question to be read. A game with a cue waits for its player anyway.
bool is_lesson(const View& view) {
  return view.display.stop || (!view.sliders.empty() && !view.has_cue());
}

std::vector<ui::Check::Source> sources_of(const SceneFile& opened) {
  using enum ui::Check::Source;
  std::vector<ui::Check::Source> sources;
  for (const Expectation& it : opened.experiment.expectations) {
    const bool is_pin = holds_run(opened.experiment) && it.is_pin();
    sources.push_back(is_pin ? pinned : is_builtin(opened.name) ? gallery : file);
  }
  return sources;
}

}  // namespace

std::unique_ptr<RecordedRun> Session::start(Setup setup) {
  std::vector<ui::Check> checks;
  for (const Expectation& expectation : setup.experiment.expectations)
    checks.push_back({expectation, setup.sources[checks.size()]});
  return std::make_unique<RecordedRun>(std::move(setup.timeline), setup.experiment.view,
                                       std::move(checks));
}

void Session::show(std::unique_ptr<RecordedRun> run) {
  run_ = std::move(run);
  sliders_stale_ = true;
  drop_ghost();
  show_view(run_->view());
  renew_ghost();
  std::vector<Fill> fills = timeline().start().fills;
  const Fill* const crowd = crowd_of(fills);
  status_.fill_count = crowd != nullptr ? std::optional(crowd->count) : std::nullopt;
  status_.record = &run_->record;
  status_.edits = &timeline().edits();
  status_.births = &timeline().births();
  status_.seeking.reset();
  status_.share_of_speed = 1;
  ++status_.run_serial;
  target_ = timeline().frame();
  refresh_status();
}

void Session::open(SceneFile file, const std::vector<Assignment>& settings) {
  const std::string& name = file.name;
  Experiment& experiment = file.experiment;
  if (options_.si) experiment.view.display.si = true;
  const bool follows = name == "classic" && !sets_box(settings);
  if (follows) override_settings(experiment, {{"width", stage_.x}, {"height", stage_.y}});
  const Settings defaults = experiment.scene.settings;
  apply_settings(file, settings);
  const int notices = status_.notice.serial;
  try {
    check_ball_limit(experiment.scene);
    Timeline run(experiment, history_budget_, options_.threads);
    Experiment traced = run.setup();
    status_.paused = wants_pause_ || is_lesson(experiment.view) || status_.wants_less_motion();
    show(start({std::move(run), std::move(traced), sources_of(file)}));
  } catch (const Error& error) {
    throw file.located(error);
  }

  done_.clear();
  forget_redo();
  const Fill* const crowd = crowd_of(experiment.scene.fills);
  crowd_ = crowd != nullptr ? std::optional(*crowd) : std::nullopt;
  start_changed_ = !settings.empty();
  title_ = experiment.title;
  status_.title = title_.empty() ? std::filesystem::path(name).filename().string() : title_;
  status_.about = experiment.about;
  read_keys();
  status_.source = name;
  platform::note_source(name);
  status_.defaults = defaults;
  status_.defaults.bounce = std::abs(defaults.bounce);
  status_.follows_window = follows;
  ++status_.opening;
  pacer_.reset();
  status_.file.clear();
  if (holds_run(experiment)) {  // go to where all that was built and pinned can be seen
    target_ = experiment.edits.back().frame;
    for (const Expectation& it : experiment.expectations) {
      if (it.why.empty()) target_ = std::max(target_, it.frame);
    }
    status_.seeking = target_;
    status_.paused = true;
  }
  std::error_code ignored;
  const bool is_file = !is_builtin(name) && std::filesystem::is_regular_file(name, ignored);
  note_saved(is_file ? name : "");
  // Saving over a file that a person wrote would lose its comments, so that has to ask first.
  if (is_file && lowercase(name).ends_with(".toml") && !line_of_comment(name)) status_.file = name;
  std::string warnings;
  for (const std::string& warning : file.warnings)
    warnings.append(warnings.empty() ? "Warning: " : "; ").append(warning);
  if (status_.notice.serial == notices) notify(warnings.empty() ? "" : warnings + ".");
}

void Session::handle(const ui::ask::Open& request) {
  try {
    open(request.is_from_gallery ? load_builtin_scene(request.scene)
                                 : load_scene_file(request.scene, request.table));
  } catch (const Error& error) {
    const bool is_after_answers = !request.table.columns.empty();
    if (!error.facts.needs_table_options && !is_after_answers) throw;
    status_.unread_table = {request.scene, preview_table(request.scene), error.what(),
                            is_after_answers, status_.unread_table.serial + 1};
  }
}

void Session::handle(const ui::ask::NewScene& /*request*/) {
  Experiment empty{.title = "New scene",
                   .about = "Pick a tool, build something, and press Play.",
                   .scene = {{.restitution = 0.97, .coulomb = real_coulomb({})}},
                   .view = {.units = Units{}}};
  override_settings(empty, {{"gravity", "9.81 m/s2"}});
  open({"", std::move(empty)});
  status_.paused = true;
}

SetupBuilder Session::setup_as_it_stands() const {
  SetupBuilder builder(timeline().start(), timeline().births());
  builder.take(timeline().edits());
  if (const auto box = box_from_window()) builder.set({{"width", box->x}, {"height", box->y}});
  return builder;
}

/// Carries over the expectations from the frame `since` on, but for those whose subject is gone.
Session::Setup Session::finish(const SetupBuilder& builder, std::int64_t since) const {
  Script script = builder.finish();
  check_ball_limit(script.scene);
  Timeline next(history_budget_, options_.threads, std::move(script));
  const std::int64_t shift = std::max<std::int64_t>(since - next.first_frame(), 0);
  std::int64_t until = 0;
  for (const ui::Check& check : run_->record.checks) {
    if (Signal signal = check.expectation; !repoint(signal, next.lookup()))
      until = std::max(until, check.expectation.frame - shift);
  }
  Timeline::Written written = next.written(until, subjects_of(status_.view), false);
  const Lookup lookup = [&](Subject& it) {
    return builder.rename(it) && ids_in(written.births)(it);
  };
  Setup setup{std::move(next), std::move(written.experiment)};
  setup.experiment.title = title_;
  setup.experiment.about = status_.about;
  setup.experiment.view = carried(status_.view, timeline().births(), lookup);
  const Rewrite new_ids = repointing(timeline().births(), lookup);
  const SetupKeys keys(setup.experiment);
  rewrite_paths(setup.experiment.about, new_ids);
  drop_unworkable(setup.experiment.view, keys);
  for (const ui::Check& check : run_->record.checks) {
    Expectation expectation = check.expectation;
    rewrite_paths(expectation, new_ids);
    if (!repoint(expectation, lookup) || expectation.first_frame() < since ||
        !is_workable(expectation, setup.experiment.view, keys))
      continue;
    if (expectation.since) *expectation.since -= shift;
    expectation.frame -= shift;
    setup.experiment.expectations.push_back(std::move(expectation));
    setup.sources.push_back(check.source);
  }
  return setup;
}

void Session::replace_run(Setup setup, bool is_a_change, std::uint64_t gesture) {
  std::string about = setup.experiment.about;
  std::unique_ptr<RecordedRun> next = start(std::move(setup));
  const bool changes_start =
      is_a_change || std::ranges::any_of(timeline().edits(), [](const TimedEdit& each) {
        return each.by_hand && changes_scene(each.edit);
      });
  note_restart(is_a_change, gesture);
  start_changed_ = start_changed_ || changes_start;
  status_.about = std::move(about);
  if (status_.notice.is_error) notify("");
  show(std::move(next));
}

void Session::handle(const ui::ask::Restart& request) {
  SetupBuilder builder = setup_as_it_stands();
  if (request.seed) builder.set({{"seed", *request.seed}});
  if (Fill* const crowd = crowd_of(builder.fills); request.count && crowd != nullptr && crowd_) {
    Fill wanted;
    assign(wanted, {{"count", *request.count}});
    const std::string omit = crowd->omit;
    *crowd = *crowd_;
    crowd->omit = omit;
    resize_crowd(*crowd, builder.settings, wanted.count);
  }
  const bool plays_again = status_.is_at_stop();
  replace_run(finish(builder), request.count || request.seed);
  status_.paused = status_.paused && !plays_again;
  pacer_.reset();
}

void Session::handle(const ui::ask::StartFromHere& /*request*/) {
  SetupBuilder builder(timeline().world().snapshot(), timeline().births());
  builder.take(timeline().edits_ahead());
  builder.start_afresh();
  replace_run(finish(builder, timeline().frame()), true);
  status_.follows_window = false;
}

// Otherwise its energy would be booked as work, which would flatten the rest of the plot.
void Session::take_in_building_at_start() {
  const std::int64_t first = timeline().first_frame();
  if (timeline().frame() != first) return;
  const auto is_at_start = [&](const TimedEdit& edit) {
    return edit.frame == first && edit.by_hand && edit.builds();
  };
  if (std::ranges::none_of(timeline().edits(), is_at_start) || timeline().world().parts().hand.ball)
    return;
  SetupBuilder builder(timeline().start(), timeline().births());
  builder.take(timeline().edits(), first);
  Setup setup = finish(builder);
  std::unique_ptr<RecordedRun> what_if =
      status_.view.display.ghost.empty() ? std::move(ghost_) : nullptr;
  replace_run(std::move(setup), false);
  if (what_if) keep_as_ghost(std::move(what_if));
}

void Session::handle(const ui::ask::Describe& request) {
  note_notes(notes());
  status_.title = title_ = request.title;
  status_.about = request.about;
}

}  // namespace ballpit::app
