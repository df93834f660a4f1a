// What counts as a change to the document, and undoing it.
//
// The document is the scene with every change that a person has made to it, at whatever frame.
// Each such change comes through step_for() and note_change(), which is all that makes it undoable,
// unsaved, and kept for recovery.
#include <algorithm>

#include "app/window/session.hpp"

namespace ballpit::app {
namespace {

constexpr std::size_t most_steps = 500;  // as many as a Timeline keeps
constexpr std::size_t most_past_runs = 32;

bool is_restart(const UndoStep& step) { return step.run != nullptr; }

bool is_same_check(const ui::Check& a, const ui::Check& b) {
  const auto identity = [](const ui::Check& check) {
    const Expectation& it = check.expectation;
    return std::tuple(check.source, it.of ? it.of->origin : std::nullopt, it.measure, it.only,
                      it.take, it.since, it.frame, it.value, it.min, it.max);
  };
  return identity(a) == identity(b);
}

}  // namespace

View looked_at_as(View view, const View& other) {
  const Display own = std::exchange(view.display, other.display);
  view.display.stop = own.stop;
  view.display.formulas = own.formulas;
  view.display.ghost = own.ghost;
  view.display.ghost_name = own.ghost_name;
  view.display.name = own.name;
  view.spellings = other.spellings;
  return view;
}

void Session::go_to_version(std::uint64_t version) {
  if (std::exchange(version_, version) == version) return;
  status_.unsaved = version_ != saved_version_;
  if (!unkept_since_) unkept_since_ = std::chrono::steady_clock::now();
}

void Session::forget_redo() {
  undone_.clear();
  is_on_detour_ = false;
}

UndoStep& Session::step_for(std::uint64_t gesture) {
  if (gesture != 0 && !done_.empty() && done_.back().gesture == gesture &&
      !is_restart(done_.back()))
    return done_.back();
  if (done_.size() == most_steps) done_.pop_front();
  return done_.emplace_back(UndoStep{gesture, version_});
}

Notes Session::notes() const {
  return {title_, status_.title, status_.about, status_.view, run_->record.checks};
}

void Session::note_notes(Notes before, std::uint64_t gesture) {
  forget_redo();
  if (UndoStep& step = step_for(gesture); !step.notes) step.notes = std::move(before);
  note_change();
}

void Session::note_edit(const Edit& edit, std::uint64_t gesture, bool begins_step) {
  forget_redo();
  if (begins_step) {
    const bool joins = !done_.empty() && !done_.back().is_in_timeline;
    UndoStep& step = step_for(joins ? gesture : 0);
    step.gesture = gesture, step.is_in_timeline = true;
  }
  // A pin holds only for its run, which makes that part of the document.
  const bool has_pins =
      std::ranges::count(run_->record.checks, ui::Check::Source::pinned, &ui::Check::source) > 0;
  if (changes_scene(edit) || has_pins) note_change();
}

void Session::note_restart(bool is_a_change, std::uint64_t gesture) {
  if (is_a_change) forget_redo();
  const bool starts_detour = !undone_.empty() && !std::exchange(is_on_detour_, true);
  const bool has_own_steps = !done_.empty() && !is_restart(done_.back());
  const bool goes_on = gesture != 0 && !done_.empty() && done_.back().gesture == gesture;
  if (starts_detour || has_own_steps || (is_a_change && !goes_on)) {
    run_->watch(status_.view);
    run_->shelve(history_budget_ / (2 * most_past_runs));
    UndoStep& step = step_for(0);
    step.gesture = gesture, step.run = std::move(run_), step.is_passed_over = !is_a_change;
    step.crowd = crowd_, step.start_changed = start_changed_;
    while (std::cmp_greater(std::ranges::count_if(done_, is_restart), most_past_runs))
      done_.pop_front();
  }
  if (is_a_change) note_change();
}

bool Session::can_undo() const { return !std::ranges::all_of(done_, &UndoStep::is_passed_over); }

void Session::restore(Notes notes) {
  title_ = std::move(notes.title);
  status_.title = std::move(notes.shown_title);
  status_.about = std::move(notes.about);
  for (ui::Check& check : notes.checks) {  // the run may have gone on since
    for (const ui::Check& live : run_->record.checks) {
      if (is_same_check(check, live)) check.reading = live.reading;
    }
  }
  run_->record.checks = std::move(notes.checks);
  View view = looked_at_as(std::move(notes.view), status_.view);
  const bool changes_ghost = has_other_ghost(view);
  show_view(std::move(view));
  if (changes_ghost) renew_ghost();
}

void Session::cross(std::deque<UndoStep>& from, std::deque<UndoStep>& to) {
  const bool is_undo = &from == &done_;
  UndoStep& step = to.emplace_back(std::move(from.back()));
  from.pop_back();
  if (step.run) {
    step.run->watch(looked_at_as(step.run->view(), status_.view));
    show(std::exchange(step.run, std::move(run_)));
    std::swap(step.crowd, crowd_);
    std::swap(step.start_changed, start_changed_);
    status_.paused = status_.paused || is_undo;
  }
  if (step.is_in_timeline) {
    const Timeline::Jump jump = is_undo ? run_->timeline.undo() : run_->timeline.redo();
    renew_ghost();
    sliders_stale_ = true;
    run_->forget_from(jump.changed_from);
    status_.seeking = target_ = jump.target;
    status_.paused = true;
  }
  if (step.notes) restore(std::exchange(*step.notes, notes()));
  go_to_version(std::exchange(step.version, version_));
  step.gesture = 0;  // nothing more joins it
}

void Session::end_detour() {
  std::deque<UndoStep> dropped;
  if (std::exchange(is_on_detour_, false)) cross(done_, dropped);
}

void Session::handle(const ui::ask::Undo& /*request*/) {
  if (!can_undo()) return;
  end_detour();
  do {
    cross(done_, undone_);
  } while (undone_.back().is_passed_over);
}

void Session::handle(const ui::ask::Redo& /*request*/) {
  if (undone_.empty()) return;
  end_detour();
  do {
    cross(undone_, done_);
  } while (!undone_.empty() && undone_.back().is_passed_over);
}

}  // namespace ballpit::app
