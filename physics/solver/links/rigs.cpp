#include "physics/solver/links/rigs.hpp"

#include <algorithm>
#include <map>

#include "physics/plain_step.hpp"
#include "physics/solver/links/links.hpp"

namespace ballpit::solver {
namespace {

// In px. A tie that is nearer than this to its length is taken to be at it, or failing that is
// left.
constexpr double rounding_error = 1e-7;
constexpr double not_worth_reeling = 1e-3;

/// The free balls that rods and ropes join, in groups, all in order of id.
std::vector<std::vector<Id>> groups_of(const State& state) {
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
  std::vector<std::vector<Id>> groups;
  groups.reserve(by_leader.size());
  for (auto& each : by_leader) groups.push_back(std::move(each.second));
  return groups;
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

Rig rig_of(const std::vector<Id>& group, const State& state) {
  Rig rig;
  std::vector<Id> links;
  for (const Id id : group) {
    const Slot slot = state.balls.slot_of(id);
    rig.members.push_back({id, state.balls.tag(slot).mass, state.balls.r[slot]});
    rig.mass += rig.members.back().mass;
    links.insert(links.end(), state.links_of.at(id).begin(), state.links_of.at(id).end());
  }
  std::ranges::sort(links);
  links.erase(std::unique(links.begin(), links.end()), links.end());
  std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
  for (const Id id : links) {
    const auto link = std::ranges::lower_bound(state.scene.links, id, {}, &Link::id);
    if (link->spring) continue;
    const Tie& tie = rig.ties.emplace_back(
        tie_of(static_cast<std::size_t>(link - state.scene.links.begin()), state, group));
    if (tie.second() != nobody) pairs.emplace_back(tie.first(), tie.second());
  }
  rig.matrix = BlockMatrix(static_cast<std::uint32_t>(group.size()), pairs);
  for (Tie& tie : rig.ties) {
    if (tie.second() != nobody) tie.place = rig.matrix.place_of(tie.first(), tie.second());
  }
  return rig;
}

double spans_of(const Tie& tie, const RigState& state) {
  const auto place_of = [&](std::uint32_t body) { return state.bodies[body].pos; };
  return length(tie.spans[0].across(place_of)) +
         (tie.spans[1].body == nobody ? 0 : length(tie.spans[1].across(place_of)));
}

/// As the tie now lies. Whatever is not its length or its stretch has to be reeled.
RigState::Pull pull_of(const Tie& tie, const RigState& state, double stretch, double impulse) {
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
void follow_balls(Rig& rig, const Balls& balls) {
  RigState& start = rig.start;
  double farthest = 0;
  for (std::size_t i = 0; i < rig.members.size(); ++i) {
    const Vec2 pos = balls.pos[rig.members[i].thrust.slot];
    farthest = std::max(farthest, taxicab(pos - std::exchange(start.bodies[i].pos, pos)));
  }
  for (std::size_t i = 0; i < rig.ties.size() && farthest > not_worth_reeling; ++i) {
    RigState::Pull& pull = start.pulls[i];
    if (pull.length != endless)
      pull = pull_of(rig.ties[i], start, rig.ties[i].give * pull.tension, pull.impulse);
  }
}

}  // namespace

void Rigs::rebuild(const State& state) {
  rigs_.clear();
  for (const std::vector<Id>& group : groups_of(state)) rigs_.push_back(rig_of(group, state));
  places_.clear();
  for (Rig& rig : rigs_) {
    for (std::uint32_t body = 0; body < rig.members.size(); ++body) places_.push_back({&rig, body});
  }
  at_slot_.assign(places_.empty() ? 0 : state.balls.size(), 0);
}

// Nothing is kept from the last frame but what a saved run has.
void Rigs::begin_frame(const State& state) {
  for (Rig& rig : rigs_) {
    RigState& start = rig.start;
    start.is_fresh = true;
    start.bodies.clear();
    for (const Rig::Member& member : rig.members) {
      const Slot slot = state.balls.slot_of(member.id, member.thrust.slot);
      start.bodies.emplace_back().pos = state.balls.pos[slot];
    }
    start.leans.clear();
    start.pulls.clear();
    for (const Tie& tie : rig.ties)
      start.pulls.push_back(pull_of(tie, start, state.scene.links[tie.link].stretch, 0));
  }
}

void Rigs::foresee(const Forces& forces, const StepRule& step, const RigSetting& setting) {
  const Balls& balls = setting.balls;
  setting_.emplace(setting);
  for (const auto& [rig, body] : places_) at_slot_[rig->members[body].thrust.slot] = 0;
  for (std::uint32_t i = 0; i < places_.size(); ++i) {
    Rig::Member& member = places_[i].rig->members[places_[i].body];
    const Slot slot = balls.slot_of(member.id, member.thrust.slot);
    at_slot_[slot] = i + 1;
    member.thrust = plain::add_gravity(balls, forces, slot, balls.vel[slot], step);
    member.accel = {member.thrust.accel, member.thrust.spin_accel * member.r};
    RigState::Body& body = places_[i].rig->start.bodies[places_[i].body];
    body = {body.pos,    {balls.vel[slot], balls.spin[slot] * member.r},
            body.accel,  {},
            0,           balls.clearance[slot],
            body.crushed};
    if (!step.classic || body.crushed) continue;
    // The classic rule finds its pushes at the start of a step, and so has to give them there.
    const Vec2 gravity{0, step.medium.gravity};
    body.vel.centre += (std::exchange(member.accel.centre, gravity) - gravity) * step.dt;
    body.vel.rim += std::exchange(member.accel.rim, 0) * step.dt;
  }
  for (Rig& rig : rigs_) {
    follow_balls(rig, balls);
    rig.hits = 0;
    rig.end = rig.start;
    mover_.advance(rig, rig.end, setting.dt, setting);
  }
}

void Rigs::catch_up(Rig& rig, double time) {
  if (rig.hits == 0) rig.now = rig.start;
  mover_.advance(rig, rig.now, time, *setting_);
}

void Rigs::apply(Rig& rig, const Response& response, double impulse) {
  for (std::size_t i = 0; i < rig.members.size(); ++i)
    rig.now.bodies[i].vel.centre += response.velocities[i] * impulse;
  for (std::size_t i = 0; i < rig.ties.size(); ++i)
    rig.now.pulls[i].impulse += response.tie_impulses[i] * impulse;
}

void Rigs::carry_on(Rig& rig) {
  // Each costs far more than a free ball's, so a jam is given up on sooner.
  rig.hits += 10 * static_cast<std::uint32_t>(std::min<std::size_t>(rig.members.size(), 10));
  rig.end = rig.now;
  mover_.advance(rig, rig.end, setting_->dt, *setting_);
}

void Rigs::commit() {
  for (Rig& rig : rigs_) {
    std::swap(rig.start, rig.end);
    rig.start.time = 0;
    rig.start.legs.clear();
    rig.start.books = {};
  }
}

void Rigs::end_frame(State& state) const {
  for (const Rig& rig : rigs_) {
    for (std::size_t i = 0; i < rig.start.pulls.size(); ++i) {
      const RigState::Pull& pull = rig.start.pulls[i];
      Link& link = state.scene.links[rig.ties[i].link];
      link.tension = link.slack ? std::max(pull.impulse, 0.0) : pull.impulse;
      link.stretch =
          pull.is_taut || pull.tension != 0 ? spans_of(rig.ties[i], rig.start) - pull.length : 0;
    }
  }
}

}  // namespace ballpit::solver
