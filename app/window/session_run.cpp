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
  note_edit(edit, gesture, run_->apply(edit, gesture, move));
  stale_ = true;
  keys_stale_ = keys_stale_ || changes_scene(edit);
  sliders_stale_ = sliders_stale_ || (move != WallMove::steers && is_building(edit));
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
    return;
  }
  const World& world = timeline().world();
  const auto* const change = std::get_if<Change>(&request.edit);
  const bool renames = change != nullptr && world.has(change->kind, change->id) &&
                       std::ranges::count(change->values, "name", &Assignment::key) > 0;
  const std::string was = renames ? world.name_of(change->kind, change->id) : "";
  apply(request.edit, request.gesture);
  if (was.empty()) return;
  const std::string now = timeline().world().name_of(change->kind, change->id);
  follow_renaming(was, now.empty() ? name_of(change->kind) + "." + std::to_string(change->id) : now,
                  request.gesture);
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
  }
  for_each_thing(things, [&](auto& thing) {
    if (!thing.name.empty() && timeline().world().find(thing.name)) thing.name.clear();
  });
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
  View view = status_.view;
  const View& more = request.annotations;
  view.labels.insert(view.labels.end(), more.labels.begin(), more.labels.end());
  view.rulers.insert(view.rulers.end(), more.rulers.begin(), more.rulers.end());
  for (const Mark& mark : more.marks)
    view.marks.push_back({to_copy(mark.ball), mark.label, mark.path, mark.strobe, mark.cue});
  handle(SetView{std::move(view), request.gesture});
}

void Session::handle(const DragWall& request) {
  const auto goes_on = [&](const WallDrag& drag) { return drag.is_held_in(request.gesture); };
  if (status_.paused || !std::ranges::all_of(wall_drags_, goes_on)) let_go_of_walls();
  if (status_.paused) {
    if (const auto change = move_at_once(request, timeline().world().parts()))
      handle(Apply{*change, request.gesture});
    return;
  }
  for (WallDrag& drag : wall_drags_) {
    if (drag.request().kind == request.kind && drag.request().id == request.id)
      return drag.aim(request.target);
  }
  wall_drags_.emplace_back(request);
}

void Session::handle(const DropWall& /*request*/) {
  for (WallDrag& drag : wall_drags_) drag.drop();
}

void Session::steer_walls() {
  for (WallDrag& drag : wall_drags_) {
    const DragWall& request = drag.request();
    // A drag that is being replayed ends first, or its speed would be taken for the wall's own.
    if (const auto ending = timeline().end_of_wall_drag(request.kind, request.id))
      apply(*ending, request.gesture, WallMove::lets_go);
    if (const auto change = drag.steer(timeline().world().parts()))
      apply(*change, request.gesture, WallMove::steers);
  }
}

void Session::let_go_of_walls() {
  for (const WallDrag& drag : std::exchange(wall_drags_, {})) {
    if (const auto change = drag.let_go(timeline().world().parts()))
      apply(*change, drag.request().gesture, WallMove::lets_go);
  }
}

void Session::handle(const Pause& request) { status_.paused = wants_pause_ = request.paused; }

void Session::handle(const Step& /*request*/) {
  check_ball_limit(timeline().world());
  take_in_building_at_start();
  ++target_;
}

void Session::handle(const Speed& request) {
  if (!(request.times > 0)) return;
  const auto allowed = schema_of<Display>().field("speed").allowed;
  View view = status_.view;
  view.display.speed = std::clamp(request.times, allowed.min, allowed.max);
  handle(SetView{std::move(view)});
}

void Session::handle(const Seek& request) {
  status_.paused = true;
  status_.seeking = target_ =
      std::clamp(request.frame, timeline().first_frame(), timeline().last_frame());
}

void Session::handle(const Pin& request) {
  Notes before = notes();
  run_->pin({request.signal});
  note_notes(std::move(before), request.gesture);
}

void Session::handle(const Unpin& request) {
  std::vector<ui::Check>& checks = run_->record.checks;
  if (request.index >= checks.size()) return;
  note_notes(notes());
  checks.erase(checks.begin() + static_cast<std::ptrdiff_t>(request.index));
}

void Session::handle(const FollowWindow& request) { status_.follows_window = request.follows; }

void Session::handle(const Quit& /*request*/) {
  state_folder_.drop_work();  // the interface has asked
  unkept_since_.reset();
  quit_ = true;
}

}  // namespace ballpit::app
