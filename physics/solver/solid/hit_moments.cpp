// How the HitPlanner takes its events in turn, and several at once if they come at one moment.
#include <algorithm>
#include <functional>

#include "physics/solver/solid/hit_planner.hpp"

namespace ballpit::solver {
namespace {

constexpr double one_moment = 1e-9;  // frames, between hits that only rounding sets apart

void prefetch(const void* memory) {
  __builtin_prefetch(memory);
  asm volatile("");  // or GCC drops any function that does nothing else
}

}  // namespace

/// Hits come from all over the world, so in one that outgrows the cache each would wait on memory.
/// The balls around the next hit are sent for, and what it takes to find those of the one after.
void HitPlanner::fetch_ahead(const Step& step, const HitSearch& search) const {
  constexpr Slot balls_that_fit_the_cache = 20'000;
  const Balls& balls = step.state.balls;
  if (balls.size() < balls_that_fit_the_cache || events_.size() < 3 || head_starts.all().empty() ||
      step.neighbours.is_plain())
    return;
  const Event& later = events_[1] > events_[2] ? events_[2] : events_[1];
  prefetch(&balls.midpoint[later.balls[0]]), prefetch(&balls.r[later.balls[0]]);
  for (const Slot slot : later.balls) prefetch(&head_starts.places()[slot]);
  for (const Slot slot : events_[0].balls) {
    if (const HeadStart* const start = head_starts.find(slot))
      prefetch(start), prefetch(&start->clearance);
  }
  const Slot next = events_[0].balls[0];
  const Grid& grid = step.neighbours.grid();
  grid.for_runs_near(grid.levels()[0], {balls.midpoint[next], 3 * balls.r[next]}, [&](Slots run) {
    if (run.begin == run.end || run.end > balls.size()) return;
    for (const Slot slot : {run.begin, run.end - 1})
      prefetch(&balls.midpoint[slot]), prefetch(&balls.r[slot]), prefetch(&search.sways()[slot]);
  });
}

/// Whether one of its balls has since been hit.
bool HitPlanner::is_stale(const Step& step, const Event& event) const {
  return event.hits != std::array{hits_of(step, event.balls[0]), hits_of(step, event.balls[1])};
}

/// Takes the next event, and with a hit between free balls, the others that come at its moment.
void HitPlanner::take_moment(const Step& step, const HitSearch& search) {
  const auto can_join = [&](const Event& event) {
    return !event.is_too_deep && step.linkages.find(event.balls[0]).linkage == nullptr &&
           step.linkages.find(event.balls[1]).linkage == nullptr;
  };
  moment_.clear();
  while (!events_.empty() && (moment_.empty() || events_[0].time <= moment_[0].time + one_moment)) {
    Event event = events_[0];
    const bool counts = !is_stale(step, event);
    if (counts && !moment_.empty()) {
      if (!can_join(moment_[0]) || !can_join(event)) break;
      event.time = moment_[0].time;
    }
    std::ranges::pop_heap(events_, std::greater{});
    events_.pop_back();
    fetch_ahead(step, search);
    if (counts) moment_.push_back(event);
  }
  if (moment_.size() < 2) return;
  // A pair may have been found more than once.
  std::ranges::sort(moment_, [](const Event& one, const Event& other) { return other > one; });
  const auto same = [](const Event& one, const Event& other) { return one.balls == other.balls; };
  moment_.erase(std::unique(moment_.begin(), moment_.end(), same), moment_.end());
}

/// Gives the hits of the moment their pushes, if there are several and those can be found.
bool HitPlanner::push_together(const Step& step) {
  if (moment_.size() < 2) return false;
  const Balls& balls = step.state.balls;
  joint_balls_.clear(), parties_.clear(), joint_hits_.clear();
  for (const Event& event : moment_)
    joint_balls_.insert(joint_balls_.end(), event.balls.begin(), event.balls.end());
  std::ranges::sort(joint_balls_);
  if (std::ranges::adjacent_find(joint_balls_) == joint_balls_.end()) return false;
  parties_.resize(joint_balls_.size());
  for (const Event& event : moment_) {
    std::array<std::size_t, 2> at{};
    std::array<Vec2, 2> places;
    for (std::size_t i = 0; i < 2; ++i) {
      at[i] = std::ranges::lower_bound(joint_balls_, event.balls[i]) - joint_balls_.begin();
      parties_[at[i]] = bring(step, event.balls[i], event.time, places[i]);
    }
    const Material material = material_between(
        balls.material(event.balls[0]), balls.material(event.balls[1]), step.around.settings);
    joint_hits_.push_back({at[0], at[1], (places[1] - places[0]) / length(places[1] - places[0]),
                           material.restitution});
  }
  if (!plain::push_together(parties_, joint_hits_)) return false;
  for (const plain::JointHit& it : joint_hits_) {
    for (const std::size_t at : {it.a, it.b}) {
      if (HeadStart* const start = head_starts.find(joint_balls_[at]))
        start->leg.vel = parties_[at].vel;
    }
  }
  return true;
}

}  // namespace ballpit::solver
