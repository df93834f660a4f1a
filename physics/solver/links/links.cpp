#include "physics/solver/links/links.hpp"

#include "physics/rule.hpp"

namespace ballpit::solver {

void pull_springs(const State& state, Forces& forces) {
  const Balls& balls = state.balls;
  for (const Link& link : state.scene.links) {
    if (!link.spring) continue;
    const Slot first = balls.slot_of(link.ball);
    const Slot second = link.other ? balls.slot_of(*link.other) : first;
    const Vec2 span = (link.other ? balls.midpoint[second] : link.anchor.value_or(Vec2{})) -
                      balls.midpoint[first];
    const double distance = length(span);
    const double stretch = distance - link.length.value_or(0);
    if (link.slack && stretch <= 0) continue;

    const Vec2 direction = distance > 0 ? span / distance : Vec2{1, 0};
    const Vec2 relative = (link.other ? balls.vel[second] : Vec2{}) - balls.vel[first];
    const double by_spring = rule::spring_force(*link.spring, stretch);
    double by_damper = link.damping * dot(relative, direction);
    if (link.slack) by_damper = larger(by_damper, -by_spring);
    forces.total(first) += direction * (by_spring + by_damper);
    forces.lossy(first) += direction * by_damper;
    if (!link.other) continue;
    forces.total(second) -= direction * (by_spring + by_damper);
    forces.lossy(second) -= direction * by_damper;
  }
}

Vec2 span_of(const Link& link, const Balls& balls) {
  const Vec2 end =
      link.other ? balls.pos[balls.slot_of(*link.other)] : link.anchor.value_or(Vec2{});
  return end - balls.pos[balls.slot_of(link.ball)];
}

double elastic_energy(const Link& link, const Balls& balls) {
  const double stretch = length(span_of(link, balls)) - link.length.value_or(0);
  if (link.slack && stretch <= 0) return 0;
  return rule::spring_energy(link.spring.value_or(0), stretch);
}

}  // namespace ballpit::solver
