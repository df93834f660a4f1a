// A magnetic field. Its force is square to a ball's mean velocity over the step, and so does no
// work.
#include "physics/solver/forces/in_field.hpp"

namespace ballpit::solver {
namespace {

class MagneticField : public ForceLaw {
  void add_reactions(const Step& step, Forces& forces) override {
    const Balls& balls = step.state.balls;
    const double half_step = step.rule.dt / 2;
    for (const ForceField& field : step.state.scene.fields) {
      if (field.magnetic == 0 || balls.charge.empty()) continue;
      for_balls_in(field, step, [&](Slot slot, double share) {
        const double turning = field.magnetic * balls.charge[slot] * balls.inv_mass[slot];
        forces.need_pace(field_steps_a_radian * std::abs(turning));
        // With the tangent of half the angle, the velocity turns by just the whole of it.
        const double angle = turning * share * half_step;
        const double tangent = angle * (1 + angle * angle * (1.0 / 3 + angle * angle * (2.0 / 15)));
        const Vec2 unturned = velocity_after(step, slot, half_step);
        const Vec2 mean = (unturned + perpendicular(unturned) * tangent) / (1 + tangent * tangent);
        forces.add(slot, perpendicular(mean) * (balls.tag(slot).mass * tangent / half_step),
                   Cause::field);
      });
    }
  }
};

}  // namespace

std::unique_ptr<ForceLaw> magnetic_law() { return std::make_unique<MagneticField>(); }

}  // namespace ballpit::solver
