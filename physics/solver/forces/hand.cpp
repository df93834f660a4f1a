// The pointer, which drags one ball or pushes those around it.
#include "physics/solver/forces/force_law.hpp"

namespace ballpit::solver {
namespace {

// A well-damped spring that is stable at one step a frame. The ball ends up moving as the pointer
// does, so letting go throws it.
constexpr double hand_spring = 0.25;  // 1/frame²
constexpr double hand_damper = 0.8;   // 1/frame
constexpr double firm_squeeze = 8;    // where it has let up by half, so as to crush nothing

class HandForce : public WorkingForce {
  void add_forces(const Step& step, double squeeze, Forces& forces) override {
    const Hand& hand = step.state.scene.hand;
    const Balls& balls = step.state.balls;
    const Vec2 pointer{hand.x, hand.y};
    forget_pushes();
    const auto drive = [&](Slot slot, Vec2 accel) {
      push(balls, slot, accel * balls.tag(slot).mass, Cause::push, forces);
    };
    if (hand.ball) {
      const Slot slot = balls.slot_of(*hand.ball);
      const double strain =
          forces.load(slot) > 0 ? squeeze * squeeze / (firm_squeeze * firm_squeeze) : 0;
      drive(slot, (pointer - balls.midpoint[slot]) * (hand_spring / (1 + strain * strain)) -
                      balls.vel[slot] * hand_damper - Vec2{0, step.rule.medium.gravity});
    } else if (hand.push != 0 && hand.r > 0) {
      step.neighbours.for_slots_near({pointer, hand.r}, unfiltered, [&](Slot slot) {
        const Vec2 away = balls.midpoint[slot] - pointer;
        const double distance = length(away);
        if (distance > 0 && distance < hand.r)
          drive(slot, away * (hand.push * (1 - distance / hand.r) / distance));
      });
    }
  }
};

}  // namespace

std::unique_ptr<ForceLaw> hand_law() { return std::make_unique<HandForce>(); }

}  // namespace ballpit::solver
