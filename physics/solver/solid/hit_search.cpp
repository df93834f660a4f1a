#include "physics/solver/solid/hit_search.hpp"

#include <algorithm>
#include <cmath>

#include "physics/plain_step.hpp"
#include "physics/solver/sensing/crossings.hpp"

namespace ballpit::solver {
namespace {

// What it takes of each of two balls is half of what it takes of the pair, less room for rounding.
constexpr double each_balls_share = 0.49;
// The squeeze is that of the midpoints, and the pace keeps the start this close to it.
constexpr double give_share_at_start = 0.8;
constexpr double spare_sway = 1.5;  // times a ball's own, so that the next hit need not raise it
constexpr Slot balls_to_a_restless_one = 8;  // with more of those, sifting the lists is quicker
// Bounds on the sway that the grid is searched for:
constexpr double least_usual_sway = 1.0 / 8;  // in typical radii
constexpr double most_usual_sway = 1.0 / 2;
constexpr double most_mean_sways = 5;  // if that is more

Restlessness restlessness_for(const ContactLaw& law, const Extremes& extremes,
                              const Pressure& pressure) {
  if (!law.is_solid) return {.sway = each_balls_share * law.core.deep};
  const double give = rule::give_share * extremes.smallest_r;
  const double give_left = give_share_at_start * give / std::max(pressure.squeeze, 1.0);
  return {.give = each_balls_share * give,
          .travel = each_balls_share *
                    std::min(CoreLaw::first_share * give, CoreLaw::later_share * give_left)};
}

}  // namespace

double HitSearch::survey(const Step& step, const Pressure& pressure) {
  for (const Survey& survey : surveys_) {
    for (const Slot slot : survey.to_fly) flown_surge_[slot] = 0;
  }
  sway_.resize(step.state.balls.size());
  flown_surge_.resize(sway_.size(), 0);
  surveys_.resize(step.team.size());
  Restlessness limits = restlessness_for(step.law, extremes, pressure);
  safe_speed_ = step.law.is_solid ? 2 * limits.travel / step.rule.dt : 0;
  if (!step.around.walls.any_lively())
    limits.sway_by_a_wall = std::min(limits.sway, extremes.typical_r / 2);
  step.team.run([&](std::size_t member, Slots own) {
    Survey& survey = surveys_[member];
    survey_sways(step, limits, own, sway_.data(), survey);
    survey.flown.clear();
    std::erase_if(survey.to_fly,
                  [&](Slot slot) { return step.linkages.find(slot).linkage != nullptr; });
    for (const Slot slot : survey.to_fly) {
      try_flight(step, slot, survey);
      if (step.law.is_solid || sway_[slot] > limits.sway) survey.restless.push_back(slot);
    }
  });
  Survey& first = surveys_[0];
  for (const Linkage& linkage : step.linkages.all()) {
    for (std::uint32_t body = 0; body < linkage.members.size(); ++body) {
      const Slot slot = linkage.members[body].thrust.slot;
      first.path.clear();
      linkage.append_path(body, first.path);
      note_path(step, slot, first);
      first.to_fly.push_back(slot);
      if (step.law.is_solid || sway_[slot] > limits.sway) first.restless.push_back(slot);
    }
  }
  first.many_lively = first.many_lively ||
                      first.restless.size() > step.state.balls.size() / balls_to_a_restless_one;
  return std::ranges::max_element(surveys_, {}, &Survey::most_stiffness)->most_stiffness;
}

void HitSearch::try_flight(const Step& step, Slot slot, Survey& survey) {
  const Balls& balls = step.state.balls;
  if (balls.inv_mass[slot] == 0) return;
  Flight flight = flight_of(balls, step.thrust_of(slot), step.forces.has_spin);
  survey.path.clear();
  survey.bouncer.fly_rest(flight, 0, step.rule.dt, step.around, survey.path);
  if (flight.touched) survey.flown.push_back({slot, flight});
  note_path(step, slot, survey);
}

/// Takes a ball's sway and surge from the survey's `path`.
void HitSearch::note_path(const Step& step, Slot slot, Survey& survey) {
  const Balls& balls = step.state.balls;
  const double dt = step.rule.dt;
  const Vec2 vel = balls.vel[slot];
  sway_[slot] = farthest_from(balls.midpoint[slot], survey.path, dt);
  survey.most_sway = std::max(survey.most_sway, sway_[slot]);
  double surge = 0;
  for (const Leg& leg : survey.path) {
    const double off = taxicab(leg.pos - (balls.pos[slot] + vel * leg.start));
    surge = std::max(surge, taxicab(leg.vel - vel) + taxicab(leg.accel) * dt + off / dt);
  }
  flown_surge_[slot] = std::nextafter(static_cast<float>(surge), HUGE_VALF);
}

bool HitSearch::may_meet(const Step& step, Slot a, Slot b) const {
  const Balls& balls = step.state.balls;
  const CoreLaw& law = step.law.core;
  const auto surge_of = [&](Slot slot) -> double {
    if (flown_surge_[slot] > 0) return flown_surge_[slot];
    return sway_[slot] * (1 + 1e-9) / law.dt - taxicab(balls.vel[slot]) / 2;
  };
  const double surge = surge_of(a) + surge_of(b);
  const Vec2 relative = balls.vel[b] - balls.vel[a];
  const Core core(balls.r[a], balls.r[b], law.softness);
  const double slow = law.slow_limit(core.give, step.forces.load(a) + step.forces.load(b));
  // Most pairs of a flowing heap are let go here, at no cost in roots.
  if (taxicab(relative) + surge < std::min(0.99 * slow, safe_speed_)) return false;
  const Vec2 between = balls.pos[b] - balls.pos[a];
  const Approach approach(between, relative, surge, law.dt, core);
  return approach.nearest < core.reach &&
         (approach.fastest > slow ||
          approach.nearest < CoreLaw::closest_allowed(core, length(between)));
}

/// Leaves as restless only the balls whose pairs the lists may lack.
void HitSearch::sift_lists(const Step& step, std::size_t member, Slots own) {
  const Balls& balls = step.state.balls;
  Survey& survey = surveys_[member];
  for (std::size_t side = 0; side < 2; ++side) {
    sift_by_sway(balls, step.neighbours.share(member).list(side), sway_.data(),
                 step.law.core.softness * extremes.smallest_r - margin, survey.pairs);
  }
  std::erase_if(survey.pairs, [&](Pair pair) {
    return !own.holds(first_of(pair)) || !may_meet(step, first_of(pair), second_of(pair));
  });
  survey.restless.clear();
  find_strays(step, own, sway_.data(), step.law.core.softness * extremes.smallest_r / 2 - margin,
              survey.restless);
}

std::span<const Pair> HitSearch::find_pairs(const Step& step, std::span<const Pair> deep) {
  const Balls& balls = step.state.balls;
  pairs_.clear();
  if (step.neighbours.is_plain()) {
    plain::for_each_pair(balls, [&](Slot a, Slot b) { pairs_.push_back(pair_of(a, b)); });
    return pairs_;
  }

  const double most_sway = std::ranges::max_element(surveys_, {}, &Survey::most_sway)->most_sway;
  double all_sway = 0;
  for (const Survey& survey : surveys_) all_sway += survey.all_sway;
  const double mean_sway = all_sway / std::max(balls.size(), Slot{1});
  const double r = extremes.typical_r;
  usual_sway_ = std::clamp(spare_sway * most_sway, least_usual_sway * r,
                           std::max(most_usual_sway * r, most_mean_sways * mean_sway));
  wanderers_.clear();
  for (Slot slot = 0; most_sway > usual_sway_ && slot < balls.size(); ++slot) {
    if (sway_[slot] > usual_sway_)
      wanderers_.enter(range_of(balls, slot), balls.filter(slot), slot);
  }
  if (are_many_deep(deep.size(), balls.size()) ||
      std::ranges::any_of(surveys_, &Survey::many_lively)) {
    step.team.run([&](std::size_t member, Slots own) { sift_lists(step, member, own); });
  } else {
    std::ranges::copy_if(deep, std::back_inserter(pairs_), [&](Pair pair) {
      return may_meet(step, first_of(pair), second_of(pair));
    });
  }
  for (Survey& survey : surveys_) {
    pairs_.insert(pairs_.end(), survey.pairs.begin(), survey.pairs.end());
    survey.pairs.clear();
    for (const Slot slot : survey.restless) {
      const Sweep sweep{slot, range_of(balls, slot)};
      for (const Pair pair : pairs_near(step, {&sweep, 1})) {
        if (may_meet(step, slot, second_of(pair))) pairs_.push_back(pair);
      }
    }
  }
  return pairs_;
}

[[gnu::flatten]] std::span<const Pair> HitSearch::pairs_near(const Step& step,
                                                             std::span<const Sweep> sweeps) {
  const Balls& balls = step.state.balls;
  const bool plainly = step.neighbours.is_plain();
  const Circle first = sweeps.front().circle;
  const Circle last = sweeps.back().circle;
  const Circle both{(first.centre + last.centre) / 2,
                    length(last.centre - first.centre) / 2 + larger(first.r, last.r) + margin};
  const Filter seeker = balls.filter(sweeps.front().slot).with(balls.filter(sweeps.back().slot));
  near_.clear();
  const auto offer = [&](Slot other) {
    const Circle range{balls.midpoint[other], balls.r[other] + sway_[other] + margin};
    for (const auto& [slot, circle] : sweeps) {
      if ((plainly || overlaps(circle, range)) && other != slot && balls.meet(slot, other))
        near_.push_back(pair_of(slot, other));
    }
  };
  // With no branch at first, as which balls are near cannot be predicted.
  std::array<Slot, 64> kept;
  std::size_t count = 0;
  const auto offer_kept = [&] {
    for (const Slot other : std::span(kept).first(std::exchange(count, 0))) {
      if (plainly || sway_[other] <= usual_sway_) offer(other);
    }
  };
  step.neighbours.for_slots_near({both.centre, both.r + usual_sway_}, seeker, [&](Slot other) {
    kept[count] = other;
    count += static_cast<std::size_t>(plainly | overlaps(both, range_of(balls, other)));
    if (count == kept.size()) offer_kept();
  });
  offer_kept();
  if (!plainly)
    wanderers_.for_each_in(
        both, seeker, [](Slot) { return false; }, offer);
  return near_;
}

void HitSearch::reroute(const Balls& balls, const Sweep& sweep) {
  const auto& [slot, swept] = sweep;
  const double sway = length(swept.centre - balls.midpoint[slot]) + swept.r - balls.r[slot];
  if (sway <= sway_[slot]) return;
  sway_[slot] = sway;
  if (sway <= usual_sway_) return;
  sway_[slot] *= spare_sway;  // or a ball that rattles would be entered at every hit
  wanderers_.enter(range_of(balls, slot), balls.filter(slot), slot);
}

}  // namespace ballpit::solver
