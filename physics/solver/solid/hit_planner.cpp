#include "physics/solver/solid/hit_planner.hpp"

#include <algorithm>
#include <functional>

#include "physics/plain_solid.hpp"
#include "physics/solver/sensing/crossings.hpp"

namespace ballpit::solver {
namespace {

// On one ball in one step. A ball 1,000 times as heavy as another, which it traps against a wall,
// comes to a stop in fewer.
constexpr std::uint32_t most_hits = 20'000;

Thrust thrust_of(const Step& step, Slot slot) {
  const Balls& balls = step.state.balls;
  return plain::add_gravity(balls, step.forces, slot, balls.vel[slot], step.rule);
}

Circle swept_by(std::span<const Leg> path, double r, double end) {
  const Vec2 centre = (path[0].pos + from_time(path.back(), end).pos) / 2;
  return {centre, r + farthest_from(centre, path, end)};
}

bool is_within(Vec2 offset, double reach) { return overlaps({offset, 0}, {{}, reach}); }

}  // namespace

HeadStart& HitPlanner::start_of(const Step& step, Slot slot) {
  if (HeadStart* const known = head_starts.find(slot)) return *known;
  HeadStart& start = head_starts.add(step.state.balls, thrust_of(step, slot), step.forces.has_spin);
  if (step.neighbours.does_without()) start.clearance = 0;  // the plain step takes no short cuts
  return start;
}

void HitPlanner::foresee(const Step& step, HeadStart& start) {
  start.first_leg = static_cast<std::uint32_t>(paths_.size());
  if (start.is_in_the_open(step.rule.dt)) {
    paths_.push_back({start.time, start.flight.pos, start.flight.vel, start.flight.accel});
  } else {
    Flight trial = start.flight;
    const double left = step.rule.dt - start.time;
    flyer_.look_around(trial, left, step.around.later(start.time));
    flyer_.fly(trial, left, step.around.later(start.time));
    flyer_.append_path(start.flight, start.time, paths_);
  }
  start.leg_count = static_cast<std::uint32_t>(paths_.size()) - start.first_leg;
}

/// In `single`, or else good until the next call that has to foresee a path.
std::span<const Leg> HitPlanner::path_of(const Step& step, Slot slot, Leg& single) {
  if (head_starts.find(slot) == nullptr) {
    const Balls& balls = step.state.balls;
    const HeadStart start(balls, thrust_of(step, slot), step.forces.has_spin);
    single = {0, start.flight.pos, start.flight.vel, start.flight.accel};
    if (balls.inv_mass[slot] == 0 ||
        (start.is_in_the_open(step.rule.dt) && !step.neighbours.does_without()))
      return {&single, 1};
    foresee(step, start_of(step, slot));
  }
  const HeadStart& start = *head_starts.find(slot);
  return std::span(paths_).subspan(start.first_leg, start.leg_count);
}

/// Notes the first moment at which they hit or sink too deep, if they do.
void HitPlanner::follow(const Step& step, Slot a, Slot b, double from) {
  const Balls& balls = step.state.balls;
  if (balls.rank[a] > balls.rank[b]) std::swap(a, b);
  std::array<Leg, 2> singles;
  std::span<const Leg> a_path = path_of(step, a, singles[0]);
  const std::span<const Leg> b_path = path_of(step, b, singles[1]);
  if (head_starts.find(a) != nullptr) a_path = path_of(step, a, singles[0]);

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
      bool inside = is_within(apart.pos, reach);
      if (inside && counts(apart)) return apart.start;
      times_.clear();
      cross_circle(apart, end, reach, inside, is_within(from_time(apart, end).pos, reach), times_);
      for (const double moment : times_) {
        inside = !inside;
        if (inside && counts(from_time(apart, moment))) return moment;
      }
      return endless;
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
    if (balls.inv_mass[slot] > 0 && head_starts.find(slot) == nullptr)
      foresee(step, start_of(step, slot));
  }
  const std::array hits_so_far{head_starts.hits_of(a), head_starts.hits_of(b)};
  events_.push_back({time,
                     std::ranges::max(hits_so_far),
                     {balls.rank[a], balls.rank[b]},
                     too_deep < hit || time != hit,
                     {a, b},
                     hits_so_far});
  std::ranges::push_heap(events_, std::greater{});
}

