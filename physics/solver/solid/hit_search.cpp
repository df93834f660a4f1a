#include "physics/solver/solid/hit_search.hpp"

#include <algorithm>

#include "physics/plain_step.hpp"

namespace ballpit::solver {
namespace {

/// What it takes of each of two balls is half of what it takes of the pair.
Liveliness liveliness_for(const ContactLaw& law, const Extremes& extremes,
                          const Pressure& pressure) {
  if (!law.is_solid) return {.sway = 0.49 * law.core.deep};
  const double give = rule::give_share * extremes.smallest_r;
  // The squeeze is that of the midpoints, and the pace keeps the start close to it.
  const double give_left = 0.8 * give / std::max(pressure.squeeze, 1.0);
  return {.give = 0.49 * give,
          .travel = 0.49 * std::min(CoreLaw::first_share * give, CoreLaw::later_share * give_left)};
}

}  // namespace

double HitSearch::survey(const Step& step, const Extremes& extremes, const Pressure& pressure) {
  sway_.resize(step.state.balls.size());
  surveys_.resize(step.team.size());
  flyers_.resize(step.team.size());
  smallest_r_ = extremes.smallest_r;
  typical_r_ = extremes.typical_r;
  const Liveliness limits = liveliness_for(step.law, extremes, pressure);
  step.team.run([&](std::size_t member, Slots own) {
    Survey& survey = surveys_[member];
    survey_sways(step, limits, own, sway_.data(), survey);
    try_flights(step, survey, flyers_[member]);
    for (const Slot slot : survey.by_lively_walls) {
      if (step.law.is_solid || sway_[slot] > limits.sway) survey.lively.push_back(slot);
    }
  });
  return std::ranges::max_element(surveys_, {}, &Survey::most_stiffness)->most_stiffness;
}

void HitSearch::try_flights(const Step& step, Survey& survey, Flyer& flyer) {
  const Balls& balls = step.state.balls;
  const double dt = step.rule.dt;
  for (const Slot slot : survey.by_lively_walls) {
    if (balls.inv_mass[slot] == 0) continue;
    const Vec2 vel = balls.vel[slot];
    Flight flight = flight_of(balls, plain::add_gravity(balls, step.forces, slot, vel, step.rule),
                              step.forces.has_spin);
    flyer.look_around(flight, dt, step.around);
    flyer.fly(flight, dt, step.around);
    // The midpoint may have been turned aside as well.
    const double aside = taxicab(balls.midpoint[slot] - (balls.pos[slot] + vel * (dt / 2)));
    for (const Leg& leg : flyer.legs()) {
      const double surge = taxicab(leg.vel - vel) + taxicab(leg.accel) * (dt - leg.start);
      const double off = taxicab(leg.pos - (balls.pos[slot] + vel * leg.start));
      sway_[slot] = std::max(sway_[slot], (taxicab(vel) / 2 + surge) * dt + off + aside);
    }
    sway_[slot] =
        std::max(sway_[slot], (taxicab(vel) / 2 + taxicab(flight.accel) * dt) * dt + aside);
    survey.most_sway = std::max(survey.most_sway, sway_[slot]);
  }
}

bool HitSearch::may_meet(const Step& step, Slot a, Slot b) const {
  const Balls& balls = step.state.balls;
  const CoreLaw& law = step.law.core;
  const Core core(balls.r[a], balls.r[b], law.softness);
  const Vec2 between = balls.pos[b] - balls.pos[a];
  const Vec2 relative = balls.vel[a] - balls.vel[b];
  const double distance = length(between);
  const double closing = dot(relative, between) / distance;
  // How far their surges can take them from steady motion, and so turn the line between them.
  const double aside = (sway_[a] + sway_[b]) * (1 + 1e-9) -
                       (taxicab(balls.vel[a]) + taxicab(balls.vel[b])) * (law.dt / 2);
  const double nearest = distance - larger(closing, 0) * law.dt - aside - margin;
  if (nearest >= core.reach) return false;
  const double fastest = closing + aside / law.dt + 3 * taxicab(relative) * aside / core.reach;
  return nearest < CoreLaw::closest_allowed(core, distance) ||
         fastest > 0.99 * law.slow_limit(core.give, step.forces.load(a) + step.forces.load(b));
}

/// Leaves as lively only the balls whose pairs the lists may lack.
void HitSearch::sift_lists(const Step& step, std::size_t member, Slots own) {
  const Balls& balls = step.state.balls;
  Survey& survey = surveys_[member];
  for (std::size_t side = 0; side < 2; ++side) {
    sift_by_sway(balls, step.neighbours.share(member).list(side), sway_.data(),
                 step.law.core.softness * smallest_r_ - margin, survey.pairs);
  }
  std::erase_if(survey.pairs, [&](Pair pair) {
    return !own.holds(first_of(pair)) || !may_meet(step, first_of(pair), second_of(pair));
  });
  survey.lively.clear();
  const double to_core = step.law.core.softness * smallest_r_ / 2;
  for (Slot slot = own.begin; slot < own.end; ++slot) {
    if (sway_[slot] > to_core &&
        !step.neighbours.cover(balls, slot, sway_[slot] - to_core + margin))
      survey.lively.push_back(slot);
  }
}

std::span<const Pair> HitSearch::find_pairs(const Step& step) {
  const Balls& balls = step.state.balls;
  pairs_.clear();
  if (step.neighbours.does_without()) {
    for (Slot a = 0; a < balls.size(); ++a) {
      for (Slot b = a + 1; b < balls.size(); ++b) {
        if (balls.meet(a, b)) pairs_.push_back(pair_of(a, b));
      }
    }
    return pairs_;
  }

  const double most_sway = std::ranges::max_element(surveys_, {}, &Survey::most_sway)->most_sway;
  usual_sway_ =
      std::clamp(1.5 * most_sway, typical_r_ / 8, std::max(typical_r_, step.neighbours.skin()) / 2);
  wanderers_.clear();
  for (Slot slot = 0; most_sway > usual_sway_ && slot < balls.size(); ++slot) {
    if (sway_[slot] > usual_sway_) wanderers_.enter(range_of(balls, slot), slot);
  }
  if (std::ranges::any_of(surveys_, &Survey::many_lively)) {
    step.team.run([&](std::size_t member, Slots own) { sift_lists(step, member, own); });
  }
  for (Survey& survey : surveys_) {
    pairs_.insert(pairs_.end(), survey.pairs.begin(), survey.pairs.end());
    survey.pairs.clear();
    for (const Slot slot : survey.lively) {
      for_each_near(step, slot, range_of(balls, slot), [&](Slot other) {
        if (may_meet(step, slot, other)) pairs_.push_back(pair_of(slot, other));
      });
    }
  }
  return pairs_;
}

void HitSearch::reroute(const Balls& balls, Slot slot, Circle swept) {
  const double sway = length(swept.centre - balls.midpoint[slot]) + swept.r - balls.r[slot];
  if (sway <= sway_[slot]) return;
  sway_[slot] = sway;
  if (sway <= usual_sway_) return;
  sway_[slot] *= 1.5;  // or a ball that rattles would be entered at every hit
  wanderers_.enter(range_of(balls, slot), slot);
}

}  // namespace ballpit::solver
