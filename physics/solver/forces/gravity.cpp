#include "physics/solver/forces/force_law.hpp"

namespace ballpit::solver {
namespace {

class Gravity : public ForceLaw {
  void add_to_medium(const Settings& settings, double /*dt*/, Medium& medium) override {
    medium.gravity += settings.gravity;
  }

  void add_energy(const State& state, Some some, int sign, Energy& energy) const override {
    const Settings& world = state.scene.settings;
    if (world.gravity == 0) return;
    energy.potential.add_each(some.balls.begin, some.balls.end, [&](Slot slot) {
      return rule::potential_energy(sign * state.balls.tag(slot).mass, world.gravity,
                                    world.height - state.balls.pos[slot].y);
    });
  }
};

}  // namespace

std::unique_ptr<ForceLaw> gravity_law() { return std::make_unique<Gravity>(); }

}  // namespace ballpit::solver
