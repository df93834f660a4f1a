#include "physics/model/editing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "physics/model/spawn.hpp"
#include "physics/schema/kinds.hpp"
#include "physics/schema/settings.hpp"
#include "physics/solver/links/links.hpp"
#include "physics/support/text.hpp"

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
    throw EntryError(schema_of<Grip>().name, index,
                     "balls " + std::to_string(pair.first) + " and " + std::to_string(pair.second) +
                         " have two grips; remove one");
  }
  state.grips.sum_squares();
}

}  // namespace

void complete(Ball& ball, const State& state) { check_fits(ball.r, state.scene.settings); }

void complete(Segment& /*segment*/, const State& /*state*/) {}

void complete(Arc& /*arc*/, const State& /*state*/) {}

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

void hold(const Hand& hand, State& state) {
  check_fields(hand);
  need_ball(state, hand.ball);
  state.scene.hand = hand;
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
  blame<Hand>(0, [&] { hold(scene.hand, state); });
  restore_grips(scene.grips, state);
  return state;
}

}  // namespace ballpit
