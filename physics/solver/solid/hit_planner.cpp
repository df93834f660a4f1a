#include "physics/solver/solid/hit_planner.hpp"

#include <algorithm>
#include <functional>

#include "physics/plain_solid.hpp"
#include "physics/solver/sensing/crossings.hpp"

namespace ballpit::solver {
namespace {

// On one ball in one step. A ball 1,000 times as heavy as another, which it traps against a wall,
// loses nine tenths of its speed in so many.
constexpr std::uint32_t most_hits = 2000;

HeadStart start_of(const Step& step, Slot slot) {
  const Balls& balls = step.state.balls;
  const Thrust thrust = plain::add_gravity(balls, step.forces, slot, balls.vel[slot], step.rule);
  return {thrust, flight_of(balls, thrust, step.forces.has_spin)};
}

/// Whether no wall is within its reach in this step.
bool is_in_the_open(const Step& step, const HeadStart& start) {
  return !step.neighbours.does_without() &&
         step.state.balls.clearance[start.thrust.slot] >
             start.path + start.flight.reach(step.rule.dt - start.time) + 1e-9;
}

Circle swept_by(std::span<const Leg> path, double r, double end) {
  const Vec2 centre = (path[0].pos + from_time(path.back(), end).pos) / 2;
  double farthest = 0;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const double until = i + 1 < path.size() ? path[i + 1].start : end;
    const Vec2 first = path[i].pos - centre;
    const Vec2 last = from_time(path[i], until).pos - centre;
    const double time = until - path[i].start;
    farthest = std::max(farthest, std::sqrt(larger(dot(first, first), dot(last, last))) +
                                      taxicab(path[i].accel) * time * time / 8);
  }
  return {centre, r + farthest};
}

bool is_within(Vec2 offset, double reach) { return overlaps({offset, 0}, {{}, reach}); }

}  // namespace

std::uint32_t HitPlanner::hits_of(Slot slot) const {
  return route_at_[slot] == 0 ? 0 : routes_[route_at_[slot] - 1].hits;
}

HitPlanner::Route& HitPlanner::route_of(const Step& step, Slot slot) {
  if (route_at_[slot] == 0) {
    routes_.push_back({start_of(step, slot)});
    route_at_[slot] = static_cast<std::uint32_t>(routes_.size());
  }
  return routes_[route_at_[slot] - 1];
}

void HitPlanner::foresee(const Step& step, Route& route) {
  const HeadStart& start = route.start;
  route.first_leg = paths_.size();
  if (is_in_the_open(step, start)) {
    paths_.push_back({start.time, start.flight.pos, start.flight.vel, start.flight.accel});
  } else {
    Flight trial = start.flight;
    const double left = step.rule.dt - start.time;
    flyer_.look_around(trial, left, step.around.later(start.time));
    flyer_.fly(trial, left, step.around.later(start.time));
    flyer_.append_path(start.flight, start.time, paths_);
  }
  route.leg_count = paths_.size() - route.first_leg;
}

/// In `single`, or else good until the next call that has to foresee a path.
std::span<const Leg> HitPlanner::path_of(const Step& step, Slot slot, Leg& single) {
  if (route_at_[slot] == 0) {
    const HeadStart start = start_of(step, slot);
    single = {0, start.flight.pos, start.flight.vel, start.flight.accel};
    if (step.state.balls.inv_mass[slot] == 0 || is_in_the_open(step, start)) return {&single, 1};
    foresee(step, route_of(step, slot));
  }
  const Route& route = routes_[route_at_[slot] - 1];
  return std::span(paths_).subspan(route.first_leg, route.leg_count);
}

