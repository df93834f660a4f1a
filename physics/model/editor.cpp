#include "physics/model/editor.hpp"

#include <algorithm>

#include "physics/model/easing.hpp"
#include "physics/model/editing.hpp"
#include "physics/model/spawn.hpp"
#include "physics/rule.hpp"
#include "physics/schema/settings.hpp"

namespace ballpit {

using solver::Slot;

namespace {

/// Slow, so only for a kick that is near a limit.
[[gnu::noinline]] void check_kick(const Kick& kick, Vec2 velocity) {
  check_fields(kick);
  check_fields(Ball{.vx = velocity.x, .vy = velocity.y});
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
    demands.include_links_of(thing.ball, state_);
    if (thing.other) demands.include_links_of(*thing.other, state_);
  } else if constexpr (!std::is_same_v<Thing, Range>) {
    demands.include_wall(thing);
  }
}

void Editor::find_bounds() {
  bounds_ = {};
  for (Slot slot = 0; slot < state_.balls.size(); ++slot) {
    if (!state_.balls.is_vacant(slot)) admit(state_.balls.get(slot));
  }
  for (const Emitter& emitter : state_.scene.emitters) admit(emitter);
  bounds_.demands.include_all_links(state_);
  bounds_.demands.include_all_walls(state_.scene);
}

void Editor::check_bounds() {
  const auto check = [&] {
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
  for (const Id id : touched.balls) {
    const std::optional<Slot> slot = balls.find(id);
    if (!slot) continue;
    energy_->add_balls(state_, {*slot, *slot + 1}, sign);
    solver_.for_balls_in(balls.circle(*slot), balls.filter(*slot), [&](Slot other) {
      const Id its = balls.tag(other).id;  // a pair of touched balls counts once
      if (its > id || !std::ranges::binary_search(touched.balls, its))
        energy_->add_contact(state_, *slot, other, sign);
    });
    if (energy_->contacts > static_cast<std::int64_t>(limits::pairs)) {
      energy_.reset();
      solver::refuse_overlaps();
    }
  }
  for (const Id id : touched.links) {
    if (const Link* link = find_by_id(state_.scene.links, id))
      energy_->add_link(state_, *link, sign);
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
  if (!places.empty()) energy_->read_grips(state_);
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
  } else if constexpr (!std::is_same_v<Thing, Emitter>) {
    touched.walls = true;
  }
  return touched;
}

template <class Action, class Undo>
void Editor::intervene(const Touched& touched, Action action, Undo undo) {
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
  const std::vector<Id> were_welded = welded_balls();
  const bool does_work = touched.all_energy || !touched.balls.empty() || !touched.links.empty();
  if (does_work) solver_.index_balls();
  if (does_work && !energy_) energy_ = energy_of(solver_);
  const double energy = does_work ? energy_->total() : 0;
  const std::vector<solver::Occupants> before = occupants(touched);
  std::vector<solver::Occupants> after;
  const std::vector<Hit> old_contacts = contacts(touched);
  const Bounds bounds = bounds_;
  const std::vector<std::pair<Id, Circle>> places = gripping_places(touched);
  // Not earlier: a settling above would take the note for the world as it was.
  const auto note_edit = [&] {
    solver_.note_edit();
    if (touched.walls) solver_.note_walls_changed();
  };
  tally(touched, -1);
  try {
    note_edit();
    action();
    check_bounds();
    after = occupants(touched);
    tally(touched, 1);
    const bool welds = welded_balls() != were_welded;
    for (const Id id : were_welded) {
      if (welds && eases() && state_.balls.has(id)) state_.balls.placed.insert(id);
    }
    if (touched.firmer) mark_overlaps(true);
    // The lists also count pairs that nearly touch, so close to their limit only they can tell.
    if (touched.all_energy || welds ||
        (does_work && energy_->contacts > std::int64_t{limits::pairs / 8})) {
      energy_.reset();
      energy_ = energy_of(solver_);
    }
  } catch (...) {
    undo();
    bounds_ = bounds;
    note_edit();
    if (energy_) tally(touched, 1);
    throw;
  }
  release_displaced(places);
  Progress& progress = state_.scene.progress;
  if (does_work) progress.work += energy_->total() - energy;
  report_changes(before, after, static_cast<double>(progress.frame), events_);
  const auto ids = [](const Hit& hit) { return std::pair(hit.ball, hit.other); };
  for (const Hit& hit : contacts(touched)) {
    if (!std::ranges::binary_search(old_contacts, ids(hit), {}, ids)) solver_.report(hit);
  }
}

void Editor::carry_out(const Set& set) {
  Settings& settings = state_.scene.settings;
  const Settings old = settings;
  Settings wanted = old;
  assign_settings(wanted, set.values);
  wanted = checked(wanted);
  const bool firmer =
      wanted.rule == Rule::accurate &&
      (old.rule == Rule::classic || (wanted.spring == solid && old.spring != solid));
  const bool all_energy = wanted.gravity != old.gravity || wanted.height != old.height ||
                          wanted.spring != old.spring || wanted.rule != old.rule;
  const auto change = [&] {
    settings = wanted;
    if (wanted.width != old.width || wanted.height != old.height || wanted.rule != old.rule)
      solver_.note_walls_changed();
  };
  intervene({.all_energy = all_energy, .firmer = firmer}, change, [&] { settings = old; });
}

template <class Thing>
void Editor::carry_out(const Add<Thing>& add) {
  const Id first = state_.scene.progress.*KindOf<Thing>::counter;
  const auto insert_all = [&] {
    for (Thing thing : add.things) {
      thing.id = no_id;
      if constexpr (std::is_same_v<Thing, Ball>) thing.placed = eases();
      if constexpr (std::is_same_v<Thing, Link>) thing.unload();
      insert(thing, state_);
      admit(thing);
    }
  };
  intervene(touching<Thing>(ids_from(first, add.things.size())), insert_all,
            [&] { retract<Thing>(first, state_); });
}

void Editor::carry_out(const Change& change) {
  with_kind(change.kind, [&](auto info) {
    using Thing = ThingOf<decltype(info)>;
    const auto old = existing<Thing>(change.id, state_);
    Thing wanted = old;
    for (const Assignment& value : change.values) {
      if (schema_of<Thing>().field(value.key).bookkeeping)
        throw Error(value.key + " cannot be changed");
    }
    assign(wanted, change.values);
    if constexpr (std::is_same_v<Thing, Ball>) {
      if (wanted.position() != old.position() || wanted.r != old.r ||
          filter_of(wanted) != filter_of(old) || wanted.pinned != old.pinned)
        wanted.placed = eases();
    }
    const auto put = [&] {
      replace(wanted, state_);
      admit(wanted);
    };
    intervene(touching<Thing>({change.id}), put, [&] { replace(old, state_); });
  });
}

void Editor::carry_out(const Remove& remove) {
  with_kind(remove.kind, [&](auto info) {
    using Thing = ThingOf<decltype(info)>;
    for (const Id id : remove.ids) existing<Thing>(id, state_);
    const std::vector<Id> ids = sorted_once_each(remove.ids);
    intervene(
        touching<Thing>(ids), [&] { erase<Thing>(ids, state_); }, [] {});
  });
}

void Editor::carry_out(const Hand& hand) { hold(hand, state_); }  // it moves nothing yet

// A game may kick every ball in every frame. No contact or range depends on a velocity, so this
// does without intervene(), and without the world's energy unless that is at hand.
void Editor::kick(Id ball, double x, double y) {
  solver::Balls& balls = state_.balls;
  // One that goes through a BallView asks for each slot in turn.
  const Slot slot = last_kicked_ = balls.slot_of(ball, last_kicked_ + 1);
  Vec2& vel = balls.vel[slot];
  const Vec2 kicked = vel + Vec2{x, y} * balls.inv_mass[slot];
  if (!(dot(kicked, kicked) + x * x + y * y < 1e23)) [[unlikely]]
    check_kick({ball, x, y}, kicked);
  if (balls.inv_mass[slot] == 0) return;
  const double mass = balls.tag(slot).mass;
  state_.scene.progress.work +=
      rule::kinetic_energy(mass, dot(kicked, kicked) - dot(vel, vel), 0.0);
  if (energy_) energy_->add_balls(state_, {slot, slot + 1}, -1);
  vel = kicked;
  if (energy_) energy_->add_balls(state_, {slot, slot + 1}, 1);
  solver_.note_kick();
}

void Editor::apply(const Edit& edit) {
  std::visit([this](const auto& each) { this->carry_out(each); }, edit);
}

void Editor::drain_and_emit(std::vector<Id> drained, const std::vector<Ball>& emitted) {
  if (drained.empty() && emitted.empty()) return;
  drained = sorted_once_each(std::move(drained));
  const Id first = state_.scene.progress.next_ball;
  std::vector<Id> ids = ids_from(first, emitted.size());
  ids.insert(ids.begin(), drained.begin(), drained.end());
  const auto exchange = [&] {
    for (Ball ball : emitted) {
      ball.placed = eases();
      insert(ball, state_);
    }
    erase<Ball>(drained, state_);
  };
  intervene(touching<Ball>(std::move(ids)), exchange, [&] { retract<Ball>(first, state_); });
}

void Editor::move_balls(const Places& places) {
  if (places.empty()) return;
  std::vector<Id> ids(places.size());
  std::ranges::transform(places, ids.begin(), &Places::value_type::first);
  const auto move = [&] {
    for (const auto& [id, place] : places) {
      auto ball = existing<Ball>(id, state_);
      ball.x = place.x;
      ball.y = place.y;
      replace(ball, state_);
    }
  };
  intervene(touching<Ball>(sorted_once_each(std::move(ids))), move, [] {});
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
  std::vector<Id> in_others;  // the rest can be let be, unless something is pushed into them
  for (const Id id : sorted_once_each({balls.placed.begin(), balls.placed.end()})) {
    solver_.index_balls();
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
  };
  if (!in_others.empty()) intervene({.balls = in_others}, unmark, [] {});
  balls.placed = {};
}

void Editor::report_occupants() {
  Touched all;
  for (const Range& range : state_.scene.ranges) all.ranges.push_back(range.id);
  solver::report_changes({}, occupants(all), static_cast<double>(state_.scene.progress.frame),
                         events_);
}

}  // namespace ballpit
