// The requests that write files or share the scene, and the keeping of unsaved work.
#include <fmt/format.h>

#include <algorithm>

#include "app/platform/platform.hpp"
#include "app/window/exports.hpp"
#include "app/window/session.hpp"
#include "ballpit/io/scene_file.hpp"
#include "ballpit/io/text_file.hpp"

namespace ballpit::app {
namespace {

/// A page is never told whether a download has arrived.
std::string delivered(const std::string& path, const ui::Host& host) {
  return fmt::format(fmt::runtime(host.is_page ? "Sent {} to the browser's downloads" : "Saved {}"),
                     path);
}

}  // namespace

void Session::note_saved(const std::string& path) {
  saved_version_ = version_;
  status_.unsaved = false;
  unkept_since_.reset();
  state_folder_.drop_work();
  if (path.empty() || status_.host.is_page) return;  // a page cannot open a file again by its name
  state_folder_.note_recent(path);
  status_.recent = state_folder_.recent_files();
}

void Session::keep_work() {
  unkept_since_.reset();
  if (!status_.unsaved || quit_) return state_folder_.drop_work();
  try {
    state_folder_.keep_work(document(status_.title).text);
  } catch (const Error& error) {
    notify(fmt::format("Unsaved work cannot be kept, so do save it: {}", error.what()), true);
  }
}

void Session::handle(const ui::ask::Recover& /*request*/) {
  if (!abandoned_work_) return;
  SceneFile file = load_scene_file(*abandoned_work_);
  if (file.experiment.title.empty()) file.experiment.title = "Recovered work";
  const std::string text = read_bytes(*abandoned_work_);
  file.name.clear();
  open(std::move(file));
  note_change();
  status_.paused = true;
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

std::string Session::settle_pins() {
  const std::size_t moved = run_->update_pins();
  const auto unread = std::ranges::count_if(run_->record.checks, [](const ui::Check& check) {
    return check.source == ui::Check::Source::pinned && check.passed() != true;
  });
  std::string remark;
  if (moved > 0) remark += fmt::format(" Pins moved to the changed run's values: {}.", moved);
  if (unread > 0) remark += fmt::format(" Pins that have no value in this run: {}.", unread);
  return remark;
}

Session::Document Session::document(const std::string& title) {
  using enum ui::Check::Source;
  // The run is the setup's own only if nothing has been done by hand since it started.
  const bool is_plain_run = std::ranges::none_of(timeline().edits(), &TimedEdit::by_hand);
  const std::vector<ui::Check>& checks = run_->record.checks;
  if (!is_plain_run && std::ranges::count(checks, pinned, &ui::Check::source) > 0) {
    while (timeline().in_frame()) run_->work_toward(target_);
    SavedTest run =
        test_file(timeline(), title, status_.about, checks, status_.view, start_changed_, true);
    return {std::move(run.text), true};
  }
  Setup setup = finish(setup_as_it_stands());
  setup.experiment.title = title;
  std::vector<Expectation> all = std::exchange(setup.experiment.expectations, {});
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (setup.sources[i] != gallery || (is_plain_run && !start_changed_))
      setup.experiment.expectations.push_back(std::move(all[i]));
  }
  return {experiment_text(setup.experiment, WorldKeys::changed), false};
}

void Session::save(const std::string& path, const std::string& text) {
  try {
    platform::deliver_scene(path, text);
  } catch (const Error&) {
    if (unkept_since_) keep_work();  // now, or its complaint would soon cover this one
    throw;
  }
  note_saved(path);
}

void Session::handle(const ui::ask::Save& request) {
  guard_source("Saving", request.path, Content::scene);
  const std::string remark = settle_pins();
  const Document saved = document(title_);
  save(request.path, saved.text);
  status_.file = request.path;
  notify(delivered(request.path, status_.host) +
         (saved.holds_run ? ", with the run that your pins were made on." : ".") + remark);
}

void Session::handle(const ui::ask::SaveTest& request) {
  guard_source("Saving", request.path, Content::scene);
  const std::size_t moved = run_->update_pins();
  const auto write = [&] {
    return test_file(timeline(), title_, status_.about, run_->record.checks, status_.view,
                     start_changed_);
  };
  SavedTest saved = write();
  const bool pins_by_itself = saved.expectations == 0;  // or it would be no test
  if (pins_by_itself) {
    std::vector<ui::Check> own = run_->record.checks;
    for (const char* measure : {"balls", "kinetic", "potential"}) run_->pin({{{}, measure}});
    saved = write();
    run_->record.checks = std::move(own);
  }
  save(request.path, saved.text);
  if (saved.pins_ahead > 0) note_change();
  if (status_.file == request.path) status_.file.clear();  // or Save might drop the run from it
  std::string message =
      fmt::format("{} with {} expectation{}.", delivered(request.path, status_.host),
                  saved.expectations, saved.expectations == 1 ? "" : "s");
  if (pins_by_itself) message += " They are the ball count and the energies at this frame.";
  const auto mention = [&](std::size_t count, std::string_view what) {
    if (count > 0) message += fmt::format(" {}: {}.", what, count);
  };
  mention(moved, "Pins moved to the changed run's values");
  mention(saved.pins_ahead, "Pins left out as the run fails before them");
  mention(saved.skipped_edits, "Skipped edits, left out");
  mention(saved.without_subject, "Expectations left out as their subject is gone");
  mention(saved.left_out, "The gallery's, left out as the run has changed");
  mention(saved.in_doubt, "The file's own, which may fail as the run has changed");
  notify(message, saved.pins_ahead + saved.in_doubt > 0);
}

void Session::handle(const ui::ask::Export& request) {
  guard_source("The export", request.path, Content::other);
  platform::deliver(request.path, exported_file(request, status_, picture_));
  notify(delivered(request.path, status_.host) + ".");
}

// These take the title on show, as there will be no file name to fall back on.
void Session::handle(const ui::ask::CopyLink& /*request*/) {
  const std::string remark = settle_pins();
  platform::copy_link(document(status_.title).text, remark);
}

void Session::handle(const ui::ask::SavePage& request) {
  const std::string remark = settle_pins();
  platform::save_page(request.name, document(status_.title).text);
  notify(delivered(request.name, status_.host) + "." + remark);
}

void Session::handle(const ui::ask::ShowCopies& /*request*/) { platform::show_copies(); }
void Session::handle(const ui::ask::PickFile& /*request*/) { platform::pick_file(); }
void Session::handle(const ui::ask::ShowLicences& /*request*/) { platform::show_licences(); }

}  // namespace ballpit::app
