// A field's `slowing`: the friction of a table that is seen from above. It stops a ball, and then
// holds it against any weaker force.
#include "physics/solver/forces/in_field.hpp"

namespace ballpit::solver {
namespace {

class TableSlowing : public ForceLaw {
  void add_reactions(const Step& step, Forces& forces) override {
    const Balls& balls = step.state.balls;
    const double dt = step.rule.dt;
    for (const ForceField& field : step.state.scene.fields) {
      if (field.slowing == 0) continue;
      for_balls_in(field, step, [&](Slot slot, double share) {
        const double mass = balls.tag(slot).mass;
        const double most = field.slowing * share;
        if (share < 1) forces.need_pace(pace_at_edge(step, slot, field.slowing));
        Vec2 slowing = velocity_after(step, slot, dt) / dt;  // that would stop it
        if (length(slowing) > most) {
          const Vec2 mean = velocity_after(step, slot, dt / 2);
          const Vec2 heading = dot(mean, slowing) > 0 ? mean : slowing;
          slowing = heading * (most / length(heading));
        }
        forces.add(slot, slowing * -mass, Cause::friction);
        forces.lossy(slot) -= slowing * mass;
        if (!forces.has_spin) return;
        // The rim is slowed as fast as the centre.
        const double rim =
            balls.r[slot] * (balls.spin[slot] / dt + step.thrust_of(slot).spin_accel);
        forces.spin_force[slot] -= mass / 2 * std::clamp(rim, -most, most);
      });
    }
  }

  [[nodiscard]] bool is_lossy(const Scene& scene) const override {
    return std::ranges::any_of(scene.fields, [](const ForceField& it) { return it.slowing > 0; });
  }
};

}  // namespace

std::unique_ptr<ForceLaw> slowing_law() { return std::make_unique<TableSlowing>(); }

}  // namespace ballpit::solver
