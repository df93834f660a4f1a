// The scene's view: its probes and marks, and the ghost.
#include <algorithm>

#include "app/window/ball_limit.hpp"
#include "app/window/session.hpp"

namespace ballpit::app {

void Session::show_view(View view) {
  run_->watch(view);
  status_.scale = view.scale();
  status_.speed = view.display.speed;
  sliders_stale_ = sliders_stale_ || view.sliders != status_.view.sliders;
  keys_stale_ = true;
  status_.view = std::move(view);
  if (ghost_) ghost_->watch(status_.view);
  read_sliders();
}

void Session::handle(const ui::ask::SetView& request) {
  View view = request.view;
  // An entry that has been pointed at another thing still has its old origin.
  const std::vector<Subject> known = subjects_of(status_.view);
  const Lookup origins = origins_in(timeline().births(), timeline().world().parts());
  follow(view, [&](Subject& subject) {
    if (std::ranges::count(known, subject) > 0)
      return !subject.origin || timeline().find(*subject.origin).has_value();
    if (!origins(subject)) subject.origin.reset();
    return true;
  });
  view.check();
  check_new_formulas(view);
  if (status_.notice.is_error) notify("");
  const bool changes_ghost = has_other_ghost(view);
  std::unique_ptr<RecordedRun> ghost = changes_ghost ? ghost_for(view) : nullptr;
  if (looked_at_as(view, status_.view) != status_.view) {
    note_notes(notes(), request.gesture);
  } else if (view.display != status_.view.display && (status_.unsaved || !status_.file.empty())) {
    note_change();  // a file holds these too, but a look at a built-in scene is no work
  }
  if (changes_ghost) drop_ghost();
  show_view(std::move(view));
  if (ghost) keep_as_ghost(std::move(ghost));
}

bool Session::has_other_ghost(const View& view) const {
  return view.display.ghost != status_.view.display.ghost || view.units != status_.view.units;
}

void Session::keep_as_ghost(std::unique_ptr<RecordedRun> run) {
  ghost_ = std::move(run);
  status_.ghost_record = &ghost_->record;
  for (RecordedRun* each : {run_.get(), ghost_.get()})
    each->timeline.set_budget(history_budget_ / 2);
  ghost_->watch(status_.view);
}

void Session::drop_ghost() {
  ghost_.reset();
  status_.ghost.reset();
  status_.ghost_record = nullptr;
  run_->timeline.set_budget(history_budget_);
}

std::unique_ptr<RecordedRun> Session::ghost_for(const View& view) const {
  const std::optional<Assignment> setting = view.ghost_setting();
  if (!setting) return nullptr;
  if (status_.host.is_page) {  // the setting may be a fill's count
    Experiment changed{.scene = timeline().start()};
    override_settings(changed, {*setting});
    check_ball_limit(changed.scene);
  }
  return std::make_unique<RecordedRun>(timeline().variant(*setting), View{},
                                       std::vector<ui::Check>{});
}

// A "what if?" does not outlast a change of run, and the view's own ghost is made again.
void Session::renew_ghost() {
  drop_ghost();
  try {
    if (auto ghost = ghost_for(status_.view)) keep_as_ghost(std::move(ghost));
  } catch (const Error& error) {
    notify(std::string("There is no second run: ") + error.what(), true);
  }
}

void Session::mirror_in_ghost(Set set) {
  const std::optional<Assignment> own = status_.view.ghost_setting();
  if (!ghost_ || !own) return;
  if (!between_frames()) return renew_ghost();
  overrule(set, *own);
  try {
    ghost_->apply(set, 0);
  } catch (const Error&) {
    renew_ghost();  // which skips the edit
  }
}

void Session::handle(const ui::ask::DropGhost& /*request*/) {
  drop_ghost();
  View view = status_.view;
  if (view.display.ghost.empty()) return;
  view.display.ghost = view.display.ghost_name = view.display.name = "";
  handle(ui::ask::SetView{std::move(view)});
}

}  // namespace ballpit::app
