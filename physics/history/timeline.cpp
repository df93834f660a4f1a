#include "physics/history/timeline.hpp"

#include <algorithm>
#include <utility>

#include "physics/schema/kinds.hpp"

namespace ballpit {
namespace {

constexpr std::size_t deepest_undo = 500;

bool same_keys(const std::vector<Assignment>& a, const std::vector<Assignment>& b) {
  return std::ranges::equal(a, b, {}, &Assignment::key, &Assignment::key);
}

/// Whether the later edit sets just what the earlier one set, as happens all through a drag.
bool supersedes(const Edit& later, const Edit& earlier) {
  if (later.index() != earlier.index()) return false;
  if (const auto* set = std::get_if<Set>(&later))
    return same_keys(set->values, std::get<Set>(earlier).values);
  if (const auto* change = std::get_if<Change>(&later)) {
    const auto& other = std::get<Change>(earlier);
    return change->kind == other.kind && change->id == other.id &&
           same_keys(change->values, other.values);
  }
  return std::holds_alternative<Hand>(later);
}

/// Things added in the past take ids that later edits had given to others.
void renumber(Edit& later, const Progress& before, const Progress& after) {
  const auto shift = [&](Kind kind, Id& id) {
    with_kind(kind, [&](auto info) {
      if (id >= before.*info.counter) id += after.*info.counter - before.*info.counter;
    });
  };
  const auto shift_ball = [&](std::optional<Id>& id) {
    if (id) shift(Kind::ball, *id);
  };
  std::visit(Overloaded{[&](Change& change) { shift(change.kind, change.id); },
                        [&](Remove& remove) {
                          for (Id& id : remove.ids) shift(remove.kind, id);
                        },
                        [&](Add<Range>& add) {
                          for (Range& range : add.things) shift_ball(range.follow);
                        },
                        [&](Add<Link>& add) {
                          for (Link& link : add.things)
                            shift(Kind::ball, link.ball), shift_ball(link.other);
                        },
                        [](auto&) {}},
             later);
}

}  // namespace

Timeline::Timeline(Experiment experiment, std::size_t budget, int threads)
    : experiment_(std::move(experiment)),
      budget_(budget),
      threads_(threads),
      playback_{start_world(experiment_.scene)},
      last_frame_(first_frame()) {
  playback_.catch_up(experiment_.edits);
}

Timeline Timeline::fork() const {
  Timeline copy({}, budget_, threads_);
  copy.experiment_ = experiment_;
  copy.playback_ = {start_world(world().snapshot()), playback_.next_edit};
  copy.keyframes_ = keyframes_;
  copy.last_frame_ = last_frame_;
  return copy;
}

World Timeline::start_world(const Scene& scene) const {
  World world(scene);
  world.set_threads(threads_);
  return world;
}

std::size_t Timeline::log_bytes() const {
  std::size_t edits = experiment_.edits.capacity();
  for (const auto* revisions : {&undo_, &redo_}) {
    for (const Revision& revision : *revisions) edits += revision.tail.size();
  }
  return edits * (sizeof(TimedEdit) + sizeof(Assignment));
}

std::size_t Timeline::keyframe_budget() const {
  // The log cannot be thinned, so even a long one leaves some room.
  return std::max(budget_ - std::min(budget_, log_bytes()), budget_ / 8);
}

void Timeline::set_budget(std::size_t budget) {
  budget_ = budget;
  keyframes_.thin_to(keyframe_budget());
}

void Timeline::restore(std::int64_t target) {
  const Keyframes::Keyframe* const keyframe = keyframes_.before(target);
  playback_ = keyframe != nullptr ? Playback{start_world(*keyframe->scene), keyframe->next_edit}
                                  : Playback{start_world(experiment_.scene)};
  in_frame_ = false;
  before_last_edit_.reset();
  catch_up();
}

void Timeline::catch_up() {
  for (;;) {
    try {
      return playback_.catch_up(experiment_.edits);
    } catch (const EditError& error) {
      complaint_ = error.what();
      experiment_.edits.erase(experiment_.edits.begin() + static_cast<std::ptrdiff_t>(error.index));
    }
  }
}

bool Timeline::work_toward(std::int64_t target) {
  target = std::max(target, first_frame());
  if (!in_frame_) {
    if (target == frame()) return true;
    const Keyframes::Keyframe* const keyframe = keyframes_.before(target);
    if (target < frame() ||
        (keyframe != nullptr && keyframe->scene->progress.frame > frame() + 1)) {
      restore(target);
      return true;
    }
  }
  before_last_edit_.reset();
  const std::int64_t start = frame();
  try {
    in_frame_ = !playback_.world.substep();
  } catch (const Error&) {
    restore(start);
    seek(start);
    throw;
  }
  if (in_frame_) return false;
  last_frame_ = std::max(last_frame_, frame());
  keyframes_.offer(playback_, keyframe_budget());
  catch_up();
  return true;
}

void Timeline::seek(std::int64_t target) {
  target = std::max(target, first_frame());
  while (!work_toward(target) || frame() != target) {
  }
}

std::vector<RangeEvent> Timeline::take_events() {
  std::ranges::move(playback_.world.take_events(), std::back_inserter(events_));
  return std::exchange(events_, {});
}

std::string Timeline::take_complaint() { return std::exchange(complaint_, {}); }

void Timeline::log(const Edit& edit) {
  const auto place = experiment_.edits.begin() + static_cast<std::ptrdiff_t>(playback_.next_edit++);
  experiment_.edits.insert(place, {frame(), edit, true});
}

// A drag while paused would log an edit for each move of the mouse. Only the last one matters, but
// the ledger's rounding depends on them all, so the world is made again without those in between.
bool Timeline::merge_with_last(const Edit& edit) {
  TimedEdit* const last =
      playback_.next_edit > 0 ? &experiment_.edits[playback_.next_edit - 1] : nullptr;
  if (last == nullptr || !last->by_hand || last->frame != frame() ||
      !supersedes(edit, last->edit)) {
    before_last_edit_.reset();
    return false;
  }
  if (std::holds_alternative<Hand>(edit)) {
    playback_.world.apply(edit);
  } else if (before_last_edit_) {
    playback_.world.apply(edit);
    World remade = start_world(*before_last_edit_);
    remade.apply(edit);
    remade.take_events();
    events_ = take_events();
    playback_.world = std::move(remade);
  } else {
    Scene before = world().snapshot();
    playback_.world.apply(edit);
    before_last_edit_ = std::move(before);
    log(edit);
    return true;
  }
  last->edit = edit;
  return true;
}

void Timeline::apply(const Edit& edit, std::uint64_t gesture) {
  std::vector<TimedEdit>& edits = experiment_.edits;
  const bool branches = frame() < last_frame_;
  const bool fresh = gesture != 0 && (gesture != gesture_ || branches);
  if (!fresh && !branches && merge_with_last(edit)) return redo_.clear();
  const auto future = edits.begin() + static_cast<std::ptrdiff_t>(playback_.next_edit);
  // A snapshot copies every ball, so the id counters are read only when they can matter.
  const bool shifts_ids =
      is_building(edit) && std::ranges::any_of(future, edits.end(), &TimedEdit::by_hand);
  const Progress before = shifts_ids ? world().snapshot().progress : Progress{};
  playback_.world.apply(edit);
  const Progress after = shifts_ids ? world().snapshot().progress : Progress{};
  before_last_edit_.reset();
  redo_.clear();

  if (fresh) {
    gesture_ = gesture;
    undo_.push_back({playback_.next_edit, {future, edits.end()}, frame(), frame(), last_frame_});
    if (undo_.size() > deepest_undo) undo_.pop_front();
  }
  const auto lets_go = [](const TimedEdit& each) {
    return each.by_hand && std::holds_alternative<Hand>(each.edit);
  };
  const bool cuts_a_drag =
      std::any_of(future, edits.end(), lets_go) && !std::holds_alternative<Hand>(edit);
  for (auto later = future; later != edits.end(); ++later) {
    if (later->by_hand) renumber(later->edit, before, after);
  }
  const auto is_overruled = [](const TimedEdit& each) {
    return each.by_hand && !is_building(each.edit);
  };
  edits.erase(std::remove_if(future, edits.end(), is_overruled), edits.end());
  log(edit);
  if (cuts_a_drag) {  // or the ball would be held for ever
    playback_.world.apply(Hand{});
    log(Hand{});
  }
  last_frame_ = frame();
  keyframes_.forget_after(frame());
}

Timeline::Jump Timeline::swap_revision(std::deque<Revision>& from, std::deque<Revision>& to) {
  Revision revision = std::move(from.back());
  from.pop_back();
  std::vector<TimedEdit>& edits = experiment_.edits;
  const auto cut = edits.begin() + static_cast<std::ptrdiff_t>(revision.kept);
  to.push_back({revision.kept, {cut, edits.end()}, revision.changed_from, frame(), last_frame_});
  edits.erase(cut, edits.end());
  edits.insert(edits.end(), revision.tail.begin(), revision.tail.end());

  gesture_ = 0;
  last_frame_ = revision.last_frame;
  keyframes_.forget_after(revision.changed_from);
  restore(std::min(revision.changed_from, revision.frame));
  return {revision.changed_from, revision.frame};
}

}  // namespace ballpit