void HitPlanner::fly_to(const Step& step, HeadStart& start, double time) {
  const Balls& balls = step.state.balls;
  const Slot slot = start.thrust.slot;
  Flight& flight = start.flight;
  const double until = time - start.time;
  const double reach = flight.reach(until);
  const std::size_t first_leg = paths_.size();
  if (start.is_in_the_open(step.rule.dt)) {
    if (wants_.paths) paths_.push_back({start.time, flight.pos, flight.vel, flight.accel});
    flight.advance(flight.accel, flight.spin_accel, until);
  } else {
    const Flight before = flight;
    if (wants_.wall_loads) flight.loads = &wall_loads, flight.mass = 1 / balls.inv_mass[slot];
    if (wants_.hits) flight.hits = wall_hits.about(balls.tag(slot).id, flight.accel);
    const double left = step.rule.dt - start.time;
    flyer_.look_around(flight, left, step.around.later(start.time));
    flyer_.fly(flight, left, step.around.later(start.time), until);
    flight.loads = nullptr, flight.hits = nullptr;
    if (wants_.paths) flyer_.append_path(before, start.time, paths_);
  }
  for (const Leg& leg : std::span(paths_).subspan(first_leg)) {
    if (leg.start < time) legs.push_back({slot, leg});
  }
  start.resisted += resisted(flight, start.thrust, step.forces);
  flight.moved = {}, flight.turned = 0;
  start.path += std::max(reach, std::exchange(flight.sped_up_path, 0));
  start.time = time;
}

/// Returns the speed at which they closed.
double HitPlanner::collide(const Step& step, const Event& event) {
  const Balls& balls = step.state.balls;
  const auto [a, b] = event.balls;
  std::array<plain::Party, 2> parties;
  std::array<Vec2, 2> places;
  for (std::size_t i = 0; i < 2; ++i) {
    const Slot slot = event.balls[i];
    parties[i] = {{}, 0, balls.r[slot], balls.inv_mass[slot]};
    places[i] = balls.pos[slot];
    if (balls.inv_mass[slot] == 0) continue;
    HeadStart& start = start_of(step, slot);
    fly_to(step, start, event.time);
    places[i] = start.flight.pos, parties[i].vel = start.flight.vel;
    parties[i].spin = start.flight.spin;
  }

  const Vec2 normal = (places[1] - places[0]) / length(places[1] - places[0]);
  const double closing = dot(parties[0].vel - parties[1].vel, normal);
  if (closing > 0) {
    Material material =
        material_between(balls.material(a), balls.material(b), step.around.settings);
    if (!step.law.is_solid) material.friction = material.rolling = 0;  // a core is smooth
    lost.add(plain::hit(parties[0], parties[1], normal, material));
    if (wants_.hits && step.law.is_solid) {
      const Vec2 place = places[0] + normal * balls.r[a];
      hits.push_back({step.around.time + event.time, balls.tag(a).id, Kind::ball, balls.tag(b).id,
                      place.x, place.y, closing});
    }
  }

  for (std::size_t i = 0; i < 2; ++i) {
    const Slot slot = event.balls[i];
    if (balls.inv_mass[slot] == 0) continue;
    HeadStart& start = *head_starts.find(slot);
    start.flight.vel = parties[i].vel, start.flight.spin = parties[i].spin;
    if (step.rule.medium.drag > 0) {
      start.thrust = plain::add_gravity(balls, step.forces, slot, parties[i].vel, step.rule);
      start.flight.accel = start.thrust.accel;
    }
    ++start.hits;
    foresee(step, start);
  }
  return closing;
}

void HitPlanner::look_again(const Step& step, HitSearch& search, const Event& event) {
  const Balls& balls = step.state.balls;
  std::array<Sweep, 2> sweeps;
  std::size_t count = 0;
  Leg unused;
  for (const Slot slot : event.balls) {
    if (balls.inv_mass[slot] == 0) continue;
    sweeps[count] = {slot, swept_by(path_of(step, slot, unused), balls.r[slot], step.rule.dt)};
    search.reroute(balls, sweeps[count++]);
  }
  follow(step, event.balls[0], event.balls[1], event.time);
  for (const Pair pair : search.pairs_near(step, std::span(sweeps).first(count))) {
    if (std::ranges::count(event.balls, second_of(pair)) == 0)
      follow(step, first_of(pair), second_of(pair), event.time);
  }
}

void HitPlanner::forget() {
  head_starts.clear(), paths_.clear(), events_.clear();
  legs.clear(), hits.clear(), wall_hits.hits.clear(), wall_loads.clear();
  lost.take_value();
}

std::optional<HitPlanner::Failure> HitPlanner::plan(const Step& step, HitSearch& search,
                                                    std::span<const Pair> deep, Wants wants) {
  forget();
  wants_ = wants;
  for (const Pair pair : search.find_pairs(step)) follow(step, first_of(pair), second_of(pair), 0);
  for (const Pair pair : deep) {
    if (search.may_meet(step, first_of(pair), second_of(pair)))
      follow(step, first_of(pair), second_of(pair), 0);
  }

  while (!events_.empty()) {
    std::ranges::pop_heap(events_, std::greater{});
    const Event event = events_.back();
    events_.pop_back();
    const auto [a, b] = event.balls;
    if (event.hits != std::array{head_starts.hits_of(a), head_starts.hits_of(b)}) continue;  // one has since been hit
    if (event.is_too_deep) return Failure{a, b};
    const double speed = collide(step, event);
    if (event.round >= most_hits && speed > 0) return Failure{a, b, speed};
    look_again(step, search, event);
  }
  std::ranges::stable_sort(legs, {}, &Mover::DeflectedLeg::slot);
  return std::nullopt;
}

}  // namespace ballpit::solver
