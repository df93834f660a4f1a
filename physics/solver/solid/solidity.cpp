#include "physics/solver/solid/solidity.hpp"

#include <algorithm>
#include <tuple>

#include "ballpit/error.hpp"
#include "physics/plain_solid.hpp"

namespace ballpit::solver {
namespace {

constexpr double stiffest_step = 1.9;       // Forces::stiffness(); a row of balls blows up at 2
constexpr double rolling_stiffness = 1.25;  // how much rolling resistance can add to it
constexpr double hastiest_step = 0.2;    // the share of its give left that a contact may use in one
constexpr double spare_pace = 1.04;      // so that the next contact does not raise it again
constexpr int steps_to_watch = 16;       // before easing off
constexpr double highest_pace = 1e9;     // for the few steps of a very hard blow
constexpr double crushing_squeeze = 32;  // rule::squeeze(), under a moving wall
constexpr double good_share = 1.0 / 16;  // of a squeezed ball's load
constexpr double pace_after_sinking = 1.5;  // times that of a step in which two balls sank too deep
// Long steps with many hits cost more time and memory than short ones with few.
constexpr double most_hit_share = 1.0 / 8;  // of the balls, in one step
constexpr double few_balls_hit = 1000;      // which is never too many
constexpr double most_pace_for_hits = 32;   // hits at one moment cannot be parted

double pace_for_hits(const Step& step, const HeadStarts& starts) {
  const auto hit = std::ranges::count_if(starts.all(), [](auto& start) { return start.hits > 0; });
  const double room = std::max(few_balls_hit, most_hit_share * step.state.balls.size());
  return std::min(static_cast<double>(hit) / room / step.rule.dt, most_pace_for_hits);
}

/// The ball that is pressed hardest for its mass.
Slot most_burdened(const Step& step) {
  const Balls& balls = step.state.balls;
  const auto order = [&](Slot slot) {
    return std::pair(step.forces.stiffness(slot), balls.rank[slot]);
  };
  Slot worst = 0;
  for (Slot slot = 1; slot < balls.size(); ++slot) {
    if (order(slot) > order(worst)) worst = slot;
  }
  if (step.forces.stiffness(worst) == 0)
    throw Error("balls are meeting too fast to be kept apart; slow them down");
  return worst;
}

Slot lighter_of(const Balls& balls, Slot a, Slot b) {
  const auto order = [&](Slot slot) { return std::pair(balls.inv_mass[slot], balls.rank[slot]); };
  return order(a) > order(b) ? a : b;
}

/// Whether a moving wall touches some ball that bears a good share of this one's load.
bool is_squeezed_by_a_wall(const Step& step, Slot squeezed) {
  const Balls& balls = step.state.balls;
  const auto force_on = [&](Slot slot) { return step.forces.load(slot) * balls.tag(slot).mass; };
  NearWalls near;
  for (Slot slot = 0; slot < balls.size(); ++slot) {
    if (force_on(slot) < good_share * force_on(squeezed)) continue;
    step.around.walls.find(balls.circle(slot), balls.filter(slot), rule::give_share * balls.r[slot],
                           step.around.time, 0, near);
    if (std::ranges::any_of(near, [](const Wall* wall) { return wall->top_speed() > 0; }))
      return true;
  }
  return false;
}

}  // namespace

void Solidity::settle(const State& state, const Extremes& extremes) {
  search.extremes = extremes;
  pressure_ = {};
  planner.forget();  // the rule may have become classic, which makes no plan
  has_welds_ = std::ranges::any_of(state.scene.links,
                                   [&](const Link& link) { return is_weld(link, state); });
}

void Solidity::begin_frame() {
  least_hit_ = most_needed_ = crushed_at_ = 0;
  steps_ = steps_watched_ = 0;
}

std::optional<Setback> Solidity::press(const Step& step, GripKeeper& grips,
                                       std::span<ContactScratch> scratches, Forces& forces) {
  pressure_ = {};
  deep_.clear();
  if (step.neighbours.is_plain()) {
    plain::for_each_overlap(step.state.balls,
                            [&](Slot a, Slot b) { deep_.push_back(pair_of(a, b)); });
    press_in_order(step, grips.plain_after(), forces);
    deep_.clear();
  } else if (!step.law.is_solid) {
    for (const ContactScratch& scratch : scratches)
      deep_.insert(deep_.end(), scratch.deep.begin(), scratch.deep.end());
    press_in_order(step, grips.plain_after(), forces);
  } else {
    const auto job = [&](std::size_t member) {
      return ContactJob{
          step.state,       step.neighbours.share(member), grips.share(member), step.law, forces,
          scratches[member]};
    };
    step.team.run([&](std::size_t member, Slots) { press_the_slow(job(member), has_welds_); });
    if (std::ranges::any_of(scratches, [](const auto& each) { return !each.doubts.empty(); }))
      step.team.run([&](std::size_t member, Slots) { settle_doubts(job(member)); });
    for (const ContactScratch& scratch : scratches) pressure_.include(scratch.pressure);
  }
  return require(step, pressure_.haste / hastiest_step);
}

/// Cores add to the soft forces, which are on another grid, so they have to go in order of id.
void Solidity::press_in_order(const Step& step, Grips& grips, Forces& forces) {
  const Balls& balls = step.state.balls;
  std::vector<Pair> touching;
  for (const Pair pair : deep_) {
    const Slot a = first_of(pair);
    const Slot b = second_of(pair);
    const double reach = Core(balls.r[a], balls.r[b], step.law.core.softness).reach;
    if (overlaps({balls.midpoint[a], reach}, {balls.midpoint[b], 0}))
      touching.push_back(balls.rank[a] < balls.rank[b] ? pair_of(a, b) : pair_of(b, a));
  }
  if (touching.empty() && !step.law.is_solid) return forces.burdens.clear();
  std::ranges::sort(touching, {}, [&](Pair pair) {
    return std::pair(balls.rank[first_of(pair)], balls.rank[second_of(pair)]);
  });
  forces.burdens.resize(balls.size(), {});
  plain::Press{step.state, step.law, {0, balls.size()}, forces, pressure_}.all(touching, grips);
}

std::optional<Setback> Solidity::require(const Step& step, double pace,
                                         std::optional<Slot> culprit) {
  // What a step that is far too long asks for says little.
  pace = std::min(pace, 2 / step.rule.dt);
  most_needed_ = std::max(most_needed_, pace);
  if (pace > highest_pace || (pace > limits::substeps && steps_ > 2 * limits::substeps))
    return Setback{.crushed = culprit ? *culprit : most_burdened(step)};
  if (pace * step.rule.dt <= 1) return std::nullopt;
  return Setback{spare_pace * pace};
}

std::optional<Setback> Solidity::plan_hits(const Step& step) {
  const double stiffness =
      search.survey(step, pressure_) * (step.law.rolls ? rolling_stiffness : 1);
  if (const auto setback = require(step, std::sqrt(stiffness / stiffest_step) / step.rule.dt))
    return setback;
  if (pressure_.squeeze <= crushing_squeeze) crushed_at_ = 0;
  if (pressure_.squeeze > std::max(crushing_squeeze, 2 * crushed_at_) &&
      step.around.walls.top_speed() > 0) {
    if (const Slot worst = most_burdened(step); is_squeezed_by_a_wall(step, worst)) {
      crushed_at_ = pressure_.squeeze;
      return Setback{.crushed = worst};
    }
  }

  const auto failure = planner.plan(step, search, deep_);
  if (!failure) {
    pace_for_hits_ = pace_for_hits(step, planner.head_starts);
    most_needed_ = std::max(most_needed_, pace_for_hits_);
    return std::nullopt;
  }
  if (failure->speed == 0)
    return require(step, pace_after_sinking / step.rule.dt,
                   lighter_of(step.state.balls, failure->a, failure->b));
  // Balls that are jammed would hit each other for ever. Their springs take over.
  least_hit_ = 2 * std::max(least_hit_, failure->speed);
  return Setback{};
}

std::optional<double> Solidity::next_pace(double pace, double dt, int steps_left) {
  ++steps_;
  if (pace_for_hits_ > std::max(pace, 1 / dt)) return spare_pace * pace_for_hits_;
  if (steps_left > 0 && (++steps_watched_ < steps_to_watch || steps_left < steps_to_watch))
    return std::nullopt;
  steps_watched_ = 0;
  const double enough = spare_pace * std::exchange(most_needed_, 0);
  if (spare_pace * enough >= pace) return std::nullopt;
  return pace > steps_to_watch ? std::max(enough, pace / 2) : enough;
}

}  // namespace ballpit::solver
