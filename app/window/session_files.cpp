// The requests that write files or share the scene, and the keeping of unsaved work.
#include <fmt/format.h>

#include <algorithm>

#include "app/platform/platform.hpp"
#include "app/window/exports.hpp"
#include "app/window/session.hpp"
#include "ballpit/io/scene_file.hpp"

namespace ballpit::app {

void Session::note_unsaved() {
  status_.unsaved = true;
  if (!unkept_since_) unkept_since_ = std::chrono::steady_clock::now();
}

// Trying out a built-in scene is no work to ask about, but a change to one's own file is.
void Session::note_retuned() {
  if (status_.unsaved || !status_.file.empty()) note_unsaved();
}

void Session::note_saved(const std::string& path) {
  status_.unsaved = false;
  unkept_since_.reset();
  state_folder_.drop_work();
  if (path.empty() || status_.host.is_page) return;  // a page cannot open a file again by its name
  state_folder_.note_recent(path);
  status_.recent = state_folder_.recent_files();
}

void Session::keep_work() {
  unkept_since_.reset();
  if (!status_.unsaved || quit_) return;
  try {
    state_folder_.keep_work(
        experiment_text(finish(setup_as_it_stands()).experiment, WorldKeys::changed));
  } catch (const Error& error) {
    notify(fmt::format("Unsaved work cannot be kept, so do save it: {}", error.what()), true);
  }
}

void Session::handle(const ui::ask::Recover& /*request*/) {
  if (!abandoned_work_) return;
  SceneFile file = load_scene_file(*abandoned_work_);
  if (file.experiment.title.empty()) file.experiment.title = "Recovered work";
  const std::string text = experiment_text(file.experiment, WorldKeys::changed);
  file.name.clear();
  open(std::move(file));
  status_.unsaved = status_.paused = true;
  state_folder_.keep_work(text);
  handle(ui::ask::DiscardRecovered{});
}

void Session::handle(const ui::ask::DiscardRecovered& /*request*/) {
  if (abandoned_work_) StateFolder::remove(*abandoned_work_);
  abandoned_work_.reset();
  status_.recoverable.reset();
}

void Session::handle(const ui::ask::Prefer& request) {
  status_.preferences = request.preferences;
  state_folder_.keep(request.preferences);
}

void Session::guard_source(const std::string& writer, const std::string& path,
                           Content content) const {
  // A download replaces nothing.
  if (!status_.host.is_page) OutputGuard({status_.source}).admit(writer, path, content);
}

std::size_t Session::leave_out_run(Setup& setup) const {
  using enum ui::Check::Source;
  // The run is the setup's own only if nothing has been done by hand since it started.
  const bool plain_run = std::ranges::none_of(timeline().edits(), &TimedEdit::by_hand);
  std::vector<Expectation> kept;
  std::size_t pins_left = 0;
  for (std::size_t i = 0; i < setup.sources.size(); ++i) {
    const ui::Check::Source source = setup.sources[i];
    if (source == file || (plain_run && (source == pinned || !start_changed_))) {
      kept.push_back(std::move(setup.experiment.expectations[i]));
    } else if (source == pinned) {
      ++pins_left;
    }
  }
  setup.experiment.expectations = std::move(kept);
  return pins_left;
}

void Session::handle(const ui::ask::Save& request) {
  guard_source("Saving", request.path, Content::scene);
  run_->update_pins();
  Setup setup = finish(setup_as_it_stands());
  const std::size_t pins_left = leave_out_run(setup);
  platform::deliver(request.path, experiment_text(setup.experiment, WorldKeys::changed));
  status_.file = request.path;
  note_saved(request.path);
  if (pins_left == 0) return notify(fmt::format("Saved {}.", request.path));
  note_unsaved();
  notify(fmt::format(
             "Saved {}, without your pins. They belong to this run: keep them with Save as test.",
             request.path),
         true);
}

void Session::handle(const ui::ask::SaveTest& request) {
  guard_source("Saving", request.path, Content::scene);
  const std::size_t moved = run_->update_pins();
  const SavedTest saved = test_file(timeline(), title_, status_.about, run_->record.checks,
                                    status_.view, start_changed_);
  platform::deliver(request.path, saved.text);
  note_saved(request.path);
  if (saved.pins_ahead > 0) note_unsaved();
  if (status_.file == request.path) status_.file.clear();  // or Save would drop the run from it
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

void Session::handle(const ui::ask::Export& request) {
  guard_source("The export", request.path, Content::other);
  platform::deliver(request.path, exported_file(request, status_, picture_));
  notify(fmt::format("Saved {}.", request.path));
}

std::string Session::text_to_share() {
  run_->update_pins();
  Setup setup = finish(setup_as_it_stands());
  leave_out_run(setup);
  setup.experiment.title = status_.title;  // there will be no file name to fall back on
  return experiment_text(setup.experiment, WorldKeys::changed);
}

void Session::handle(const ui::ask::CopyLink& /*request*/) { platform::copy_link(text_to_share()); }

void Session::handle(const ui::ask::SavePage& request) {
  platform::save_page(request.name, text_to_share());
  notify(fmt::format("Saved {}.", request.name));
}

void Session::handle(const ui::ask::PickFile& /*request*/) { platform::pick_file(); }
void Session::handle(const ui::ask::ShowLicences& /*request*/) { platform::show_licences(); }

}  // namespace ballpit::app
