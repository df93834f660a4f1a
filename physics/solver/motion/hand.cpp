#include "physics/solver/motion/hand.hpp"

#include "physics/support/exact_sum.hpp"

namespace ballpit::solver {

void HandForces::apply(const State& state, const Neighbours& neighbours, double squeeze,
                       Forces& forces) {
  const Hand& hand = state.scene.hand;
  const Balls& balls = state.balls;
  const Vec2 pointer{hand.x, hand.y};
  pushes_.clear();
  const auto push = [&](Slot slot, Vec2 accel) {
    pushes_.push_back({slot, accel * balls.tag(slot).mass, balls.pos[slot]});
    forces.total(slot) += pushes_.back().force;
  };

  if (hand.ball) {
    // A well-damped spring that is stable at one step a frame. The ball ends up moving as the
    // pointer does, so letting go throws it.
    const Slot slot = balls.slot_of(*hand.ball);
    // It lets up before it would crush what is in the way.
    constexpr double firm_squeeze = 8;  // where it has half its strength
    const double strain =
        forces.load(slot) > 0 ? squeeze * squeeze / (firm_squeeze * firm_squeeze) : 0;
    push(slot, (pointer - balls.midpoint[slot]) * (0.25 / (1 + strain * strain)) -
                   balls.vel[slot] * 0.8 - Vec2{0, state.scene.settings.gravity});
  } else if (hand.push != 0 && hand.r > 0) {
    neighbours.for_slots_near({pointer, hand.r}, unfiltered, [&](Slot slot) {
      const Vec2 away = balls.midpoint[slot] - pointer;
      const double distance = length(away);
      if (distance > 0 && distance < hand.r)
        push(slot, away * (hand.push * (1 - distance / hand.r) / distance));
    });
  }
}

double HandForces::work(const Balls& balls) const {
  if (pushes_.empty()) return 0;
  ExactSum work;
  for (const Push& push : pushes_) work.add(dot(push.force, balls.pos[push.slot] - push.from));
  return work.value();
}

}  // namespace ballpit::solver
