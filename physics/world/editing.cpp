#include "physics/world/editing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "ballpit/schema/kinds.hpp"
#include "ballpit/schema/settings.hpp"
#include "ballpit/support/text.hpp"
#include "physics/solver/links/links.hpp"
#include "physics/world/spawn.hpp"

namespace ballpit {
namespace {

using solver::State;

void need_ball(const State& state, std::optional<Id> id) {
  if (id && !state.balls.has(*id)) throw Error("there is no ball " + std::to_string(*id));
}

/// A grip on a ball that is not there is dropped, so that balls can be cut out of a snapshot.
void restore_grips(const std::vector<Grip>& grips, State& state) {
  std::vector<std::pair<std::pair<Id, Id>, std::size_t>> entries;
  entries.reserve(grips.size());
  for (std::size_t i = 0; i < grips.size(); ++i) {
    const Grip& grip = grips[i];
    blame<Grip>(i, [&] {
      check_fields(grip);
      if (grip.ball == grip.other) throw Error("a ball cannot grip itself");
    });
    entries.emplace_back(std::minmax(grip.ball, grip.other), i);
    if (state.balls.has(grip.ball) && state.balls.has(grip.other))
      state.grips.add(grip.ball, grip.other, {grip.stretch, grip.twist});
  }
  std::ranges::sort(entries);
  for (std::size_t i = 1; i < entries.size(); ++i) {
    const auto& [pair, index] = entries[i];
    if (pair != entries[i - 1].first) continue;
    const std::string balls = std::to_string(pair.first) + " and " + std::to_string(pair.second);
    blame<Grip>(index, [&] { throw Error("balls " + balls + " have two grips; remove one"); });
  }
  state.grips.sum_squares();
}

/// Checks a thing against the rest of the world, and fills in what was left open.
void complete(auto& /*thing*/, const State& /*state*/) {}

void complete(Ball& ball, const State& state) { check_fits(ball.r, state.scene.settings); }

void complete(Emitter& emitter, const State& state) {
  check_fits(largest_radius_of(emitter), state.scene.settings);
}

void complete(Range& range, const State& state) {
  need_ball(state, range.follow);
  if (range.follow) {
    const Vec2 centre = state.balls.pos[state.balls.slot_of(*range.follow)];
    range.x = centre.x;
    range.y = centre.y;
  }
  if (!range.name.empty()) return;
  range.name = "range " + std::to_string(range.id);
  while (find_named(range.name, state)) range.name += "+";
}

void complete(ForceField& field, const State& /*state*/) {
  if ((field.x || field.y || field.r) && !(field.x && field.y && field.r))
    throw Error("a round field needs all of x, y and r");
  if (field.r && (field.from || field.to))
    throw Error("a field is a rectangle, with from and to, or a circle, with x, y and r; not both");
}

template <class Thing>
void check_name(const Thing& thing, const State& state) {
  const auto other = thing.name.empty() ? std::nullopt : find_named(thing.name, state);
  if (!other || *other == std::pair(PartOf<Thing>::kind, thing.id)) return;
  const std::string both =
      other->first == PartOf<Thing>::kind ? name_of(other->first) + "s" : "things";
  throw Error("two " + both + " are named " + quote(thing.name) + "; give each its own name");
}

void complete(Link& link, const State& state) {
  if (link.other.has_value() == link.anchor.has_value()) {
    throw Error("a link needs either other (a ball's id) or anchor (a point), and not both");
  }
  if (link.other == link.ball) throw Error("a link cannot join a ball to itself");
  if (!link.over.empty() && !link.slack)
    throw Error("only a rope can pass over pulleys; add slack = true");
  need_ball(state, link.ball);
  need_ball(state, link.other);
  if (!link.length) link.length = solver::length_of(link, state.balls);
  if (!link.spring && *link.length < solver::length_between_pulleys(link))
    throw Error("a rope is too short to reach over its pulleys; lengthen it, or leave length out");
}

void attach(const Link& link, State& state) {
  for (const std::optional<Id> end : {std::optional(link.ball), link.other}) {
    if (!end) continue;
    std::vector<Id>& links = state.links_of[*end];
    links.insert(std::ranges::upper_bound(links, link.id), link.id);
  }
}

void detach(const Link& link, State& state) {
  for (const std::optional<Id> end : {std::optional(link.ball), link.other}) {
    if (!end) continue;
    std::erase(state.links_of[*end], link.id);
    if (state.links_of[*end].empty()) state.links_of.erase(*end);
  }
}

template <class Thing>
void revise(State& state) {
  ++state.revisions.anything;
  if (IsWall<Thing>) ++state.revisions.walls;
}

template <class Thing>
void insert(Thing thing, State& state) {
  using Info = PartOf<Thing>;
  constexpr bool is_ball = Info::kind == Kind::ball;
  auto& list = state.scene.*Info::list;
  check_count(Info::kind, (is_ball ? state.balls.count() : list.size()) + 1);
  check_fields(thing);

  Id& next = state.scene.progress.*Info::counter;
  if (thing.id == no_id) thing.id = next;
  if (thing.id == no_id) throw Error("there are no " + name_of(Info::kind) + " ids left");
  const auto in_order = [&](const auto& earlier) {
    return earlier.empty() || earlier.back().id < thing.id;
  };
  if (!(is_ball ? in_order(state.balls.tags) : in_order(list))) {
    throw Error("id " + std::to_string(thing.id) +
                " is not above the one before it; remove the id to get a new one");
  }

  complete(thing, state);
  check_name(thing, state);
  revise<Thing>(state);
  next = std::max(next, thing.id + 1);
  if constexpr (std::is_same_v<Thing, Link>) attach(thing, state);
  if constexpr (is_ball) {
    state.balls.append(thing);
  } else {
    list.push_back(std::move(thing));
  }
}

/// Puts the thing in the place of the one with its id.
template <class Thing>
void replace(Thing thing, State& state) {
  complete(thing, state);
  check_name(thing, state);
  revise<Thing>(state);
  if constexpr (std::is_same_v<Thing, Ball>) {
    state.balls.replace(thing);
    for (Range& range : state.scene.ranges) {
      if (range.follow == thing.id) range.x = thing.x, range.y = thing.y;
    }
  } else {
    Thing& old = *find_by_id(state.scene.*PartOf<Thing>::list, thing.id);
    if constexpr (std::is_same_v<Thing, Link>) detach(old, state), attach(thing, state);
    old = std::move(thing);
  }
}

/// `ids` are sorted and distinct.
template <class Thing>
void erase(const std::vector<Id>& ids, State& state) {
  if (ids.empty()) return;
  for (const Id id : ids) existing<Thing>(id, state);
  revise<Thing>(state);
  Scene& scene = state.scene;
  const auto is_named = [&](std::optional<Id> id) {
    return id && std::ranges::binary_search(ids, *id);
  };
  if constexpr (std::is_same_v<Thing, Ball>) {
    erase<Link>(links_of(ids, state), state);
    for (const Id id : ids) state.balls.remove(id);
    for (Range& range : scene.ranges) {
      if (is_named(range.follow)) range.follow.reset();
    }
    if (is_named(scene.hand.ball)) scene.hand = {};
  } else {
    auto& list = scene.*PartOf<Thing>::list;
    if constexpr (std::is_same_v<Thing, Link>) {
      for (const Id id : ids) detach(*find_by_id(list, id), state);
    }
    const auto first = std::ranges::lower_bound(list, ids[0], {}, &Thing::id);
    list.erase(
        std::remove_if(first, list.end(), [&](const Thing& thing) { return is_named(thing.id); }),
        list.end());
  }
}

using TakeBack = std::function<void()>;

bool eases(const State& state) { return state.scene.settings.rule == Rule::accurate; }

void put_settings(const Settings& wanted, State& state) {
  const Settings old = std::exchange(state.scene.settings, wanted);
  ++state.revisions.anything;
  if (wanted.width != old.width || wanted.height != old.height || wanted.rule != old.rule)
    ++state.revisions.walls;
}

TakeBack perform(const Set& set, State& state) {
  const Settings old = state.scene.settings;
  Settings wanted = old;
  assign_settings(wanted, set.values);
  put_settings(checked(wanted), state);
  return [&state, old] { put_settings(old, state); };
}

template <class Thing>
TakeBack perform(const Add<Thing>& add, State& state) {
  const auto undo = [&state, first = state.scene.progress.*PartOf<Thing>::counter] {
    Id& next = state.scene.progress.*PartOf<Thing>::counter;
    revise<Thing>(state);
    if constexpr (std::is_same_v<Thing, Ball>) {
      state.balls.retract(first);
    } else {
      erase<Thing>(ids_from(first, next - first), state);
    }
    next = first;
  };
  try {
    for (Thing thing : add.things) {
      thing.id = no_id;
      if constexpr (std::is_same_v<Thing, Ball>) thing.placed = eases(state);
      if constexpr (std::is_same_v<Thing, Link>) thing.unload();
      if constexpr (std::is_same_v<Thing, Range>) thing.entered = 0;
      insert(std::move(thing), state);
    }
  } catch (...) {
    undo();
    throw;
  }
  return undo;
}

TakeBack perform(const Change& change, State& state) {
  TakeBack undo;
  with_kind(change.kind, [&](auto info) {
    using Thing = ThingOf<decltype(info)>;
    const auto old = existing<Thing>(change.id, state);
    Thing wanted = old;
    for (const Assignment& value : change.values) {
      if (schema_of<Thing>().field(value.key).bookkeeping)
        throw Error(value.key + " cannot be changed");
    }
    assign(wanted, change.values);
    if constexpr (std::is_same_v<Thing, Ball>) {
      if (wanted.position() != old.position() || wanted.r != old.r ||
          filter_of(wanted) != filter_of(old) || wanted.pinned != old.pinned)
        wanted.placed = eases(state);
    }
    replace(wanted, state);
    undo = [&state, old] { replace(old, state); };
  });
  return undo;
}

TakeBack perform(const Remove& remove, State& state) {
  with_kind(remove.kind, [&](auto info) {
    erase<ThingOf<decltype(info)>>(sorted_once_each(remove.ids), state);
  });
  return [] {};
}

TakeBack perform(const Hand& hand, State& state) {
  check_fields(hand);
  need_ball(state, hand.ball);
  return [&state, old = std::exchange(state.scene.hand, hand)] { state.scene.hand = old; };
}

/// It changes no thing, but only how one moves, and that is for Editor::kick().
TakeBack perform(const Kick& kick, State& state) {
  need_ball(state, kick.ball);
  return [] {};
}

}  // namespace

TakeBack carry_out(const Edit& edit, State& state) {
  return std::visit([&](const auto& each) { return perform(each, state); }, edit);
}

void move_ball(Id id, Vec2 place, State& state) {
  auto ball = existing<Ball>(id, state);
  ball.x = place.x, ball.y = place.y;
  replace(ball, state);
}

bool has_thing(Kind kind, Id id, const State& state) {
  bool found = kind == Kind::ball && state.balls.has(id);
  with_kind(kind,
            [&](auto info) { found = found || find_by_id(state.scene.*info.list, id) != nullptr; });
  return found;
}

std::optional<std::pair<Kind, Id>> find_named(std::string_view name, const State& state) {
  std::optional<std::pair<Kind, Id>> found;
  for (const auto& [id, its_name] : state.balls.names) {
    if (its_name == name) return std::pair(Kind::ball, id);
  }
  for_each_thing(state.scene, [&]<class Thing>(const Thing& thing) {
    if (thing.name == name && !name.empty()) found = {PartOf<Thing>::kind, thing.id};
  });
  return found;
}

Scene scene_from(const State& state) {
  Scene scene = state.scene;
  scene.balls = state.balls.by_id();
  scene.grips = state.grips.by_ids();
  return scene;
}

std::vector<Id> links_of(const std::vector<Id>& balls, const State& state) {
  std::vector<Id> links;
  for (const Id ball : balls) {
    if (const auto found = state.links_of.find(ball); found != state.links_of.end())
      links.insert(links.end(), found->second.begin(), found->second.end());
  }
  return sorted_once_each(std::move(links));
}

std::vector<Id> sorted_once_each(std::vector<Id> ids) {
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

std::vector<Id> ids_from(Id first, std::size_t count) {
  std::vector<Id> ids(count);
  std::iota(ids.begin(), ids.end(), first);
  return ids;
}

State state_from(Scene scene) {
  State state;
  state.scene.progress = scene.progress;
  blame<Settings>(0, [&] { state.scene.settings = checked(scene.settings); });
  blame<Progress>(0, [&] { check_fields(scene.progress); });
  expand_fills(scene);
  state.balls.reserve(scene.balls.size());
  for_each_kind([&](auto info) {
    const auto& things = scene.*info.list;
    for (std::size_t i = 0; i < things.size(); ++i) {
      blame<ThingOf<decltype(info)>>(i, [&] { insert(things[i], state); });
    }
  });
  blame<Hand>(0, [&] { perform(scene.hand, state); });
  restore_grips(scene.grips, state);
  return state;
}

}  // namespace ballpit
