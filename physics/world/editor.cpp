#include "physics/world/editor.hpp"

#include <algorithm>

#include "ballpit/schema/settings.hpp"
#include "physics/rule.hpp"
#include "physics/world/easing.hpp"
#include "physics/world/editing.hpp"
#include "physics/world/spawn.hpp"

namespace ballpit {

using solver::Slot;

namespace {

/// Slow, so only for a kick that is near a limit.
[[gnu::noinline]] void check_kick(const Kick& kick, const Ball& ball) {
  check_fields(kick);
  if (!ball.pinned)
    check_fields(Ball{.vx = ball.vx + kick.x / ball.mass, .vy = ball.vy + kick.y / ball.mass});
}

bool changes_energy(const Set& set, const Settings& now) {
  return std::ranges::any_of(set.values, [&](const Assignment& each) {
    const Field& field = schema_of<Settings>().field(each.key);
    return field.bears_on_energy && each.value != field.get(&now);
  });
}

}  // namespace

Editor::Editor(solver::Solver& solver, std::vector<RangeEvent>& events)
    : solver_(solver), state_(solver.state), events_(events) {
  find_bounds();
  planned_substeps(state_.scene.settings, bounds_.demands);
}

template <class Thing>
void Editor::admit(const Thing& thing) {
  solver::Demands& demands = bounds_.demands;
  // An emitter's balls are still to come, and must not pass a limit either.
  if constexpr (std::is_same_v<Thing, Ball> || std::is_same_v<Thing, Emitter>) {
    demands.restitution = std::min(demands.restitution, thing.restitution.value_or(1));
    bounds_.r = std::max(bounds_.r, thing.r);
    if constexpr (std::is_same_v<Thing, Emitter>) {
      bounds_.r = std::max(bounds_.r, largest_radius_of(thing));
    } else {
      if (thing.pinned) return;
    }
    demands.include_mass(thing.mass, thing.id, std::is_same_v<Thing, Emitter>);
  } else if constexpr (std::is_same_v<Thing, Link>) {
    for (const auto& law : solver_.force_laws)
      law->add_demands(state_, {.links = {&thing, 1}}, demands);
  }
  demands.include(thing);
}

void Editor::find_bounds() {
  bounds_ = {solver_.demands_of_parts()};
  for (Slot slot = 0; slot < state_.balls.size(); ++slot) {
    if (!state_.balls.is_vacant(slot)) admit(state_.balls.get(slot));
  }
  for (const Emitter& emitter : state_.scene.emitters) admit(emitter);
}

void Editor::check_bounds() {
  const auto check = [&] {
    for (const auto& law : solver_.force_laws) law->add_demands(state_, {}, bounds_.demands);
    check_fits(bounds_.r, state_.scene.settings);
    planned_substeps(state_.scene.settings, bounds_.demands);
  };
  try {
    check();
  } catch (const Error&) {
    find_bounds();  // whatever asked too much may have gone since
    check();
  }
}

void Editor::tally(const Touched& touched, int sign) {
  const solver::Balls& balls = state_.balls;
  std::vector<Id> ids = touched.link_ends;
  ids.insert(ids.end(), touched.balls.begin(), touched.balls.end());
  ids = sorted_once_each(std::move(ids));
  for (const Id id : ids) {
    const std::optional<Slot> slot = balls.find(id);
    if (!slot) continue;
    gain_.add_things(solver_, {{*slot, *slot + 1}}, sign);
    solver_.for_balls_in(balls.circle(*slot), balls.filter(*slot), [&](Slot other) {
      const Id its = balls.tag(other).id;  // a pair of touched balls counts once
      if (its > id || !std::ranges::binary_search(ids, its))
        gain_.add_contact(state_, *slot, other, sign);
    });
    if (gain_.contacts > static_cast<std::int64_t>(limits::pairs)) solver::refuse_overlaps();
  }
  if (!touched.balls.empty()) gain_.add_mutual(solver_, sign);
  for (const Id id : touched.links) {
    if (const Link* link = find_by_id(state_.scene.links, id))
      gain_.add_things(solver_, {.links = {link, 1}}, sign);
  }
}

std::vector<std::pair<Id, Circle>> Editor::gripping_places(const Touched& touched) const {
  std::vector<std::pair<Id, Circle>> places;
  if (!solver_.has_grips()) return places;
  for (const Id id : touched.balls) {
    if (const std::optional<Slot> slot = state_.balls.find(id))
      places.emplace_back(id, state_.balls.circle(*slot));
  }
  return places;
}

void Editor::release_displaced(const std::vector<std::pair<Id, Circle>>& places) {
  const solver::Balls& balls = state_.balls;
  for (const auto& [id, was] : places) {
    const std::optional<Slot> slot = balls.find(id);
    if (!slot || balls.pos[*slot] != was.centre || balls.r[*slot] != was.r)
      solver_.release_grips(id);
  }
}

std::vector<solver::Occupants> Editor::occupants(const Touched& touched) {
  std::vector<solver::Occupants> all;
  if (state_.scene.ranges.empty() || (touched.balls.empty() && touched.ranges.empty())) return all;
  const solver::Balls& balls = state_.balls;
  std::size_t count = 0;
  std::vector<Slot> present;
  for (const Id id : touched.balls) {
    if (const std::optional<Slot> slot = balls.find(id)) present.push_back(*slot);
  }
  for (const Range& range : state_.scene.ranges) {
    std::vector<Id> inside;
    if (std::ranges::binary_search(touched.ranges, range.id)) {
      solver_.for_balls_sensed_by(range, [&](Slot slot) { inside.push_back(balls.tag(slot).id); });
      std::ranges::sort(inside);
    } else {
      for (const Slot slot : present) {
        if (overlaps(range.circle(), balls.circle(slot)) && balls.filter(slot).is_in(range.mask))
          inside.push_back(balls.tag(slot).id);
      }
    }
    solver::check_occupant_count(count += inside.size());
    if (!inside.empty()) all.push_back({range.id, range.name, std::move(inside)});
  }
  return all;
}

std::vector<Hit> Editor::contacts(const Touched& touched) {
  std::vector<Hit> all;
  if (!solver_.least_hit_speed) return all;
  const solver::Balls& balls = state_.balls;
  const auto now = static_cast<double>(state_.scene.progress.frame);
  for (const Id id : touched.balls) {
    const std::optional<Slot> slot = balls.find(id);
    if (!slot) continue;
    solver_.for_balls_in(balls.circle(*slot), balls.filter(*slot), [&](Slot other) {
      const Id its = balls.tag(other).id;
      if ((its > id || !std::ranges::binary_search(touched.balls, its)) &&
          solver::touches(balls.circle(*slot), balls.circle(other)))
        all.push_back(solver::hit_between(balls, *slot, other, now));
    });
  }
  solver::put_in_order(all);
  return all;
}

template <class Thing>
Editor::Touched Editor::touching(std::vector<Id> ids) {
  Touched touched;
  if constexpr (std::is_same_v<Thing, Ball>) {
    touched.links = links_of(ids, state_);
    for (const Range& range : state_.scene.ranges) {
      if (range.follow && std::ranges::binary_search(ids, *range.follow))
        touched.ranges.push_back(range.id);
    }
    touched.balls = std::move(ids);
  } else if constexpr (std::is_same_v<Thing, Range>) {
    touched.ranges = std::move(ids);
  } else if constexpr (std::is_same_v<Thing, Link>) {
    touched.links = std::move(ids);
  }
  for (const Id id : touched.links) {
    if (const Link* const link = find_by_id(state_.scene.links, id); link != nullptr && link->other)
      touched.link_ends.insert(touched.link_ends.end(), {link->ball, *link->other});
  }
  return touched;
}

template <class Action>
void Editor::intervene(const Touched& touched, Action action) {
  // Many edits with no step between them must not fill the memory with vacant slots.
  if (state_.balls.size() > 2 * state_.balls.count() + 1000) solver_.settle();
  const auto welded_balls = [&] {
    std::vector<Id> ids;
    for (const Id id : touched.links) {
      const Link* const link = find_by_id(state_.scene.links, id);
      if (link != nullptr && solver::is_weld(*link, state_))
        ids.insert(ids.end(), {link->ball, *link->other});
    }
    return ids;
  };
  if (!touched.balls.empty() || !touched.links.empty()) solver_.index_balls();
  const std::vector<Id> were_welded = welded_balls();
  const std::vector<solver::Occupants> before = occupants(touched);
  std::vector<solver::Occupants> after;
  const std::vector<Hit> old_contacts = contacts(touched);
  const std::vector<std::pair<Id, Circle>> places = gripping_places(touched);
  const Settings settings = state_.scene.settings;
  const Bounds bounds = bounds_;
  const double gripped = gripped_energy(state_);
  double work = touched.everything ? -energy_of(solver_) : 0;
  for (ExactSum* const sum : {&gain_.kinetic, &gain_.potential, &gain_.elastic}) sum->clear();
  gain_.contacts = 0;
  tally(touched, -1);
  const auto undo = action();
  try {
    check_bounds();
    after = occupants(touched);
    if (eases() && welded_balls() != were_welded) {
      std::ranges::copy_if(were_welded,
                           std::inserter(state_.balls.placed, state_.balls.placed.end()),
                           [&](Id id) { return state_.balls.has(id); });
    }
    if (is_firmer(state_.scene.settings, settings)) mark_overlaps(true);
    tally(touched, 1);
    // The lists also count pairs that nearly touch, so close to their limit only they can tell.
    contacts_added_ += static_cast<std::size_t>(std::max<std::int64_t>(gain_.contacts, 0));
    if (8 * contacts_added_ > limits::pairs - std::min(solver_.pairs_listed(), limits::pairs))
      solver_.neighbours_now(), contacts_added_ = 0;
    if (touched.everything) work += energy_of(solver_);
  } catch (...) {
    undo();
    bounds_ = bounds;
    throw;
  }
  release_displaced(places);
  Progress& progress = state_.scene.progress;
  progress.work += touched.everything ? work : gain_.total(gripped_energy(state_) - gripped);
  report_changes(before, after, static_cast<double>(progress.frame), events_);
  const auto ids = [](const Hit& hit) { return std::pair(hit.ball, hit.other); };
  for (const Hit& hit : contacts(touched)) {
    if (!std::ranges::binary_search(old_contacts, ids(hit), {}, ids)) solver_.report(hit);
  }
}

/// `ids` are those that it adds, changes or removes.
template <class Thing>
void Editor::edit_things(const Edit& edit, const std::vector<Id>& ids) {
  Touched touched = touching<Thing>(ids);
  if constexpr (std::is_same_v<Thing, Link>) {
    Edit copy = edit;
    convert_ids(copy, [&](Kind kind, Id id, std::size_t /*part*/) {
      if (kind == Kind::ball) touched.link_ends.push_back(id);
      return id;
    });
    if (const Link* const link = ids.empty() ? nullptr : find_by_id(state_.scene.links, ids[0]))
      touched.link_ends.push_back(link->ball);
  }
  intervene(touched, [&] {
    auto undo = carry_out(edit, state_);
    for (const Id id : std::holds_alternative<Remove>(edit) ? std::span<const Id>() : ids)
      admit(existing<Thing>(id, state_));
    return undo;
  });
}

void Editor::apply(const Edit& edit) {
  const auto on_some = [&](Kind kind, const std::vector<Id>& ids) {
    with_kind(kind, [&](auto info) { edit_things<ThingOf<decltype(info)>>(edit, ids); });
  };
  std::visit(
      Overloaded{[&]<class Thing>(const Add<Thing>& add) {
                   const Id first = state_.scene.progress.*PartOf<Thing>::counter;
                   edit_things<Thing>(edit, ids_from(first, add.things.size()));
                 },
                 [&](const Change& change) { on_some(change.kind, {change.id}); },
                 [&](const Remove& remove) { on_some(remove.kind, sorted_once_each(remove.ids)); },
                 [&](const Set& set) {
                   intervene({.everything = changes_energy(set, state_.scene.settings)},
                             [&] { return carry_out(edit, state_); });
                 },
                 [&](const Hand&) { carry_out(edit, state_); },  // it moves nothing yet
                 [&](const Kick& each) { kick(each.ball, each.x, each.y); }},
      edit);
}

// A game may kick every ball in every frame. No contact or range depends on a velocity, so this
// does without intervene().
void Editor::check_kick_on(Slot slot, Id ball, Vec2 impulse) const {
  const solver::Balls& balls = state_.balls;
  const Vec2 kicked = balls.vel[slot] + impulse * balls.inv_mass[slot];
  if (!(dot(kicked, kicked) + dot(impulse, impulse) < 1e23)) [[unlikely]]
    check_kick({ball, impulse.x, impulse.y}, balls.get(slot));
}

void Editor::give_kick(Slot slot, Vec2 impulse) {
  solver::Balls& balls = state_.balls;
  if (balls.inv_mass[slot] == 0) return;
  Vec2& vel = balls.vel[slot];
  const Vec2 kicked = vel + impulse * balls.inv_mass[slot];
  state_.scene.progress.work +=
      rule::kinetic_energy(balls.tag(slot).mass, dot(kicked, kicked) - dot(vel, vel), 0.0);
  vel = kicked;
  ++state_.revisions.kicks;
}

void Editor::kick(Id ball, double x, double y) {
  // One that goes through a BallView asks for each slot in turn.
  last_kicked_ = state_.balls.slot_of(ball, last_kicked_ + 1);
  check_kick_on(last_kicked_, ball, {x, y});
  give_kick(last_kicked_, {x, y});
}

void Editor::kick(std::span<const Id> balls, std::span<const Vec2> impulses) {
  if (balls.size() != impulses.size()) throw Error("there must be one impulse for each ball");
  std::vector<Slot> slots(balls.size());
  for (std::size_t i = 0; i < balls.size(); ++i) slots[i] = state_.balls.slot_of(balls[i]);
  for (std::size_t i = 0; i < balls.size(); ++i) check_kick_on(slots[i], balls[i], impulses[i]);
  for (std::size_t i = 0; i < balls.size(); ++i) give_kick(slots[i], impulses[i]);
}

void Editor::drain_and_emit(std::vector<Id> drained, std::vector<Ball> emitted) {
  if (drained.empty() && emitted.empty()) return;
  drained = sorted_once_each(std::move(drained));
  std::vector<Id> ids = ids_from(state_.scene.progress.next_ball, emitted.size());
  ids.insert(ids.begin(), drained.begin(), drained.end());
  intervene(touching<Ball>(std::move(ids)), [&] {
    auto undo = carry_out(Add<Ball>{std::move(emitted)}, state_);
    carry_out(Remove{Kind::ball, drained}, state_);
    return undo;
  });
}

void Editor::move_balls(const Places& places) {
  if (places.empty()) return;
  std::vector<Id> ids(places.size());
  std::ranges::transform(places, ids.begin(), &Places::value_type::first);
  intervene(touching<Ball>(sorted_once_each(std::move(ids))), [&] {
    for (const auto& [id, place] : places) move_ball(id, place, state_);
    return [] {};
  });
}

void Editor::mark_overlaps(bool even_within_give) {
  if (!eases()) return;
  solver::Balls& balls = state_.balls;
  const double softness = solver::softness_of(state_.scene.settings);
  const solver::Neighbours& neighbours = solver_.neighbours_now();
  const std::unordered_set<Id> before = balls.placed;
  const auto was_placed = [&](Slot slot) { return before.contains(balls.tag(slot).id); };
  for (std::size_t member = 0; member < solver_.team().size(); ++member) {
    neighbours.for_contacts(balls, member, solver_.team().slots(member), [&](Slot a, Slot b) {
      const solver::Core core(balls.r[a], balls.r[b], softness);
      const double allowed = even_within_give ? solver::least_overlap : core.give;
      if (length(balls.pos[b] - balls.pos[a]) <= core.reach - allowed && !was_placed(a) &&
          !was_placed(b) && solver::have_cores(state_, a, b))
        balls.placed.insert({balls.tag(a).id, balls.tag(b).id});
    });
  }
}

void Editor::ease_apart(Places out_of_walls, double tolerated) {
  solver::Balls& balls = state_.balls;
  if (out_of_walls.empty() && balls.placed.empty()) return;
  Easing easing(state_.scene.settings, solver_.walls_now(), tolerated);
  std::unordered_set<Id> taken;
  for (const auto& [id, place] : eases() ? out_of_walls : Places{}) {
    Ball ball = existing<Ball>(id, state_);
    // One that has only drifted a hair into a curve keeps the pressure that it was under.
    if (!ball.placed && length(place - ball.position()) < 1e-4) continue;
    ball.x = place.x, ball.y = place.y;
    if (taken.insert(id).second) easing.take_in_from_a_wall(id, ball);
  }
  const auto take_in = [&](Slot slot) {
    const Id id = balls.tag(slot).id;
    if (taken.insert(id).second) easing.take_in(id, balls.get(slot), balls.is_placed(slot));
  };
  solver_.index_balls();
  std::vector<Id> in_others;  // the rest can be let be, unless something is pushed into them
  for (const Id id : sorted_once_each({balls.placed.begin(), balls.placed.end()})) {
    const Slot slot = balls.slot_of(id);
    bool overlaps = false;
    solver_.for_balls_in(balls.circle(slot), balls.filter(slot),
                         [&](Slot other) { overlaps = overlaps || other != slot; });
    if (overlaps && eases()) in_others.push_back(id), take_in(slot);
  }
  const Places eased = easing.solve(
      {[&](Circle circle, Filter filter) { solver_.for_balls_in(circle, filter, take_in); },
       [&](Id a, Id b) {
         return !state_.links_of.empty() &&
                !solver::have_cores(state_, balls.slot_of(a), balls.slot_of(b));
       }});
  out_of_walls.insert(out_of_walls.end(), eased.begin(), eased.end());
  move_balls(out_of_walls);
  // What little overlap is left counts as compression from now on.
  const auto unmark = [&] {
    for (const Id id : in_others) balls.placed.erase(id);
    return [] {};
  };
  if (!in_others.empty()) intervene({.balls = in_others}, unmark);
  balls.placed = {};
}

void Editor::report_occupants() {
  Touched all;
  for (const Range& range : state_.scene.ranges) all.ranges.push_back(range.id);
  solver::report_changes({}, occupants(all), static_cast<double>(state_.scene.progress.frame),
                         events_);
}

}  // namespace ballpit
