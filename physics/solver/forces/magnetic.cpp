// A magnetic field. Its force is square to a ball's mean velocity over the step, and so does no
// work.
#include "physics/solver/forces/in_field.hpp"

namespace ballpit::solver {
namespace {

class MagneticField : public ForceLaw {
  void add_reactions(const Step& step, Forces& forces) override {
    const Balls& balls = step.state.balls;
    const double half_step = step.rule.dt / 2;
    turns_.clear();
    for (const ForceField& field : step.state.scene.fields) {
      if (field.magnetic == 0 || balls.charge.empty()) continue;
      turns_.resize(balls.size());
      for_balls_in(field, step, [&](Slot slot, double share) {
        const double turning = field.magnetic * balls.charge[slot] * balls.inv_mass[slot];
        forces.need_pace(field_steps_a_radian * std::abs(turning));
        turns_[slot].half_angle += turning * share * half_step;
      });
    }
    for (Slot slot = 0; slot < turns_.size(); ++slot) {
      Turn& turn = turns_[slot];
      const double angle = turn.half_angle;
      if (angle == 0) continue;
      forces.need_pace(field_steps_a_radian * std::abs(angle) / half_step);
      // With the tangent of half the angle, the velocity turns by just the whole of it.
      const double tangent = angle * (1 + angle * angle * (1.0 / 3 + angle * angle * (2.0 / 15)));
      const Vec2 unturned = velocity_after(step, slot, half_step);
      const Vec2 mean = (unturned + perpendicular(unturned) * tangent) / (1 + tangent * tangent);
      turn.force = perpendicular(mean) * (balls.tag(slot).mass * tangent / half_step);
      turn.from = balls.pos[slot];
      forces.add(slot, turn.force, Cause::field);
    }
  }

  /// A ball that a wall, a rod or a hit took off its free path has been given work after all, which
  /// is taken out of its speed again.
  void book(State& state, double /*dt*/) override {
    constexpr double rounding = 1e-12;
    constexpr double most = 0.5;  // of its energy; past that the hit has all but stopped it
    Balls& balls = state.balls;
    for (Slot slot = 0; slot < turns_.size(); ++slot) {
      const Turn& turn = turns_[slot];
      const double work = dot(turn.force, balls.pos[slot] - turn.from);
      const double kinetic = balls.tag(slot).mass * dot(balls.vel[slot], balls.vel[slot]) / 2;
      if (kinetic == 0 || std::abs(work) <= rounding * kinetic) continue;
      balls.vel[slot] = balls.vel[slot] * std::sqrt(1 - std::clamp(work / kinetic, -most, most));
      ++state.revisions.kicks;
    }
  }

  struct Turn {
    double half_angle = 0;
    Vec2 force;
    Vec2 from;
  };
  std::vector<Turn> turns_;  // by slot
};

}  // namespace

std::unique_ptr<ForceLaw> magnetic_law() { return std::make_unique<MagneticField>(); }

}  // namespace ballpit::solver
