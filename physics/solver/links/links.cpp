// A rod pulls with whatever force makes it the right length at the next midpoints. That is the
// SHAKE method, which like the leapfrog step under it does not drift in energy. Rods that share a
// ball are solved in turn, back and forth, until they agree.
#include "physics/solver/links/links.hpp"

#include <algorithm>
#include <cmath>

#include "physics/model/surfaces.hpp"
#include "physics/rule.hpp"

namespace ballpit::solver {
namespace {

constexpr int most_sweeps = 200;
constexpr double closing_speed = 2;  // px/frame, for a rod that is not yet its length

/// A link during one step.
struct Tie {
  Slot first;
  std::optional<Slot> second;
  Vec2 direction;  ///< toward the second end
  double distance;
  double wanted;

  Tie(const Link& link, const Balls& balls)
      : first(balls.slot_of(link.ball)), wanted(link.length.value_or(0)) {
    if (link.other) second = balls.slot_of(*link.other);
    const Vec2 span =
        (second ? balls.midpoint[*second] : link.anchor.value_or(Vec2{})) - balls.midpoint[first];
    distance = length(span);
    direction = distance > 0 ? span / distance : Vec2{1, 0};
  }

  void pull(double tension, double lossy_part, Forces& forces) const {
    forces.total(first) += direction * tension;
    forces.lossy(first) += direction * lossy_part;
    if (!second) return;
    forces.total(*second) -= direction * tension;
    forces.lossy(*second) -= direction * lossy_part;
  }
};

Vec2 next_velocity(Slot slot, const Balls& balls, const StepRule& step, const Forces& forces) {
  if (balls.inv_mass[slot] == 0) return {};
  const Vec2 accel =
      rule::acceleration(forces.total(slot), balls.inv_mass[slot], step.medium.gravity);
  return balls.vel[slot] +
         rule::with_drag(accel, balls.vel[slot], step.medium.drag, step.medium.gain * step.dt);
}

/// Returns how far out the rod would have been.
double correct(const Tie& rod, const Balls& balls, const StepRule& step, Forces& forces) {
  const double inv_mass =
      balls.inv_mass[rod.first] + (rod.second ? balls.inv_mass[*rod.second] : 0);
  if (inv_mass == 0) return 0;
  const Vec2 relative = (rod.second ? next_velocity(*rod.second, balls, step, forces) : Vec2{}) -
                        next_velocity(rod.first, balls, step, forces);
  const double sideways = dot(relative, perpendicular(rod.direction)) * step.dt;
  const double squared = rod.wanted * rod.wanted;
  const double excess = rod.distance + dot(relative, rod.direction) * step.dt -
                        std::sqrt(std::max(squared - sideways * sideways, squared / 4));
  const double tension = excess / (inv_mass * step.medium.gain * step.dt * step.dt);
  rod.pull(tension, tension, forces);  // a rod does no work, except when it is jerked
  return std::abs(excess);
}

}  // namespace

void pull_links(const State& state, const StepRule& step, Forces& forces) {
  const Balls& balls = state.balls;
  std::vector<Tie> rods;
  for (const Link& link : state.scene.links) {
    Tie tie(link, balls);
    if (link.spring) {
      const Vec2 relative = (tie.second ? balls.vel[*tie.second] : Vec2{}) - balls.vel[tie.first];
      const double damper = link.damping * dot(relative, tie.direction);
      tie.pull(rule::spring_force(*link.spring, tie.distance - tie.wanted) + damper, damper,
               forces);
    } else {
      const double most = closing_speed * step.dt;
      tie.wanted = std::clamp(tie.wanted, tie.distance - most, tie.distance + most);
      rods.push_back(tie);
    }
  }
  for (int sweep = 0; sweep < most_sweeps; ++sweep) {
    double worst = 0;
    for (const Tie& rod : rods) worst = std::max(worst, correct(rod, balls, step, forces));
    if (worst < 1e-8) break;
    std::ranges::reverse(rods);
  }
}

Vec2 span_of(const Link& link, const Balls& balls) {
  const Vec2 end =
      link.other ? balls.pos[balls.slot_of(*link.other)] : link.anchor.value_or(Vec2{});
  return end - balls.pos[balls.slot_of(link.ball)];
}

double elastic_energy(const Link& link, const Balls& balls) {
  const double stretch = length(span_of(link, balls)) - link.length.value_or(0);
  return rule::spring_energy(link.spring.value_or(0), stretch);
}

}  // namespace ballpit::solver
