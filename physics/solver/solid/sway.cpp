#include "physics/solver/solid/sway.hpp"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/solver/solid/sway.cpp"
#include <hwy/foreach_target.h>

#include "physics/solver/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace ballpit::solver::HWY_NAMESPACE {

template <class D, class V = hn::Vec<D>>
HWY_INLINE void survey_lanes(D d, const Step& step, const Restlessness limits, Slots slots,
                             std::size_t most_listed, double* sways, Survey& survey) {
  const Balls& balls = step.state.balls;
  const Forces& forces = step.forces;
  const double dt = step.rule.dt;
  const Medium medium = step.rule.medium;
  const bool has_spin = forces.has_spin;
  const std::size_t sums_each = forces.sums_each();
  const Vec2* const sums = forces.sums.data();
  const Vec2* const burdens = forces.burdens.empty() ? nullptr : forces.burdens.data();
  const Vec2* const velocities = balls.vel.data();
  const double* const inv_masses = balls.inv_mass.data();
  const double* const clearances = balls.clearance.data();
  const V zero = hn::Zero(d);
  V most_sway = hn::Set(d, survey.most_sway);
  V all_sway = zero;
  V most_stiffness = hn::Set(d, survey.most_stiffness);
  bool listing = !survey.many_lively;
  for (std::size_t at = slots.begin; at < slots.end; at += hn::Lanes(d)) {
    const V inv_mass = hn::LoadU(d, inv_masses + at);
    const V gravity = hn::IfThenElseZero(inv_mass > zero, hn::Set(d, medium.gravity));
    const V speed = taxicab(load(d, velocities + at));
    const auto accel =
        rule::acceleration(load(d, sums + at * sums_each, sums_each), inv_mass, gravity);
    V surge = (taxicab(accel) + speed * medium.drag) * dt;

    V top_speed = speed + surge;
    if (has_spin) {  // a wall can turn spin into speed
      const V spin_force = hn::Abs(hn::LoadU(d, &forces.spin_force[at]));
      top_speed += hn::Abs(hn::LoadU(d, &balls.spin[at])) * hn::LoadU(d, &balls.r[at]) +
                   spin_force * inv_mass * (2 * dt);
    }
    const auto by_a_wall = top_speed * (1.001 * dt) >= hn::LoadU(d, clearances + at) - 1e-8;
    if (!hn::AllFalse(d, by_a_wall)) {
      const V turned_round = speed + top_speed;
      const auto to_fly = hn::And(
          by_a_wall, (speed * 0.5 + turned_round) * dt >= hn::Set(d, limits.sway_by_a_wall));
      list_slots(d, to_fly, at, survey.to_fly);
      surge = hn::IfThenElse(hn::AndNot(to_fly, by_a_wall), turned_round, surge);
    }

    const V sway = (speed * 0.5 + surge) * dt;
    hn::StoreU(sway, d, sways + at);
    most_sway = hn::Max(most_sway, sway);
    all_sway += sway;
    const auto burden = burdens != nullptr ? load(d, burdens + at) : Points<V>{zero, zero};
    most_stiffness = hn::Max(most_stiffness, burden.x);
    if (!listing) continue;
    const V most_speed = speed + surge;
    const V slow = smaller(rule::fastest_slow_touch(hn::Set(d, limits.give), burden.y, dt),
                           hn::Set(d, limits.travel / dt));
    const auto restless = hn::Or(most_speed > slow, sway > hn::Set(d, limits.sway));
    if (hn::AllFalse(d, restless)) continue;
    list_slots(d, restless, at, survey.restless);
    listing = survey.restless.size() <= most_listed;
  }
  survey.many_lively = !listing;
  survey.most_sway = largest(d, most_sway);
  survey.all_sway += hn::GetLane(hn::SumOfLanes(d, all_sway));
  survey.most_stiffness = largest(d, most_stiffness);
}

void survey_sways(const Step& step, Restlessness limits, Slots own, double* sway, Survey& survey) {
  survey.most_sway = survey.all_sway = survey.most_stiffness = 0;
  survey.many_lively = false;
  survey.restless.clear();
  survey.to_fly.clear();
  // Asking the grid about one ball takes as long as sifting the pairs of this many.
  const std::size_t most_listed = (own.end - own.begin) / 16;
  in_lanes(own, [&](auto d, Slots slots)
                    HWY_ATTR { survey_lanes(d, step, limits, slots, most_listed, sway, survey); });
}

void find_strays(const Step& step, Slots own, const double* sway, double spare,
                 std::vector<Slot>& strays) {
  const Vec2* const midpoints = step.state.balls.midpoint.data();
  const double* const anchor_x = step.neighbours.grid().anchor_x.data();
  const double* const anchor_y = step.neighbours.grid().anchor_y.data();
  const double anchored = step.neighbours.follow_a_flow() ? 0 : 1;
  in_lanes(own, [&]<class D>(D d, Slots slots) HWY_ATTR {
    const auto leeway = hn::Set(d, step.neighbours.leeway() + spare);
    for (std::size_t at = slots.begin; at < slots.end; at += hn::Lanes(d)) {
      const auto drift = load(d, midpoints + at) - Points<hn::Vec<D>>{hn::LoadU(d, anchor_x + at),
                                                                      hn::LoadU(d, anchor_y + at)};
      const auto left = larger(leeway - hn::LoadU(d, sway + at), 0.0);
      list_slots(d, dot(drift, drift) * anchored >= left * left, at, strays);
    }
  });
}

void sift_by_sway(const Balls& balls, const PairList& list, const double* sway, double depth,
                  std::vector<Pair>& pairs) {
  constexpr std::size_t batch = 256;
  std::array<Pair, batch + max_lanes> kept;
  const Vec2* const midpoints = balls.midpoint.data();
  const Pair* const listed = list.pairs.data();
  const double* const reaches = list.reach.data();
  for (std::size_t first = 0; first < list.size; first += batch) {
    std::size_t count = 0;
    for (std::size_t at = first, end = std::min(first + batch, list.size); at < end; at += lanes) {
      const auto between = difference(midpoints, listed + at);
      const Ends sways = at_ends(sway, listed + at);
      const Numbers reach = hn::LoadU(Wide{}, reaches + at) + sways.first + sways.second - depth;
      count += pack(hn::LoadU(WidePairs{}, listed + at),
                    bits_of(Wide{}, dot(between, between) < reach * reach), &kept[count]);
    }
    pairs.insert(pairs.end(), kept.begin(), kept.begin() + static_cast<std::ptrdiff_t>(count));
  }
}

}  // namespace ballpit::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ballpit::solver {

HWY_EXPORT(survey_sways);
HWY_EXPORT(find_strays);
HWY_EXPORT(sift_by_sway);

void survey_sways(const Step& step, Restlessness limits, Slots own, double* sway, Survey& survey) {
  HWY_DYNAMIC_DISPATCH(survey_sways)(step, limits, own, sway, survey);
}

void find_strays(const Step& step, Slots own, const double* sway, double spare,
                 std::vector<Slot>& strays) {
  HWY_DYNAMIC_DISPATCH(find_strays)(step, own, sway, spare, strays);
}

void sift_by_sway(const Balls& balls, const PairList& list, const double* sway, double depth,
                  std::vector<Pair>& pairs) {
  HWY_DYNAMIC_DISPATCH(sift_by_sway)(balls, list, sway, depth, pairs);
}

}  // namespace ballpit::solver
#endif
