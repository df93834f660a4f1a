#include "physics/solver/far/inverse_square.hpp"

#include "ballpit/support/text.hpp"

namespace ballpit::solver {
namespace {

// Of the orbit that a ball would have where it is. It keeps an ellipse's energy within 1e-4.
constexpr double orbit_steps_a_radian = 96;
constexpr std::size_t pairs_as_costly_as_a_ball = 16;

Team team_for(const Team& team, std::size_t sources) {
  return team.for_work_of(sources, sources * sources / pairs_as_costly_as_a_ball);
}

}  // namespace

void InverseSquareLaw::gather(const Balls& balls, const Column<Vec2>& places) const {
  slots_.clear();
  for (Slot slot = 0; slot < balls.size(); ++slot) {
    if (!balls.is_vacant(slot) && source_of(balls, slot) != 0) slots_.push_back(slot);
  }
  std::ranges::sort(slots_, {}, [&](Slot slot) { return balls.rank[slot]; });
  sums_.resize(slots_.size());
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const Slot slot = slots_[i];
    sums_.x[i] = places[slot].x, sums_.y[i] = places[slot].y;
    sums_.squared_r[i] = balls.r[slot] * balls.r[slot];
    sums_.source[i] = source_of(balls, slot);
  }
}

void InverseSquareLaw::add_forces(const Step& step, double /*squeeze*/, Forces& forces) {
  const double strength = attraction(step.state);
  if (strength == 0) return;
  const Balls& balls = step.state.balls;
  gather(balls, balls.midpoint);
  team_for(step.team, slots_.size()).run([&](std::size_t, Slots some) { sum_pulls(sums_, some); });
  double squared_rate = 0;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const double own = strength * sums_.source[i];
    forces.add(slots_[i], Vec2{sums_.pull_x[i], sums_.pull_y[i]} * own, Cause::field);
    squared_rate = larger(squared_rate, std::abs(own) * balls.inv_mass[slots_[i]] * sums_.tide[i]);
  }
  const double finer =
      larger(1.0, 1.0 * step.state.scene.settings.contact_steps / Settings{}.contact_steps);
  forces.need_pace(finer * orbit_steps_a_radian * std::sqrt(squared_rate));
}

void InverseSquareLaw::add_mutual_energy(const State& state, const Team& team, int sign,
                                         Energy& energy) const {
  const double strength = attraction(state);
  if (strength == 0) return;
  gather(state.balls, state.balls.pos);
  team_for(team, slots_.size()).run([&](std::size_t, Slots some) { sum_potentials(sums_, some); });
  for (std::size_t i = 0; i < slots_.size(); ++i)  // each pair comes twice
    energy.potential.add(-sign * strength * sums_.source[i] * sums_.potential[i] / 2);
}

void InverseSquareLaw::add_demands(const State& state, Some /*some*/, Demands& /*demands*/) const {
  const Balls& balls = state.balls;
  if (balls.count() <= limits::far_reaching || attraction(state) == 0) return;
  std::size_t sources = 0;
  for (Slot slot = 0; slot < balls.size(); ++slot)
    sources += !balls.is_vacant(slot) && source_of(balls, slot) != 0 ? 1 : 0;
  if (sources <= limits::far_reaching) return;
  throw Error(with_commas(static_cast<double>(sources)) +
              " balls would pull on each other, and the limit is " +
              with_commas(limits::far_reaching) + "; " + cure_for_too_many());
}

}  // namespace ballpit::solver