/// Notes the first moment at which they hit or sink too deep, if they do.
void HitPlanner::follow(const Step& step, Slot a, Slot b, double from) {
  const Balls& balls = step.state.balls;
  if (balls.rank[a] > balls.rank[b]) std::swap(a, b);
  std::array<Leg, 2> singles;
  std::span<const Leg> a_path = path_of(step, a, singles[0]);
  const std::span<const Leg> b_path = path_of(step, b, singles[1]);
  if (route_at_[a] != 0) a_path = path_of(step, a, singles[0]);

  const CoreLaw& law = step.law.core;
  const Core core(balls.r[a], balls.r[b], law.softness);
  const auto is_fast = [&](const Leg& apart) {
    return -dot(apart.pos, apart.vel) >
           law.slow_limit(core.give, step.forces.load(a) + step.forces.load(b)) * length(apart.pos);
  };
  double hit = endless;
  double too_deep = endless;
  for_each_stretch(a_path, b_path, from, law.dt, [&](const Leg& apart, double end) {
    const double time = end - apart.start;
    const double travel = (taxicab(apart.vel) + taxicab(apart.accel) * time / 2) * time;
    if (!is_within(apart.pos, core.reach + travel)) return true;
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
    hit = first_entry(core.reach, is_fast);
    const double closest = CoreLaw::closest_allowed(core, length(balls.pos[b] - balls.pos[a]));
    if (is_within(apart.pos, closest + travel * (std::min(hit, end) - apart.start) / time))
      too_deep = first_entry(closest, [](const Leg&) { return true; });
    return hit == endless && too_deep == endless;
  });

  // A hit at the very end is left to the next step.
  const double time = std::min(hit < law.dt * (1 - 1e-9) ? hit : endless, too_deep);
  if (time == endless || !have_cores(step.state, a, b)) return;
  const std::array hits_so_far{hits_of(a), hits_of(b)};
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
  if (is_in_the_open(step, start)) {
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
    HeadStart& start = route_of(step, slot).start;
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
    Route& route = route_of(step, slot);
    HeadStart& start = route.start;
    start.flight.vel = parties[i].vel, start.flight.spin = parties[i].spin;
    if (step.rule.medium.drag > 0) {
      start.thrust = plain::add_gravity(balls, step.forces, slot, parties[i].vel, step.rule);
      start.flight.accel = start.thrust.accel;
    }
    ++route.hits;
    foresee(step, route);
  }
  return closing;
}

void HitPlanner::look_again(const Step& step, HitSearch& search, const Event& event) {
  const Balls& balls = step.state.balls;
  std::array<Circle, 2> swept;
  Leg unused;
  for (std::size_t i = 0; i < 2; ++i) {
    const Slot slot = event.balls[i];
    if (balls.inv_mass[slot] == 0) continue;
    swept[i] = swept_by(path_of(step, slot, unused), balls.r[slot], step.rule.dt);
    search.reroute(balls, slot, swept[i]);
  }
  follow(step, event.balls[0], event.balls[1], event.time);
  for (std::size_t i = 0; i < 2; ++i) {
    const Slot slot = event.balls[i];
    if (balls.inv_mass[slot] == 0) continue;
    search.for_each_near(step, slot, swept[i], [&](Slot other) {
      if (other != event.balls[1 - i]) follow(step, slot, other, event.time);
    });
  }
}

void HitPlanner::forget() {
  for (const Route& route : routes_) route_at_[route.start.thrust.slot] = 0;
  routes_.clear(), paths_.clear(), events_.clear();
  head_starts.clear(), legs.clear(), hits.clear(), wall_hits.hits.clear(), wall_loads.clear();
  lost.take_value();
}

void HitPlanner::hand_over() {
  std::vector<std::pair<Slot, const HeadStart*>> order;
  for (const Route& route : routes_) {
    if (route.hits > 0) order.emplace_back(route.start.thrust.slot, &route.start);
  }
  std::ranges::sort(order);
  for (const auto& each : order) head_starts.push_back(*each.second);
  std::ranges::stable_sort(legs, {}, &Mover::DeflectedLeg::slot);
}

std::optional<HitPlanner::Failure> HitPlanner::plan(const Step& step, HitSearch& search,
                                                    std::span<const Pair> deep, Wants wants) {
  forget();
  wants_ = wants;
  const std::span<const Pair> pairs = search.find_pairs(step);
  if (pairs.empty() && deep.empty()) return std::nullopt;
  route_at_.resize(step.state.balls.size(), 0);
  for (const Pair pair : pairs) follow(step, first_of(pair), second_of(pair), 0);
  for (const Pair pair : deep) {
    if (search.may_meet(step, first_of(pair), second_of(pair)))
      follow(step, first_of(pair), second_of(pair), 0);
  }

  while (!events_.empty()) {
    std::ranges::pop_heap(events_, std::greater{});
    const Event event = events_.back();
    events_.pop_back();
    const auto [a, b] = event.balls;
    if (event.hits != std::array{hits_of(a), hits_of(b)}) continue;  // one has since been hit
    if (event.is_too_deep) return Failure{a, b};
    const double speed = collide(step, event);
    if (event.round >= most_hits && speed > 0) return Failure{a, b, speed};
    look_again(step, search, event);
  }
  hand_over();
  return std::nullopt;
}

}  // namespace ballpit::solver
