#include "ballpit/history/timeline.hpp"

#include <algorithm>
#include <utility>

#include "ballpit/schema/kinds.hpp"
#include "physics/history/dry_run.hpp"
#include "physics/history/places.hpp"

namespace ballpit {
namespace {

constexpr std::size_t deepest_undo = 500;
constexpr std::size_t most_work_ahead = 2'000'000;  // steps times balls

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

}  // namespace

Timeline::Timeline(std::size_t budget, int threads, Script script)
    : budget_(budget),
      threads_(threads),
      world_(start_world(script.scene)),
      births_(std::move(script.births)),
      setup_{.scene = std::move(script.scene)},
      edits_(std::move(script.edits)),
      last_frame_(frame()),
      farthest_frame_(frame()) {
  catch_up();
}

Timeline::Timeline(Experiment experiment, std::size_t budget, int threads)
    : Timeline(budget, threads, {std::move(experiment.scene), Births(Scene{}), {}}) {
  births_ = Births(world_.parts());
  edits_ = trace(experiment, world_);
  catch_up();
  // A file that is wrong from its first frame is refused, in the words of a plain run.
  if (!complaint_.empty()) Playback{start_world(start())}.catch_up(experiment.edits);
  setup_.view = std::move(experiment.view);
  setup_.expectations = std::move(experiment.expectations);
}

Timeline::Timeline(const Timeline& other, World world)
    : budget_(other.budget_),
      threads_(other.threads_),
      world_(std::move(world)),
      births_(other.births_),
      setup_(other.setup_),
      edits_(other.edits_),
      next_edit_(other.next_edit_),
      keyframes_(other.keyframes_),
      crushed_(other.crushed_),
      last_frame_(other.last_frame_),
      farthest_frame_(other.farthest_frame_) {
  report(other.reports_);
}

Timeline Timeline::fork() const { return {*this, start_world(world_.snapshot())}; }

Timeline Timeline::replay_from(std::int64_t frame) const {
  Timeline replay(*this, World());
  replay.restore(frame);
  replay.keyframes_ = {};
  replay.budget_ = 0;
  return replay;
}

Timeline Timeline::variant(const Assignment& setting) const {
  Experiment changed{.scene = setup_.scene};
  override_settings(changed, {setting});
  Script script{std::move(changed.scene), births_, {}};
  script.births.forget_future(World(start()).parts());
  for (const TimedEdit& edit : changed.edits) script.edits.emplace_back(edit, script.births);
  for (LoggedEdit edit : edits_) {
    auto* const set = std::get_if<Set>(&edit.edit);
    if (set != nullptr && (edit.by_hand || edit.frame == first_frame())) overrule(*set, setting);
    if (set != nullptr || !edit.by_hand) script.edits.push_back(std::move(edit));
  }
  return Timeline(budget_, threads_, std::move(script));
}

Lookup Timeline::lookup() const {
  return [this](Subject& subject) {
    if (!subject.origin) return true;
    const std::optional<Id> id = find(*subject.origin);
    if (!id) return false;
    if (subject.name) {
      subject.name = find_by_id(world_.parts().ranges, *id)->name;
    } else {
      subject.id = *id;
    }
    return true;
  };
}

void Timeline::report(Reports reports) {
  if (std::exchange(reports_, reports) == reports) return;
  ask_for(reports, world_);
  forces_unknown_at_ = frame() + (in_frame_ ? 1 : 0);
}

void Timeline::replace_world(World world) {
  world_ = std::move(world);
  ask_for(reports_, world_);
  forces_unknown_at_ = frame();
}

std::optional<Id> Timeline::find(Origin origin) const {
  const std::optional<Id> id = births_.id_of(origin);
  return id && world_.has(origin.kind, *id) ? id : std::nullopt;
}

World Timeline::start_world(const Scene& scene) const {
  World world(scene);
  world.set_threads(threads_);
  return world;
}

std::size_t Timeline::log_bytes() const {
  std::size_t edits = edits_.capacity();
  for (const auto* revisions : {&undo_, &redo_}) {
    for (const Revision& revision : *revisions) edits += revision.tail.size();
  }
  return edits * (sizeof(LoggedEdit) + sizeof(Assignment)) + births_.bytes();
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
  replace_world(start_world(keyframe != nullptr ? *keyframe->scene : setup_.scene));
  next_edit_ = keyframe != nullptr ? keyframe->next_edit : 0;
  in_frame_ = false;
  before_last_edit_.reset();
  placed_.clear();
  catch_up();
}

void Timeline::catch_up() {
  for (; next_edit_ < edits_.size() && edits_[next_edit_].frame <= frame(); ++next_edit_) {
    LoggedEdit& edit = edits_[next_edit_];
    const bool is_news = edit.played_whole();
    try {
      edit.play(world_, births_);
    } catch (const Error& error) {
      if (is_news) complain(edit, error.what());
      continue;
    }
    note_places(edit);
    // A drag is many edits of one thing, and is worth one complaint.
    const LoggedEdit::Named* const missing = edit.missing();
    if (is_news && missing != nullptr &&
        std::exchange(last_missed_, missing->origin) != missing->origin)
      complain(edit, "its " + name_of(missing->origin.kind) + " is not there");
  }
}

void Timeline::complain(const LoggedEdit& edit, const std::string& reason) {
  if (!complaint_.empty()) {
    ++further_complaints_;
    return;
  }
  complaint_ = std::string(edit.as_played() && is_building(edit.edit) ? "Part of the" : "The") +
               " edit at frame " + std::to_string(edit.frame) + " is skipped: " + reason + ".";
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
  placed_.clear();
  const std::int64_t start = frame();
  if (!in_frame_) {
    emitted_ = emitted_counts_of(world_.parts());
    least_hit_speed_ ? world_.report_hits(*least_hit_speed_) : world_.stop_reporting_hits();
  }
  const std::int64_t crushed_before = world_.balls_crushed();
  try {
    in_frame_ = !world_.substep();
  } catch (const Error&) {
    restore(start);
    seek(start);
    throw;
  }
  if (in_frame_) return false;
  last_frame_ = std::max(last_frame_, frame());
  farthest_frame_ = std::max(farthest_frame_, frame());
  if (world_.balls_crushed() > crushed_before)
    crushed_[frame()] = world_.balls_crushed() - crushed_before;
  births_.record_emissions(emitted_, world_.parts());
  keyframes_.offer(world_, next_edit_, keyframe_budget());
  catch_up();
  return true;
}

void Timeline::seek(std::int64_t target) {
  target = std::max(target, first_frame());
  while (!work_toward(target) || frame() != target) {
  }
}

std::vector<RangeEvent> Timeline::take_events() {
  std::ranges::move(world_.take_events(), std::back_inserter(events_));
  return std::exchange(events_, {});
}

std::string Timeline::take_complaint() {
  if (const std::size_t more = std::exchange(further_complaints_, 0); more > 0)
    complaint_ += more == 1 ? " So is 1 more." : " So are " + std::to_string(more) + " more.";
  return std::exchange(complaint_, {});
}

std::int64_t Timeline::balls_crushed(std::int64_t since) const {
  std::int64_t count = 0;
  for (auto at = crushed_.upper_bound(since); at != crushed_.end() && at->first <= frame(); ++at)
    count += at->second;
  return count;
}

void Timeline::forget_after(std::int64_t frame) {
  keyframes_.forget_after(frame);
  crushed_.erase(crushed_.upper_bound(frame), crushed_.end());
}

std::optional<Change> Timeline::end_of_wall_drag(Kind kind, Id id) const {
  const auto drags_it = [wall = births_.origin_of(kind, id)](const LoggedEdit& each) {
    return each.move != WallMove::none && each.subjects.front().origin == wall;
  };
  const auto future = edits_.begin() + static_cast<std::ptrdiff_t>(next_edit_);
  const auto ending = std::find_if(future, edits_.end(), [&](const LoggedEdit& each) {
    return each.move == WallMove::lets_go && drags_it(each);
  });
  if (ending == edits_.end()) return std::nullopt;
  const auto last = std::find_if(std::make_reverse_iterator(future), edits_.rend(), drags_it);
  if (last == edits_.rend() || last->move != WallMove::steers) return std::nullopt;
  return Change{kind, id, std::get<Change>(ending->edit).values};
}

// What the edit before has just given the wall is its own now, and stays.
void Timeline::let_go_early(Change ending, const Change& after) {
  drop_keys(ending.values, after.values);
  world_.apply(ending);
  log(std::move(ending), WallMove::lets_go);
}

// At every playing, as a change to the past may have left things elsewhere.
void Timeline::note_places(LoggedEdit& edit) {
  if (!edit.by_hand || !edit.builds() || frame() == first_frame()) return;
  edit.places.clear();
  const std::optional<Edit> played = edit.as_played();
  if (!played) return;
  for (Change& place : places_after(*played, world_, placed_))
    edit.places.emplace_back(TimedEdit{frame(), std::move(place), true}, births_);
}

// The edit has just been applied.
void Timeline::log(Edit edit, WallMove move) {
  LoggedEdit logged({frame(), std::move(edit), true, 0, move}, births_);
  logged.record_births(world_.parts(), births_);
  note_places(logged);
  edits_.insert(edits_.begin() + static_cast<std::ptrdiff_t>(next_edit_++), std::move(logged));
}

void Timeline::drop_overruled(const Edit& edit) {
  const auto* const set = std::get_if<Set>(&edit);
  const auto* const change = std::get_if<Change>(&edit);
  std::optional<Origin> thing;
  if (change != nullptr) thing = births_.origin_of(change->kind, change->id);
  const auto trim = [&](LoggedEdit& later) {
    if (auto* const other = std::get_if<Set>(&later.edit); other && set)
      drop_keys(other->values, set->values);
    if (std::holds_alternative<Change>(later.edit) && later.move == WallMove::none &&
        later.subjects.front().origin == thing)
      later.drop_changes(change->values);
  };
  for (LoggedEdit& later : std::span(edits_).subspan(next_edit_)) {
    if (!later.by_hand) continue;
    trim(later);
    std::ranges::for_each(later.places, trim);
  }
  const auto is_overruled = [&](const LoggedEdit& later) {
    if (!later.by_hand) return false;
    if (const auto* const other = std::get_if<Set>(&later.edit)) return other->values.empty();
    if (later.move != WallMove::none)
      return later.subjects.front().origin == thing && moves_a_wall(*change);
    if (const auto* const other = std::get_if<Change>(&later.edit); other && other->values.empty())
      return true;
    return !changes_scene(later.edit);
  };
  const auto future = edits_.begin() + static_cast<std::ptrdiff_t>(next_edit_);
  edits_.erase(std::remove_if(future, edits_.end(), is_overruled), edits_.end());
}

// A drag while paused would log an edit for each move of the mouse. Only the last one matters, but
// the ledger's rounding depends on them all, so the world is made again without those in between.
bool Timeline::merge_with_last(const Edit& edit) {
  LoggedEdit* const last = next_edit_ > 0 ? &edits_[next_edit_ - 1] : nullptr;
  const std::optional<Edit> earlier =
      last != nullptr && last->by_hand && last->frame == frame() ? last->as_played() : std::nullopt;
  if (!earlier || last->move != WallMove::none || !supersedes(edit, *earlier)) {
    before_last_edit_.reset();
    return false;
  }
  if (std::holds_alternative<Hand>(edit)) {
    world_.apply(edit);
  } else if (before_last_edit_) {
    world_.apply(edit);
    World remade = start_world(*before_last_edit_);
    remade.apply(edit);
    remade.take_events();
    events_ = take_events();
    replace_world(std::move(remade));
  } else {
    Scene before = world().snapshot();
    world_.apply(edit);
    before_last_edit_ = std::move(before);
    log(edit);
    return true;
  }
  std::vector<LoggedEdit> places = std::move(last->places);
  *last = LoggedEdit({frame(), edit, true}, births_);
  last->places = std::move(places);
  return true;
}

bool Timeline::apply(const Edit& edit, std::uint64_t gesture, WallMove move) {
  const bool branches = frame() < last_frame_;
  const bool last_gesture_is_ahead = !undo_.empty() && undo_.back().kept > next_edit_;
  const bool fresh = gesture == 0 ? last_gesture_is_ahead : gesture != gesture_ || branches;
  if (!fresh && !branches && move == WallMove::none && merge_with_last(edit))
    return redo_.clear(), false;
  const auto future = edits_.begin() + static_cast<std::ptrdiff_t>(next_edit_);
  const auto* const change = std::get_if<Change>(&edit);
  std::optional<Change> ending;
  if (move == WallMove::none && change != nullptr && moves_a_wall(*change))
    ending = end_of_wall_drag(change->kind, change->id);
  Edit named = edit;
  name_ranges(named, world_.parts(), std::span(edits_).subspan(next_edit_));
  world_.apply(named);
  last_missed_.reset();
  before_last_edit_.reset();
  redo_.clear();

  if (fresh) {
    gesture_ = gesture;
    undo_.push_back({next_edit_, {future, edits_.end()}, frame(), frame(), last_frame_});
    if (undo_.size() > deepest_undo) undo_.pop_front();
  }
  const auto lets_go = [](const TimedEdit& each) {
    return each.by_hand && std::holds_alternative<Hand>(each.edit);
  };
  const bool cuts_a_drag =
      std::any_of(future, edits_.end(), lets_go) && !std::holds_alternative<Hand>(edit);
  drop_overruled(edit);
  log(std::move(named), move);
  if (ending) let_go_early(*ending, *change);  // or the wall would move for ever
  if (cuts_a_drag) {                           // or the ball would be held for ever
    world_.apply(Hand{});
    log(Hand{});
  }
  last_frame_ = frame();
  forget_after(frame());
  return fresh;
}

Timeline::Jump Timeline::swap_revision(std::deque<Revision>& from, std::deque<Revision>& to) {
  Revision revision = std::move(from.back());
  from.pop_back();
  const auto cut = edits_.begin() + static_cast<std::ptrdiff_t>(revision.kept);
  to.push_back({revision.kept, {cut, edits_.end()}, revision.changed_from, frame(), last_frame_});
  edits_.erase(cut, edits_.end());
  edits_.insert(edits_.end(), revision.tail.begin(), revision.tail.end());

  gesture_ = 0;
  last_missed_.reset();
  last_frame_ = revision.last_frame;
  forget_after(revision.changed_from);
  restore(std::min(revision.changed_from, revision.frame));
  return {revision.changed_from, revision.frame};
}

// Only the physics can tell which balls a drain takes. Frames that have been played once are known
// to be affordable, and every edit made by hand is among them.
void Timeline::look_ahead(std::int64_t until) {
  const std::int64_t affordable = farthest_frame_;
  std::size_t work = 0;
  try {
    while (in_frame_ || (frame() < until && work < most_work_ahead)) {
      if (frame() >= affordable) work += world_.parts().progress.next_ball + std::size_t{20};
      work_toward(until);
    }
  } catch (const Error&) {
    return;  // the run ends at this frame
  }
}

Timeline::Written Timeline::written(std::int64_t until, std::span<const Subject> awaited,
                                    bool exactly) const {
  if (!edits_.empty()) until = std::max(until, edits_.back().frame);
  std::optional<Timeline> copy;
  if (exactly) copy.emplace(fork()).look_ahead(until);
  const Timeline& ahead = copy ? *copy : *this;
  std::vector<LoggedEdit> edits = ahead.edits_;
  DryRun beyond(ahead.world_.snapshot(), ahead.births_);
  for (LoggedEdit& edit : std::span(edits).subspan(ahead.next_edit_)) beyond.play(edit);
  beyond.run_to(until);
  beyond.await(awaited);

  Written written{{.scene = start()}, std::move(beyond.births)};
  for (const LoggedEdit& edit : edits) {
    if (!edit.played_whole()) ++written.skipped;
    if (std::optional<Edit> played = edit.as_played())
      written.experiment.edits.push_back(
          {edit.frame, std::move(*played), edit.by_hand, edit.line, edit.move});
  }
  return written;
}

}  // namespace ballpit
