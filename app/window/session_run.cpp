// The requests that change or steer the run.
#include <algorithm>

#include "app/window/ball_limit.hpp"
#include "app/window/session.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ballpit/schema/settings.hpp"

namespace ballpit::app {
namespace {

/// The spring's change goes in the same edit, so that Restart, Save and Undo see it too.
Set with_spring_of_rule(Set set, const Settings& now) {
  Settings wanted = now;
  assign(wanted, set.values);
  if (wanted.rule != now.rule && std::ranges::count(set.values, "spring", &Assignment::key) == 0)
    set.values.push_back({"spring", spring_under(wanted.rule, now)});
  return set;
}

}  // namespace

using namespace ui::ask;

void Session::apply(const Edit& edit, std::uint64_t gesture, WallMove move) {
  const bool changes_the_past = timeline().frame() < timeline().last_frame();
  const bool is_what_if = changes_the_past && status_.view.display.ghost.empty();
  auto earlier = is_what_if ? std::make_unique<RecordedRun>(run_->fork()) : nullptr;
  run_->apply(edit, gesture, move);
  undone_runs_.clear();
  stale_ = true;
  sliders_stale_ = sliders_stale_ || (move == WallMove::none && is_building(edit));
  if (status_.notice.is_error) notify("");
  if (earlier) {
    keep_as_ghost(std::move(earlier));
  } else if (changes_the_past) {
    renew_ghost();
  } else if (const auto* const set = std::get_if<Set>(&edit)) {
    mirror_in_ghost(*set);
  }
}

void Session::handle(const Apply& request) {
  const auto* const set = std::get_if<Set>(&request.edit);
  if (const auto* const add = std::get_if<Add<Ball>>(&request.edit))
    check_ball_limit(timeline().world(), add->things.size());
  if (set != nullptr) {
    apply(with_spring_of_rule(*set, timeline().world().settings()), request.gesture);
    if (sets_box(set->values)) status_.follows_window = false;
  } else {
    apply(request.edit, request.gesture);
  }
  if (is_building(request.edit) || status_.unsaved) note_unsaved();
}

void Session::handle(const Insert& request) {
  Scene things = request.things;
  std::map<Id, Id> copies;
  Id next = timeline().world().parts().progress.next_ball;
  for (const Ball& ball : things.balls) copies[ball.id] = next++;
  const auto to_copy = [&](Id id) { return copies.contains(id) ? copies.at(id) : id; };
  for (Link& link : things.links) {
    link.ball = to_copy(link.ball);
    if (link.other) link.other = to_copy(*link.other);
  }
  for (Range& range : things.ranges) {
    if (range.follow) range.follow = to_copy(*range.follow);
    if (std::ranges::count(timeline().world().parts().ranges, range.name, &Range::name) > 0)
      range.name.clear();
  }
  for (Emitter& emitter : things.emitters) emitter.emitted = 0, emitter.due = 0;
  status_.inserted.clear();
  ++status_.inserted_serial;
  for_each_kind([&](auto info) {
    if ((things.*info.list).empty()) return;
    Id id = timeline().world().parts().progress.*info.counter;
    handle(Apply{Add<ThingOf<decltype(info)>>{things.*info.list}, request.gesture});
    while (id < timeline().world().parts().progress.*info.counter)
      status_.inserted.emplace_back(info.kind, id++);
  });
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

void Session::handle(const Step& /*request*/) {
  check_ball_limit(timeline().world());
  take_in_building_at_start();
  ++target_;
}

void Session::handle(const Speed& request) {
  if (!(request.times > 0)) return;
  const auto allowed = schema_of<Display>().field("speed").allowed;
  status_.speed = status_.view.display.speed = std::clamp(request.times, allowed.min, allowed.max);
  if (status_.unsaved) note_unsaved();
}

void Session::handle(const Seek& request) {
  status_.paused = true;
  status_.seeking = target_ =
      std::clamp(request.frame, timeline().first_frame(), timeline().last_frame());
}

void Session::jump(Way way) {
  const auto built = [&] { return std::ranges::count_if(timeline().edits(), &TimedEdit::builds); };
  const std::ptrdiff_t built_before = built();
  const Timeline::Jump jump = way == Way::undo ? run_->timeline.undo() : run_->timeline.redo();
  renew_ghost();
  sliders_stale_ = true;
  run_->forget_from(jump.changed_from);
  status_.seeking = target_ = jump.target;
  status_.paused = true;
  if (built() != built_before) note_unsaved();
}

// When this run has no step left to take, the next one is in the run before or after it.
void Session::travel(Way way) {
  const bool back = way == Way::undo;
  std::vector<PastRun>& from = back ? earlier_runs_ : undone_runs_;
  std::vector<PastRun>& to = back ? undone_runs_ : earlier_runs_;
  const auto has_step = [&] { return back ? timeline().can_undo() : timeline().can_redo(); };
  while (!has_step() && !from.empty()) {
    PastRun other = std::move(from.back());
    from.pop_back();
    carry_view(*other.run);
    to.push_back({std::move(run_), other.ended_plainly});
    show(std::move(other.run));
    status_.paused = status_.paused || back;
    if (other.ended_plainly) continue;
    if (!status_.file.empty()) note_unsaved();
    return;
  }
  if (has_step()) jump(way);
}

void Session::handle(const Undo& /*request*/) { travel(Way::undo); }
void Session::handle(const Redo& /*request*/) { travel(Way::redo); }

void Session::handle(const Pin& request) {
  run_->pin({request.signal});
  note_unsaved();
}

void Session::handle(const Unpin& request) {
  std::vector<ui::Check>& checks = run_->record.checks;
  if (request.index >= checks.size()) return;
  checks.erase(checks.begin() + static_cast<std::ptrdiff_t>(request.index));
  note_retuned();
}

void Session::handle(const FollowWindow& request) { status_.follows_window = request.follows; }

void Session::handle(const Quit& /*request*/) {
  state_folder_.drop_work();  // the interface has asked
  unkept_since_.reset();
  quit_ = true;
}

}  // namespace ballpit::app
