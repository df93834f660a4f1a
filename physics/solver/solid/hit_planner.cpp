#include "physics/solver/solid/hit_planner.hpp"

#include <algorithm>
#include <functional>

#include "physics/solver/sensing/crossings.hpp"

namespace ballpit::solver {
namespace {

// On one ball in one step. A ball 1,000 times as heavy as another, which it traps against a wall,
// comes to a stop in fewer.
constexpr std::uint32_t most_hits = 20'000;
constexpr double slowest_jam = 1e-3;  // px/frame: the least that hits which go on for ever count as

bool is_clear(const Flight& flight, double clearance, double time) {
  return clearance > flight.reach(time) + 1e-9;
}

Circle swept_by(std::span<const Leg> path, double r, double end) {
  const Vec2 centre = (path[0].pos + from_time(path.back(), end).pos) / 2;
  return {centre, r + farthest_from(centre, path, end)};
}

}  // namespace

HeadStart& HitPlanner::start_of(const Step& step, Slot slot) {
  if (HeadStart* const known = head_starts.find(slot)) return *known;
  HeadStart& start = head_starts.add(step.state.balls, slot);
  if (step.neighbours.is_plain()) start.clearance = 0;  // the plain step takes no short cuts
  start.set_thrust(step.thrust_of(slot));
  foresee(step, start);
  return start;
}

void HitPlanner::foresee(const Step& step, HeadStart& start) {
  const double time = start.leg.start;
  const auto flight = [&] { return start.flight(step.state.balls, step.forces.has_spin); };
  if (is_clear(flight(), start.clearance - start.path, step.rule.dt - time)) {
    start.leg_count = 0;
    return;
  }
  Flight trial = flight();
  foreseen_.clear();
  bouncer_.fly_rest(trial, time, step.rule.dt, step.around, foreseen_);
  // Over its last path if that has room, or a landing pile would keep a path for every hit.
  if (foreseen_.size() > start.leg_count) {
    start.first_leg = static_cast<std::uint32_t>(paths_.size());
    paths_.resize(paths_.size() + foreseen_.size());
  }
  std::ranges::copy(foreseen_, &paths_[start.first_leg]);
  start.leg_count = static_cast<std::uint32_t>(foreseen_.size());
}

std::uint32_t HitPlanner::hits_of(const Step& step, Slot slot) const {
  const Linkage* const linkage = step.linkages.find(slot).linkage;
  return linkage != nullptr ? linkage->hits : head_starts.hits_of(slot);
}

/// In `scratch`, or else good until the next call that has to foresee a path.
std::span<const Leg> HitPlanner::path_of(const Step& step, Slot slot, std::vector<Leg>& scratch) {
  scratch.clear();
  if (const auto [linkage, body] = step.linkages.find(slot); linkage != nullptr) {
    linkage->append_path(body, scratch);
    return scratch;
  }
  if (head_starts.find(slot) == nullptr) {
    const Balls& balls = step.state.balls;
    const Flight flight = flight_of(balls, step.thrust_of(slot), step.forces.has_spin);
    scratch.push_back(flight.free_leg(0));
    if (balls.inv_mass[slot] == 0 ||
        (is_clear(flight, balls.clearance[slot], step.rule.dt) && !step.neighbours.is_plain()))
      return scratch;
  }
  const HeadStart& start = start_of(step, slot);
  if (start.is_in_the_open()) return {&start.leg, 1};
  return std::span(paths_).subspan(start.first_leg, start.leg_count);
}

/// Notes the first moment at which they hit or sink too deep, if they do.
void HitPlanner::follow(const Step& step, Slot a, Slot b, double from) {
  const Balls& balls = step.state.balls;
  if (balls.rank[a] > balls.rank[b]) std::swap(a, b);
  std::span<const Leg> a_path = path_of(step, a, scratch_paths_[0]);
  const std::span<const Leg> b_path = path_of(step, b, scratch_paths_[1]);
  if (head_starts.find(a) != nullptr) a_path = path_of(step, a, scratch_paths_[0]);

  const CoreLaw& law = step.law.core;
  const Core core(balls.r[a], balls.r[b], law.softness);
  const double slow = law.slow_limit(core.give, step.forces.load(a) + step.forces.load(b));
  const double closest = CoreLaw::closest_allowed(core, length(balls.pos[b] - balls.pos[a]));
  const auto is_fast = [&](const Leg& apart) {
    return -dot(apart.pos, apart.vel) > slow * length(apart.pos);
  };
  double hit = endless;
  double too_deep = endless;
  for_each_stretch(a_path, b_path, from, law.dt, [&](const Leg& apart, double end) {
    const auto approach_until = [&](double moment) {
      const double time = moment - apart.start;
      return Approach(apart.pos, apart.vel, taxicab(apart.accel) * time, time, core);
    };
    const Approach approach = approach_until(end);
    if (approach.nearest >= core.reach) return true;
    const auto first_entry = [&](double reach, auto counts) {
      const bool inside = within(apart.pos, reach);
      if (inside && counts(apart)) return apart.start;
      double first = endless;
      cross_circle(apart, end, reach, inside, within(from_time(apart, end).pos, reach),
                   [&](double moment, bool enters) {
                     if (enters && first == endless && counts(from_time(apart, moment)))
                       first = moment;
                   });
      return first;
    };
    if (approach.fastest > slow) hit = first_entry(core.reach, is_fast);
    if (approach.nearest < closest && approach_until(std::min(hit, end)).nearest < closest)
      too_deep = first_entry(closest, [](const Leg&) { return true; });
    return hit == endless && too_deep == endless;
  });

  // A hit at the very end is left to the next step.
  const double time = std::min(hit < law.dt * (1 - 1e-9) ? hit : endless, too_deep);
  if (time == endless || !have_cores(step.state, a, b)) return;
  // While they are in the cache: events come in order of time, and so from all over the world.
  for (const Slot slot : {a, b}) {
    if (balls.inv_mass[slot] > 0 && step.linkages.find(slot).linkage == nullptr)
      start_of(step, slot);
  }
  const std::array hits_so_far{hits_of(step, a), hits_of(step, b)};
  events_.push_back({time,
                     std::ranges::max(hits_so_far),
                     {balls.rank[a], balls.rank[b]},
                     too_deep < hit || time != hit,
                     {a, b},
                     hits_so_far});
  std::ranges::push_heap(events_, std::greater{});
}

void HitPlanner::fly_to(const Step& step, HeadStart& start, double time) {
  const Slot slot = start.slot;
  Flight flight = start.flight(step.state.balls, step.forces.has_spin);
  const double until = time - start.leg.start;
  const double reach = flight.reach(until);
  std::vector<Leg>& path = scratch_paths_[0];
  path.clear();
  if (start.is_in_the_open()) {
    if (step.wants.paths) path.push_back(start.leg);
    flight.advance(flight.accel, flight.spin_accel, until);
  } else {
    step.listen_to(flight, slot, reports);
    bouncer_.fly_rest(flight, start.leg.start, step.rule.dt, step.around, path, until);
    books.add(flight, step.state.balls.inv_mass[slot]);
    start.touched = flight.touched, start.crushed = flight.crushed;
  }
  for (const Leg& leg : path) {
    if (step.wants.paths && leg.start < time) legs.push_back({slot, leg});
  }
  start.resisted += resisted(flight, start.thrust(), step.forces);
  start.path += std::max(reach, flight.sped_up_path);
  start.leg = flight.free_leg(time), start.spin = flight.spin;
}

/// Takes a ball on to the time of a hit, and says where it then is.
plain::Party HitPlanner::bring(const Step& step, Slot slot, double time, Vec2& place) {
  const Balls& balls = step.state.balls;
  plain::Party party{{}, 0, balls.r[slot], balls.inv_mass[slot]};
  place = balls.pos[slot];
  if (const auto [linkage, body] = step.linkages.find(slot); linkage != nullptr) {
    step.linkages.catch_up(step, *linkage, time);
    const LinkageState::Body& now = linkage->now.bodies[body];
    place = now.pos, party.vel = now.vel.centre, party.spin = now.vel.rim / party.r;
  } else if (party.inv_mass > 0) {
    HeadStart& start = start_of(step, slot);
    fly_to(step, start, time);
    place = start.leg.pos, party.vel = start.leg.vel, party.spin = start.spin;
  }
  return party;
}

/// Lists the linkages of the two balls, and has each ball answer as its linkage lets it.
void HitPlanner::feel_out_linkages(const Step& step, const Event& event, Vec2 normal, bool rubs,
                                   std::array<plain::Party, 2>& parties) {
  const std::array places{step.linkages.find(event.balls[0]), step.linkages.find(event.balls[1])};
  hit_linkages_[0].linkage = places[0].linkage;
  hit_linkages_[1].linkage = places[1].linkage == places[0].linkage ? nullptr : places[1].linkage;
  for (auto& [linkage, to_push, to_rub] : hit_linkages_) {
    if (linkage == nullptr) continue;
    const auto nudges = [&, linkage = linkage](Vec2 on_second) {
      std::vector<LinkageMover::Nudge> all;
      if (places[0].linkage == linkage) all.push_back({places[0].body, on_second * -1});
      if (places[1].linkage == linkage) all.push_back({places[1].body, on_second});
      return all;
    };
    step.linkages.mover.respond(*linkage, nudges(normal), to_push);
    if (rubs)
      step.linkages.mover.respond(*linkage, nudges(perpendicular(normal) * -1), to_rub, &to_push);
    for (std::size_t i = 0; i < 2; ++i) {
      if (places[i].linkage != linkage) continue;
      parties[i].by_push = to_push.velocities[places[i].body];
      if (rubs) parties[i].by_rub = to_rub.velocities[places[i].body];
    }
  }
}

/// Returns the speed at which they closed.
double HitPlanner::collide(const Step& step, const Event& event, const plain::JointHit* pushed) {
  const Balls& balls = step.state.balls;
  const auto [a, b] = event.balls;
  std::array<Vec2, 2> places;
  std::array parties{bring(step, a, event.time, places[0]), bring(step, b, event.time, places[1])};
  const Vec2 normal = (places[1] - places[0]) / length(places[1] - places[0]);
  for (std::size_t i = 0; i < 2; ++i) {
    parties[i].by_push = normal * (i == 0 ? -parties[i].inv_mass : parties[i].inv_mass);
    parties[i].by_rub = perpendicular(parties[i].by_push) * -1;
  }
  Material material = material_between(balls.material(a), balls.material(b), step.around.settings);
  if (!step.law.is_solid) material.friction = material.rolling = 0;  // a core is smooth
  const double closing =
      pushed != nullptr ? pushed->closing : dot(parties[0].vel - parties[1].vel, normal);
  const auto snaps_a_tie = [&](const HitLinkage& hit) {
    if (hit.linkage == nullptr) return false;
    const double push = rule::hit_impulse(closing, material.restitution,
                                          dot(parties[1].by_push - parties[0].by_push, normal));
    return hit.linkage->snap_the_weakest(
        hit.linkage->now, [&](std::size_t tie) { return hit.to_push.tie_impulses[tie] * push; });
  };
  do {
    feel_out_linkages(step, event, normal, material.friction > 0, parties);
  } while (closing > 0 && std::ranges::any_of(hit_linkages_, snaps_a_tie));

  plain::Blow blow;
  if (closing > 0 && dot(parties[1].by_push - parties[0].by_push, normal) > 0) {
    blow = pushed != nullptr ? plain::rub(parties[0], parties[1], normal, material, pushed->blow)
                             : plain::hit(parties[0], parties[1], normal, material);
    books.lost.add(blow.lost);
    for (std::size_t i = 0; step.wants.ball_forces && i < 2; ++i) {
      const Vec2 onward = normal * (i == 0 ? -1 : 1);
      reports.loads.on_balls.push_back(
          {balls.tag(event.balls[i]).id, onward * blow.push, perpendicular(onward) * -blow.rub});
    }
    if (step.wants.hits && step.law.is_solid && blow.push > 0) {
      const Vec2 place = places[0] + normal * balls.r[a];
      hits.push_back({step.around.time + event.time, balls.tag(a).id, Kind::ball, balls.tag(b).id,
                      place.x, place.y, closing, normal * -1});
    }
  }

  for (std::size_t i = 0; i < 2; ++i) {
    const Slot slot = event.balls[i];
    if (const auto [linkage, body] = step.linkages.find(slot); linkage != nullptr) {
      linkage->now.bodies[body].vel.rim = parties[i].spin * parties[i].r;
    } else if (HeadStart* const start = head_starts.find(slot); start != nullptr) {
      start->leg.vel = parties[i].vel, start->spin = parties[i].spin;
      if (step.rule.medium.drag > 0) start->set_thrust(step.thrust_of(slot, parties[i].vel));
      ++start->hits;
      foresee(step, *start);
    }
  }
  for (const auto& [linkage, to_push, to_rub] : hit_linkages_) {
    if (linkage == nullptr) continue;
    Linkages::apply(*linkage, to_push, blow.push);
    if (blow.rub != 0) Linkages::apply(*linkage, to_rub, blow.rub);
    step.linkages.carry_on(step, *linkage);
  }
  return closing;
}

void HitPlanner::look_again(const Step& step, HitSearch& search, const Event& event) {
  const Balls& balls = step.state.balls;
  sweeps_.clear();
  const auto reroute = [&](Slot slot) {
    const std::span<const Leg> path = path_of(step, slot, scratch_paths_[0]);
    search.reroute(balls,
                   sweeps_.emplace_back(Sweep{slot, swept_by(path, balls.r[slot], step.rule.dt)}));
  };
  for (const Slot slot : event.balls) {
    if (head_starts.find(slot) != nullptr) reroute(slot);
  }
  const std::size_t free_balls = sweeps_.size();
  for (const HitLinkage& hit : hit_linkages_) {
    if (hit.linkage == nullptr) continue;
    for (const Linkage::Member& member : hit.linkage->members) reroute(member.thrust.slot);
  }

  follow(step, event.balls[0], event.balls[1], event.time);
  const auto is_of_the_hit = [&](Slot slot) {
    return slot == event.balls[0] || slot == event.balls[1];
  };
  // Two free balls are side by side, and share one search.
  for (std::size_t first = 0, count = 0; first < sweeps_.size(); first += count) {
    count = first < free_balls ? free_balls : 1;
    for (const Pair pair : search.pairs_near(step, std::span(sweeps_).subspan(first, count))) {
      if (!is_of_the_hit(first_of(pair)) || !is_of_the_hit(second_of(pair)))
        follow(step, first_of(pair), second_of(pair), event.time);
    }
  }
}

void HitPlanner::forget() {
  head_starts.clear(), paths_.clear(), events_.clear();
  legs.clear(), hits.clear(), reports.hits.hits.clear(), reports.loads.clear();
  books.clear();
}

std::optional<HitPlanner::Failure> HitPlanner::plan(const Step& step, HitSearch& search,
                                                    std::span<const Pair> deep) {
  forget();
  for (const Pair pair : search.find_pairs(step, deep))
    follow(step, first_of(pair), second_of(pair), 0);

  while (!events_.empty()) {
    take_moment(step, search);
    const bool together = push_together(step);
    for (std::size_t i = 0; i < moment_.size(); ++i) {
      const Event& event = moment_[i];
      const auto [a, b] = event.balls;
      if (!together && is_stale(step, event)) continue;
      if (event.is_too_deep) return Failure{a, b};
      const double speed = collide(step, event, together ? &joint_hits_[i] : nullptr);
      if (event.round >= most_hits) return Failure{a, b, larger(speed, slowest_jam)};
      if (!together) look_again(step, search, event);
    }
    for (const Event& event : std::span(moment_).first(together ? moment_.size() : 0))
      look_again(step, search, event);
  }
  std::ranges::stable_sort(legs, {}, &Mover::DeflectedLeg::slot);
  return std::nullopt;
}

}  // namespace ballpit::solver
