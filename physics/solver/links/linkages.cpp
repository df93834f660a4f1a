#include "physics/solver/links/linkages.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "physics/solver/links/links.hpp"

namespace ballpit::solver {
namespace {

// In px. A tie that is nearer than this to its length is taken to be at it, or failing that is
// left.
constexpr double rounding_error = 1e-7;
constexpr double not_worth_reeling = 1e-3;

/// The free balls that rods and ropes join, in groups by their lowest id, all in order.
std::map<Id, std::vector<Id>> groups_of(const State& state) {
  std::map<Id, Id> leaders;
  const auto leader_of = [&](Id id) {
    for (leaders.try_emplace(id, id); leaders[id] != id;) id = leaders[id] = leaders[leaders[id]];
    return id;
  };
  for (const Link& link : state.scene.links) {
    std::optional<Id> first;
    for (const std::optional<Id> end : {std::optional(link.ball), link.other}) {
      if (link.spring || !end || state.balls.inv_mass[state.balls.slot_of(*end)] == 0) continue;
      const Id leader = leader_of(*end);
      if (first) leaders[std::max(leader, *first)] = std::min(leader, *first);
      first = leader;
    }
  }
  std::map<Id, std::vector<Id>> by_leader;
  for (const auto& each : leaders) by_leader[leader_of(each.first)].push_back(each.first);
  return by_leader;
}

Tie tie_of(std::size_t index, const State& state, const std::vector<Id>& group) {
  const Balls& balls = state.balls;
  const Link& link = state.scene.links[index];
  Tie tie{index, link.slack, link.length.value_or(0) - length_between_pulleys(link), 0, {}};
  tie.breaks = link.breaks.value_or(endless);
  std::array<std::uint32_t, 2> bodies{nobody, nobody};
  std::array<Vec2, 2> places{Vec2{}, link.anchor.value_or(Vec2{})};
  for (std::size_t end = 0; end < (link.other ? 2 : 1); ++end) {
    const Id id = end == 0 ? link.ball : *link.other;
    const Slot slot = balls.slot_of(id);
    places[end] = balls.pos[slot];
    tie.give += rod_give * balls.inv_mass[slot];
    if (balls.inv_mass[slot] > 0)
      bodies[end] = static_cast<std::uint32_t>(std::ranges::lower_bound(group, id) - group.begin());
  }
  const std::size_t first = bodies[0] != nobody ? 0 : 1;
  const std::size_t second = 1 - first;
  if (link.over.empty()) {
    tie.spans[0] = {bodies[first], bodies[second],
                    bodies[second] == nobody ? places[second] : Vec2{}};
    return tie;
  }
  const std::array pulleys{link.over.front(), link.over.back()};
  tie.spans = {
      {{bodies[first], nobody, pulleys[first]}, {bodies[second], nobody, pulleys[second]}}};
  if (bodies[second] == nobody) tie.length -= length(places[second] - pulleys[second]);
  return tie;
}

void add_pulley_stops(const Tie& rope, Linkage& linkage) {
  for (const Tie::Span& span : std::span(rope.spans).first(rope.span_count())) {
    const Linkage::Member& member = linkage.members[span.body];
    linkage.ties.push_back({.link = rope.link,
                            .is_rope = true,
                            .length = -member.r,
                            .give = rod_give / member.mass,
                            .spans = {span},
                            .sign = -1});
  }
}

Linkage linkage_of(const std::vector<Id>& group, const State& state) {
  Linkage linkage;
  std::vector<Id> links;
  for (const Id id : group) {
    const Slot slot = state.balls.slot_of(id);
    linkage.members.push_back({id, state.balls.tag(slot).mass, state.balls.r[slot]});
    linkage.mass += linkage.members.back().mass;
    links.insert(links.end(), state.links_of.at(id).begin(), state.links_of.at(id).end());
  }
  std::ranges::sort(links);
  links.erase(std::unique(links.begin(), links.end()), links.end());
  std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
  for (const Id id : links) {
    const auto link = std::ranges::lower_bound(state.scene.links, id, {}, &Link::id);
    if (link->spring) continue;
    const Tie tie = linkage.ties.emplace_back(
        tie_of(static_cast<std::size_t>(link - state.scene.links.begin()), state, group));
    if (tie.second() != nobody) pairs.emplace_back(tie.first(), tie.second());
    if (!link->over.empty()) add_pulley_stops(tie, linkage);
  }
  linkage.matrix = BlockMatrix(static_cast<std::uint32_t>(group.size()), pairs);
  for (Tie& tie : linkage.ties) {
    if (tie.second() != nobody) tie.place = linkage.matrix.place_of(tie.first(), tie.second());
  }
  return linkage;
}

double spans_of(const Tie& tie, const LinkageState& state) {
  const auto [first, second] = state.span_lengths(tie);
  return tie.sign * (first + second);
}

/// As the tie now lies. Whatever is not its length or its stretch has to be reeled.
LinkageState::Pull pull_of(const Tie& tie, const LinkageState& state, double stretch,
                           double impulse) {
  const double held = spans_of(tie, state) - stretch;
  const double excess =
      tie.is_rope ? std::max(held - tie.length, 0.0) : std::abs(held - tie.length);
  return {.length = excess < rounding_error ? tie.length : held,
          .tension = stretch / tie.give,
          .impulse = impulse,
          .is_taut = !tie.is_rope || held > tie.length - rounding_error,
          .is_reeling = excess > not_worth_reeling};
}

/// The box puts back a ball that is outside it, and that must not count as a stretch.
void follow_balls(Linkage& linkage, const Balls& balls) {
  LinkageState& start = linkage.start;
  double farthest = 0;
  for (std::size_t i = 0; i < linkage.members.size(); ++i) {
    const Vec2 pos = balls.pos[linkage.members[i].thrust.slot];
    farthest = std::max(farthest, taxicab(pos - std::exchange(start.bodies[i].pos, pos)));
  }
  for (std::size_t i = 0; i < linkage.ties.size() && farthest > not_worth_reeling; ++i) {
    LinkageState::Pull& pull = start.pulls[i];
    if (!pull.has_let_go())
      pull = pull_of(linkage.ties[i], start, linkage.ties[i].give * pull.tension, pull.impulse);
  }
}

}  // namespace

void Linkages::rebuild(const State& state) {
  linkages_.clear();
  for (const auto& [leader, group] : groups_of(state))
    linkages_.push_back(linkage_of(group, state));
  places_.clear();
  for (Linkage& linkage : linkages_) {
    for (std::uint32_t body = 0; body < linkage.members.size(); ++body)
      places_.push_back({&linkage, body});
  }
  at_slot_.assign(places_.empty() ? 0 : state.balls.size(), 0);
}

// Nothing is kept from the last frame but what a saved run has.
void Linkages::begin_frame(const State& state) {
  for (Linkage& linkage : linkages_) {
    LinkageState& start = linkage.start;
    start.is_fresh = true;
    start.bodies.clear();
    for (const Linkage::Member& member : linkage.members) {
      const Slot slot = state.balls.slot_of(member.id, member.thrust.slot);
      start.bodies.emplace_back().pos = state.balls.pos[slot];
    }
    start.leans.clear();
    start.pulls.clear();
    for (const Tie& tie : linkage.ties) {
      const double stretch = tie.sign > 0 ? state.scene.links[tie.link].stretch : 0;
      start.pulls.push_back(pull_of(tie, start, stretch, 0));
    }
  }
}

void Linkages::foresee(const Step& step) {
  const Balls& balls = step.state.balls;
  for (const auto& [linkage, body] : places_) at_slot_[linkage->members[body].thrust.slot] = 0;
  for (std::uint32_t i = 0; i < places_.size(); ++i) {
    Linkage::Member& member = places_[i].linkage->members[places_[i].body];
    const Slot slot = balls.slot_of(member.id, member.thrust.slot);
    at_slot_[slot] = i + 1;
    member.thrust = step.thrust_of(slot);
    member.accel = {member.thrust.accel, member.thrust.spin_accel * member.r};
    LinkageState::Body& body = places_[i].linkage->start.bodies[places_[i].body];
    body.vel = {balls.vel[slot], balls.spin[slot] * member.r};
    body.moved = {}, body.rim_moved = 0;
    body.clearance = balls.clearance[slot];
    if (!step.rule.classic || body.crushed) continue;
    // The classic rule finds its pushes at the start of a step, and so has to give them there.
    const Vec2 gravity{0, step.rule.medium.gravity};
    body.vel.centre += (std::exchange(member.accel.centre, gravity) - gravity) * step.rule.dt;
    body.vel.rim += std::exchange(member.accel.rim, 0) * step.rule.dt;
  }
  for (Linkage& linkage : linkages_) {
    follow_balls(linkage, balls);
    linkage.hits = 0;
    linkage.end = linkage.start;
    mover.advance(step, linkage, linkage.end, step.rule.dt);
  }
}

void Linkages::catch_up(const Step& step, Linkage& linkage, double time) {
  if (linkage.hits == 0) linkage.now = linkage.start;
  mover.advance(step, linkage, linkage.now, time);
  mover.brace(linkage);
}

void Linkages::apply(Linkage& linkage, const Response& response, double impulse) {
  for (std::size_t i = 0; i < linkage.members.size(); ++i)
    linkage.now.bodies[i].vel.centre += response.velocities[i] * impulse;
  for (std::size_t i = 0; i < linkage.ties.size(); ++i)
    linkage.now.pulls[i].impulse += response.tie_impulses[i] * impulse;
}

void Linkages::carry_on(const Step& step, Linkage& linkage) {
  // Each costs far more than a free ball's, so a jam is given up on sooner.
  linkage.hits +=
      10 * static_cast<std::uint32_t>(std::min<std::size_t>(linkage.members.size(), 10));
  linkage.end = linkage.now;
  mover.advance(step, linkage, linkage.end, step.rule.dt);
}

void Linkages::commit() {
  for (Linkage& linkage : linkages_) {
    std::swap(linkage.start, linkage.end);
    linkage.start.time = 0;
    linkage.start.legs.clear();
    linkage.start.books = {};
  }
}

void Linkages::end_frame(State& state) const {
  for (const Linkage& linkage : linkages_) {
    for (std::size_t i = 0; i < linkage.start.pulls.size(); ++i) {
      if (linkage.ties[i].sign < 0) continue;
      const LinkageState::Pull& pull = linkage.start.pulls[i];
      Link& link = state.scene.links[linkage.ties[i].link];
      link.tension = link.slack ? std::max(pull.impulse, 0.0) : pull.impulse;
      link.stretch = pull.is_taut || pull.tension != 0
                         ? spans_of(linkage.ties[i], linkage.start) - pull.length
                         : 0;
    }
  }
}

}  // namespace ballpit::solver
