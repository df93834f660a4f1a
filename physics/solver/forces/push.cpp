// A ball's own steady `push`.
#include "physics/solver/forces/force_law.hpp"

namespace ballpit::solver {
namespace {

class SteadyPush : public WorkingForce {
  void add_forces(const Step& step, double /*squeeze*/, Forces& forces) override {
    const Balls& balls = step.state.balls;
    forget_pushes();
    for (Slot slot = 0; slot < balls.push.size(); ++slot) {
      if (balls.push[slot] != Vec2{}) push(balls, slot, balls.push[slot], Cause::push, forces);
    }
  }
};

}  // namespace

std::unique_ptr<ForceLaw> push_law() { return std::make_unique<SteadyPush>(); }

}  // namespace ballpit::solver
