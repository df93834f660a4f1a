#include "physics/model/editing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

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
  need_ball(state, link.ball);
  need_ball(state, link.other);
  if (!link.length) link.length = length(solver::span_of(link, state.balls));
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

Settings checked(Settings settings) {
  check_fields(settings);
  settings.bounce = std::abs(settings.bounce);
  return settings;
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
  return state;
}

}  // namespace ballpit
