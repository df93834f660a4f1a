#include "physics/model/editing.hpp"

#include <algorithm>
#include <cmath>

#include "physics/model/spawn.hpp"
#include "physics/schema/kinds.hpp"
#include "physics/solver/links/links.hpp"
#include "physics/support/text.hpp"

namespace ballpit {
namespace {

using solver::State;

void need_ball(const State& state, std::optional<Id> id) {
  if (id && !state.balls.has(*id)) throw Error("there is no ball " + std::to_string(*id));
}

// Each complete() checks a thing against the rest of the world and fills in what was left open.

void complete(Ball& ball, const State& state) { check_fits(ball.r, state.scene.settings); }

void complete(Segment& /*segment*/, const State& /*state*/) {}

void complete(Emitter& emitter, const State& state) { check_fits(emitter.r, state.scene.settings); }

void complete(Range& range, const State& state) {
  need_ball(state, range.follow);
  const auto taken = [&] {
    return std::ranges::any_of(state.scene.ranges, [&](const Range& other) {
      return other.id != range.id && other.name == range.name;
    });
  };
  if (range.name.empty()) {
    range.name = "range " + std::to_string(range.id);
    while (taken()) range.name += "+";
  }
  if (taken())
    throw Error("two ranges are named " + quote(range.name) + "; give each its own name");
}

void complete(Link& link, const State& state) {
  if (link.other.has_value() == link.anchor.has_value()) {
    throw Error("a link needs either other (a ball's id) or anchor (a point), and not both");
  }
  if (link.other == link.ball) throw Error("a link cannot join a ball to itself");
  need_ball(state, link.ball);
  need_ball(state, link.other);
  if (!link.length) link.length = length(solver::span_of(link, state.balls));
}

void settle_settings(State& state) {
  Settings& settings = state.scene.settings;
  check_fields(settings);
  settings.bounce = std::abs(settings.bounce);
  for (const double r : state.balls.r) check_fits(r, settings);
  for (const Emitter& emitter : state.scene.emitters) check_fits(emitter.r, settings);
}

template <class Thing>
void insert(Thing thing, State& state) {
  using Info = KindOf<Thing>;
  constexpr bool is_ball = Info::kind == Kind::ball;
  auto& list = state.scene.*Info::list;
  const std::size_t limit = is_ball ? limits::balls : limits::parts;
  if ((is_ball ? state.balls.size() : list.size()) >= limit) {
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
  next = std::max(next, thing.id + 1);

  complete(thing, state);
  if constexpr (is_ball) {
    state.balls.append(thing);
  } else {
    list.push_back(std::move(thing));
  }
}

template <class Thing>
Thing& existing(State& state, Id id) {
  Thing* const thing = find_by_id(state.scene.*KindOf<Thing>::list, id);
  if (thing == nullptr)
    throw Error("there is no " + KindOf<Thing>::name() + " " + std::to_string(id));
  return *thing;
}

template <class Thing>
void change(const Change& edit, State& state) {
  const auto changed = [&](Thing thing) {
    for (const Assignment& value : edit.values) {
      if (schema_of<Thing>().field(value.key).bookkeeping)
        throw Error(value.key + " cannot be changed");
    }
    assign(thing, edit.values);
    complete(thing, state);
    return thing;
  };
  if constexpr (std::is_same_v<Thing, Ball>) {
    const solver::Slot slot = state.balls.slot_of(edit.id);
    state.balls.put(slot, changed(state.balls.get(slot)));
  } else {
    auto& thing = existing<Thing>(state, edit.id);
    thing = changed(thing);
  }
}

template <class Thing>
void erase(const std::vector<Id>& ids, State& state) {
  Scene& scene = state.scene;
  if constexpr (std::is_same_v<Thing, Ball>) {
    state.balls.erase(ids);
    const auto gone = [&](std::optional<Id> id) { return id && !state.balls.has(*id); };
    std::erase_if(scene.links,
                  [&](const Link& link) { return gone(link.ball) || gone(link.other); });
    for (Range& range : scene.ranges) {
      if (gone(range.follow)) range.follow.reset();
    }
    if (gone(scene.hand.ball)) scene.hand = {};
  } else {
    for (const Id id : ids) existing<Thing>(state, id);
    std::erase_if(scene.*KindOf<Thing>::list,
                  [&](const Thing& thing) { return std::ranges::count(ids, thing.id) > 0; });
  }
}

}  // namespace

State state_from(Scene scene) {
  State state;
  state.scene.settings = scene.settings;
  state.scene.progress = scene.progress;
  blame<Settings>(0, [&] { settle_settings(state); });
  blame<Progress>(0, [&] { check_fields(scene.progress); });
  expand_fills(scene);
  state.balls.reserve(scene.balls.size());
  for_each_kind([&](auto info) {
    const auto& things = scene.*info.list;
    for (std::size_t i = 0; i < things.size(); ++i) {
      blame<ThingOf<decltype(info)>>(i, [&] { insert(things[i], state); });
    }
  });
  blame<Hand>(0, [&] { carry_out(scene.hand, state); });
  return state;
}

void carry_out(const Edit& edit, State& state) {
  std::visit(Overloaded{[&](const Set& set) {
                          assign(state.scene.settings, set.values);
                          settle_settings(state);
                        },
                        [&]<class Thing>(const Add<Thing>& add) {
                          for (Thing thing : add.things) {
                            thing.id = no_id;
                            insert(std::move(thing), state);
                          }
                        },
                        [&](const Change& one) {
                          with_kind(one.kind, [&](auto info) {
                            change<ThingOf<decltype(info)>>(one, state);
                          });
                        },
                        [&](const Remove& some) {
                          with_kind(some.kind, [&](auto info) {
                            erase<ThingOf<decltype(info)>>(some.ids, state);
                          });
                        },
                        [&](const Hand& hand) {
                          check_fields(hand);
                          need_ball(state, hand.ball);
                          state.scene.hand = hand;
                        }},
             edit);
}

}  // namespace ballpit
