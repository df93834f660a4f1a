// A field's acceleration and electric field, which may swing.
#include "physics/solver/forces/in_field.hpp"

namespace ballpit::solver {
namespace {

class UniformField : public WorkingForce {
  void add_forces(const Step& step, double /*squeeze*/, Forces& forces) override {
    const Balls& balls = step.state.balls;
    const double time =
        static_cast<double>(step.state.scene.progress.frame) + step.around.time + step.rule.dt / 2;
    forget_pushes();
    for (const ForceField& field : step.state.scene.fields) {
      const Vec2 accel{field.ax, field.ay};
      const Vec2 electric{field.ex, field.ey};
      if (accel == Vec2{} && electric == Vec2{}) continue;
      const double swing = field.period > 0 ? direction_at(time / field.period).x : 1;
      const Region region(field, step.state.scene.settings);
      for_balls_in(field, step, [&](Slot slot, double share) {
        const Vec2 force =
            (accel * balls.tag(slot).mass + electric * balls.charge_of(slot)) * swing;
        push(balls, slot, force * share, Cause::field, forces);
        const Vec2 bent_path = velocity_after(step, slot, step.rule.dt / 2) * step.rule.dt;
        if (share < 1 || region.share_of_path(balls.pos[slot], bent_path) < 1)
          forces.need_pace(pace_at_edge(step, slot, length(force) * balls.inv_mass[slot]));
      });
    }
  }

  void add_demands(const State& state, Some /*some*/, Demands& demands) const override {
    for (const ForceField& field : state.scene.fields) {
      if (field.period == 0) continue;
      demands.steps =
          std::max(demands.steps, field_steps_a_radian * 2 * std::numbers::pi / field.period);
    }
  }
};

}  // namespace

std::unique_ptr<ForceLaw> uniform_field_law() { return std::make_unique<UniformField>(); }

}  // namespace ballpit::solver
