// A field's fluid: Archimedes' upthrust, and drag that goes with the square of the speed.
#include "physics/solver/forces/in_field.hpp"

namespace ballpit::solver {
namespace {

constexpr double steps_a_radius = 4;  // for a ball that is crossing the surface

class Fluid : public WorkingForce {
  /// Calls `visit(field, slot, share, area)` for each ball with a share of its volume in a fluid.
  static void for_wet_balls(const Step& step, Forces& forces, auto visit) {
    const Balls& balls = step.state.balls;
    for (const ForceField& field : step.state.scene.fields) {
      if (field.fluid == 0) continue;
      const Region region(field, step.state.scene.settings);
      for_balls_under(field, balls, [&](Slot slot) {
        const double r = balls.r[slot];
        const Vec2 vel = balls.vel[slot];
        const double share = region.share_of_sphere({balls.midpoint[slot], r});
        if (region.share_of_sphere({balls.pos[slot], r}) !=
            region.share_of_sphere({balls.pos[slot] + vel * step.rule.dt, r}))
          forces.need_pace(steps_a_radius * length(vel) / r);
        if (share > 0) visit(field, slot, share, std::numbers::pi * r * r);
      });
    }
  }

  void add_forces(const Step& step, double /*squeeze*/, Forces& forces) override {
    const Balls& balls = step.state.balls;
    forget_pushes();
    for_wet_balls(step, forces, [&](const ForceField& field, Slot slot, double share, double area) {
      const double stiffness = field.fluid * step.rule.medium.gravity * area;  // when half under
      push(balls, slot, {0, -stiffness * (4.0 / 3) * balls.r[slot] * share}, Cause::upthrust,
           forces);
      if (share < 1)
        forces.need_pace(field_steps_a_radian *
                         std::sqrt(std::abs(stiffness) * balls.inv_mass[slot]));
    });
  }

  void add_reactions(const Step& step, Forces& forces) override {
    const Balls& balls = step.state.balls;
    const double dt = step.rule.dt;
    flow_work_.clear();
    for_wet_balls(step, forces, [&](const ForceField& field, Slot slot, double share, double area) {
      const double per_squared_speed = field.fluid * field.drag_coefficient * area * share / 2;
      const double per_px = per_squared_speed * balls.inv_mass[slot];
      // Solved for the mean velocity that it leaves, which makes a terminal speed exact.
      const Vec2 flow{field.vx, field.vy};
      const Vec2 undragged = velocity_after(step, slot, dt / 2) - flow;
      const Vec2 mean = undragged * (2 / (1 + std::sqrt(1 + 2 * per_px * length(undragged) * dt)));
      const Vec2 force = mean * (-per_squared_speed * length(mean));
      forces.add(slot, force, Cause::drag);
      forces.lossy(slot) += force;
      flow_work_.add(dot(force, flow) * dt);
      forces.need_pace(field_steps_a_radian * per_px * length(mean));
    });
  }

  [[nodiscard]] bool is_lossy(const Scene& scene) const override {
    return std::ranges::any_of(scene.fields, [](const ForceField& it) { return it.fluid > 0; });
  }

  // Only the motion through the fluid is dissipated. The rest is the flow's work.
  void book(State& state, double dt) override {
    WorkingForce::book(state, dt);
    const double by_flow = flow_work_.take_value();
    if (by_flow == 0) return;
    state.scene.progress.work += by_flow;
    state.scene.progress.dissipated += by_flow;
  }

  ExactSum flow_work_;
};

}  // namespace

std::unique_ptr<ForceLaw> fluid_law() { return std::make_unique<Fluid>(); }

}  // namespace ballpit::solver
