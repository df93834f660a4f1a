// The scene's view: its probes and marks, and the ghost.
#include <algorithm>

#include "app/window/ball_limit.hpp"
#include "app/window/session.hpp"

namespace ballpit::app {
namespace {

/// The same thing in the other run. A ball that has yet to be emitted there goes by its emitter.
std::optional<Origin> across(const ui::Handover& handover, Origin origin) {
  const auto traced = [&](Origin each) {
    const std::optional<Origin> other = handover.carry(each);
    return other && other->maker < Origin::untraced - 1 ? other : std::nullopt;
  };
  if (origin.maker == Origin::untraced) return origin;
  if (const auto other = traced(origin); other || origin.emitter == no_id) return other;
  const std::optional<Origin> emitter =
      traced({Kind::emitter, origin.maker, no_id, origin.emitter});
  if (!emitter) return std::nullopt;
  return Origin{Kind::ball, emitter->maker, emitter->index, origin.index};
}

/// Whether they differ only in what is no building work.
bool same_work(View a, const View& b) {
  a.display = b.display;
  a.spellings = b.spellings;
  return a == b;
}

}  // namespace

void Session::show_view(View view) {
  track_->watch(view);
  status_.scale = view.scale();
  status_.speed = view.display.speed;
  sliders_stale_ = sliders_stale_ || view.sliders != status_.view.sliders;
  status_.view = std::move(view);
  show_view_to_ghost();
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
  const bool changes_ghost =
      view.display.ghost != status_.view.display.ghost || view.units != status_.view.units;
  std::unique_ptr<Track> ghost = changes_ghost ? ghost_for(view) : nullptr;
  if (status_.unsaved || !same_work(view, status_.view)) note_unsaved();
  if (changes_ghost) drop_ghost();
  show_view(std::move(view));
  if (ghost) keep_as_ghost(std::move(ghost));
}

// The view is no part of undo, so it goes along. What a restart took from it comes back.
void Session::carry_view(Track& other, const ui::Handover& handover) const {
  const auto lookup = [](const ui::Handover& way, const Births& births) {
    return [&](Subject& subject) {
      if (!subject.origin) return true;
      subject.origin = across(way, *subject.origin);
      if (subject.origin) subject.id = births.id_of(*subject.origin).value_or(subject.id);
      return subject.origin.has_value();
    };
  };
  const ui::Handover back{handover.to, handover.from};
  View view = carried(status_.view, timeline().births(), lookup(handover, other.timeline.births()));
  add_lost(view, other.view(), lookup(back, timeline().births()));
  other.watch(std::move(view));
}

void Session::keep_as_ghost(std::unique_ptr<Track> track, std::optional<Births> bridge) {
  ghost_ = std::move(track);
  ghost_bridge_ = std::move(bridge);
  status_.ghost_record = &ghost_->record;
  for (Track* each : {track_.get(), ghost_.get()}) each->timeline.set_budget(history_budget_ / 2);
  show_view_to_ghost();
}

void Session::show_view_to_ghost() {
  if (!ghost_) return;
  View view = status_.view;
  if (ghost_bridge_) {
    const ui::Handover back{timeline().births(), *ghost_bridge_};
    follow(view, [&](Subject& subject) {
      const Origin nothing{subject.kind, Origin::untraced, no_id, no_id};
      if (subject.origin) subject.origin = across(back, *subject.origin).value_or(nothing);
      return true;
    });
  }
  ghost_->watch(std::move(view));
}

void Session::drop_ghost() {
  ghost_.reset();
  status_.ghost.reset();
  status_.ghost_record = nullptr;
  track_->timeline.set_budget(history_budget_);
}

std::unique_ptr<Track> Session::ghost_for(const View& view) const {
  const std::optional<Assignment> setting = view.ghost_setting();
  if (!setting) return nullptr;
  if (status_.host.is_page) {  // the setting may be a fill's count
    Experiment changed{.scene = timeline().start()};
    override_settings(changed, {*setting});
    check_ball_limit(changed.scene);
  }
  return std::make_unique<Track>(timeline().variant(*setting), std::vector<ui::Check>{});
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
  if (!status_.view.display.ghost.empty()) status_.view.display.name.clear();
  status_.view.display.ghost.clear();
  status_.view.display.ghost_name.clear();
}

}  // namespace ballpit::app
