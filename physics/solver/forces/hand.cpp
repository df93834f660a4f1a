// The pointer, which drags one ball or pushes those around it.
#include "physics/solver/forces/force_law.hpp"

namespace ballpit::solver {
namespace {

// A well-damped spring that is stable at one step a frame. The ball ends up moving as the pointer
// does, so letting go throws it.
constexpr double hand_spring = 0.25;  // 1/frame²
constexpr double hand_damper = 0.8;   // 1/frame
constexpr double firm_squeeze = 8;    // where it has let up by half, so as to crush nothing

class HandForce : public ForceLaw {
  void add_forces(const Step& step, double squeeze, Forces& forces) override {
    const Hand& hand = step.state.scene.hand;
    const Balls& balls = step.state.balls;
    const Vec2 pointer{hand.x, hand.y};
    pushes_.clear();
    const auto push = [&](Slot slot, Vec2 accel) {
      pushes_.push_back({slot, accel * balls.tag(slot).mass, balls.pos[slot]});
      forces.total(slot) += pushes_.back().force;
    };
    if (hand.ball) {
      const Slot slot = balls.slot_of(*hand.ball);
      const double strain =
          forces.load(slot) > 0 ? squeeze * squeeze / (firm_squeeze * firm_squeeze) : 0;
      push(slot, (pointer - balls.midpoint[slot]) * (hand_spring / (1 + strain * strain)) -
                     balls.vel[slot] * hand_damper - Vec2{0, step.rule.medium.gravity});
    } else if (hand.push != 0 && hand.r > 0) {
      step.neighbours.for_slots_near({pointer, hand.r}, unfiltered, [&](Slot slot) {
        const Vec2 away = balls.midpoint[slot] - pointer;
        const double distance = length(away);
        if (distance > 0 && distance < hand.r)
          push(slot, away * (hand.push * (1 - distance / hand.r) / distance));
      });
    }
  }

  void book(State& state, double /*dt*/) override {
    if (pushes_.empty()) return;
    ExactSum work;
    for (const Push& push : pushes_)
      work.add(dot(push.force, state.balls.pos[push.slot] - push.from));
    state.scene.progress.work += work.value();
  }

  struct Push {
    Slot slot;
    Vec2 force;
    Vec2 from;
  };
  std::vector<Push> pushes_;
};

}  // namespace

std::unique_ptr<ForceLaw> hand_law() { return std::make_unique<HandForce>(); }

}  // namespace ballpit::solver
