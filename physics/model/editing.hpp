// Putting things into a State and taking them out, and what they are refused for. The ledger, the
// range events and the limits on the whole world are the Editor's business.
#pragma once

#include "ballpit/edit.hpp"
#include "physics/schema/kinds.hpp"
#include "physics/solver/storage/balls.hpp"
#include "physics/support/text.hpp"

namespace ballpit {

/// Throws EntryError.
solver::State state_from(Scene scene);

std::vector<Id> sorted_once_each(std::vector<Id> ids);
std::vector<Id> ids_from(Id first, std::size_t count);
std::vector<Id> links_of(const std::vector<Id>& balls, const solver::State& state);
/// Keep State::links_of up to date.
void attach(const Link& link, solver::State& state);
void detach(const Link& link, solver::State& state);

// Each of the rest throws Error before it changes anything.

void hold(const Hand& hand, solver::State& state);

/// Checks a thing against the rest of the world, and fills in what was left open.
void complete(Ball& ball, const solver::State& state);
void complete(Segment& segment, const solver::State& state);
void complete(Arc& arc, const solver::State& state);
void complete(Emitter& emitter, const solver::State& state);
void complete(Range& range, const solver::State& state);
void complete(Link& link, const solver::State& state);

template <class Thing>
void insert(Thing thing, solver::State& state) {
  using Info = KindOf<Thing>;
  constexpr bool is_ball = Info::kind == Kind::ball;
  auto& list = state.scene.*Info::list;
  const std::size_t limit = is_ball ? limits::balls : limits::parts;
  if ((is_ball ? state.balls.count() : list.size()) >= limit) {
    throw Error("too many " + Info::name() + "s; the limit is " +
                with_commas(static_cast<double>(limit)));
  }
  check_fields(thing);

  Id& next = state.scene.progress.*Info::counter;
  if (thing.id == no_id) thing.id = next;
  if (thing.id == no_id) throw Error("there are no " + Info::name() + " ids left");
  const auto in_order = [&](const auto& earlier) {
    return earlier.empty() || earlier.back().id < thing.id;
  };
  if (!(is_ball ? in_order(state.balls.tags) : in_order(list))) {
    throw Error("id " + std::to_string(thing.id) +
                " is not above the one before it; remove the id to get a new one");
  }

  complete(thing, state);
  next = std::max(next, thing.id + 1);
  if constexpr (std::is_same_v<Thing, Link>) attach(thing, state);
  if constexpr (is_ball) {
    state.balls.append(thing);
  } else {
    list.push_back(std::move(thing));
  }
}

template <class Thing>
Thing existing(Id id, const solver::State& state) {
  if constexpr (std::is_same_v<Thing, Ball>) return state.balls.get(state.balls.slot_of(id));
  const Thing* const thing = find_by_id(state.scene.*KindOf<Thing>::list, id);
  if (thing == nullptr)
    throw Error("there is no " + KindOf<Thing>::name() + " " + std::to_string(id));
  return *thing;
}

/// Puts the thing in the place of the one with its id.
template <class Thing>
void replace(Thing thing, solver::State& state) {
  complete(thing, state);
  if constexpr (std::is_same_v<Thing, Ball>) {
    state.balls.replace(thing);
    for (Range& range : state.scene.ranges) {
      if (range.follow == thing.id) range.x = thing.x, range.y = thing.y;
    }
  } else {
    Thing& old = *find_by_id(state.scene.*KindOf<Thing>::list, thing.id);
    if constexpr (std::is_same_v<Thing, Link>) detach(old, state), attach(thing, state);
    old = std::move(thing);
  }
}

/// `ids` are sorted and distinct.
template <class Thing>
void erase(const std::vector<Id>& ids, solver::State& state) {
  if (ids.empty()) return;
  for (const Id id : ids) existing<Thing>(id, state);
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
    auto& list = scene.*KindOf<Thing>::list;
    if constexpr (std::is_same_v<Thing, Link>) {
      for (const Id id : ids) detach(*find_by_id(list, id), state);
    }
    const auto first = std::ranges::lower_bound(list, ids[0], {}, &Thing::id);
    list.erase(
        std::remove_if(first, list.end(), [&](const Thing& thing) { return is_named(thing.id); }),
        list.end());
  }
}

/// Takes back what has been inserted from this id on, and the ids too.
template <class Thing>
void retract(Id first, solver::State& state) {
  Id& next = state.scene.progress.*KindOf<Thing>::counter;
  if constexpr (std::is_same_v<Thing, Ball>) {
    state.balls.retract(first);
  } else {
    erase<Thing>(ids_from(first, next - first), state);
  }
  next = first;
}

}  // namespace ballpit
