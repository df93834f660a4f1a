#include "physics/solver/solid/core.hpp"

#include <algorithm>

#include "ballpit/schema/kinds.hpp"

namespace ballpit::solver {

bool is_weld(const Link& link, const State& state) {
  if (link.spring || !link.other || !link.over.empty()) return false;
  const Balls& balls = state.balls;
  const Core core(balls.r[balls.slot_of(link.ball)], balls.r[balls.slot_of(*link.other)],
                  softness_of(state.scene.settings));
  // A rope that just lets them touch does not keep them apart, as a rod does.
  return link.length.value_or(0) < core.reach + (link.slack ? -1e-6 : 1e-6);
}

bool have_cores(const State& state, Slot a, Slot b) {
  const Balls& balls = state.balls;
  if (state.scene.settings.rule == Rule::classic || balls.inv_mass[a] + balls.inv_mass[b] == 0)
    return false;
  if (state.links_of.empty()) return true;
  const auto links = state.links_of.find(balls.tag(a).id);
  const Id other = balls.tag(b).id;
  return links == state.links_of.end() || std::ranges::none_of(links->second, [&](Id id) {
           const Link& link = *find_by_id(state.scene.links, id);
           return (link.ball == other || link.other == other) && is_weld(link, state);
         });
}

Compression compression_of(const State& state, Slot a, Slot b, double depth) {
  const Balls& balls = state.balls;
  const Settings& settings = state.scene.settings;
  Compression sum;
  if (settings.spring != solid)
    sum = {rule::spring_force(settings.spring, depth), rule::spring_energy(settings.spring, depth)};
  const Core core(balls.r[a], balls.r[b], softness_of(settings));
  depth -= balls.r[a] + balls.r[b] - core.reach;
  if (depth <= 0 || depth >= core.give || balls.is_placed(a) || balls.is_placed(b) ||
      !have_cores(state, a, b))
    return sum;
  const double mass = 1 / (balls.inv_mass[a] + balls.inv_mass[b]);
  const double squeeze = rule::squeeze(core.give, depth);
  return {sum.force + rule::solid_force(mass, core.give, squeeze),
          sum.energy + rule::solid_energy(mass, depth, squeeze)};
}

}  // namespace ballpit::solver
