#include "physics/solver/forces/force_law.hpp"

namespace ballpit::solver {
namespace {

constexpr double steps_to_slow = 10;  // in the time that takes the speed down by a factor of e

class AirDrag : public ForceLaw {
  void add_to_medium(const Settings& settings, double dt, Medium& medium) override {
    medium.drag = settings.drag;
    // The series converges at once, as the steps are short. libm's last bits would vary by system.
    for (int term = 12; term > 1; --term) medium.gain = 1 - medium.drag * dt / term * medium.gain;
  }

  void add_demands(const State& state, Some /*some*/, Demands& demands) const override {
    demands.steps = std::max(demands.steps, steps_to_slow * state.scene.settings.drag);
  }
};

}  // namespace

std::unique_ptr<ForceLaw> drag_law() { return std::make_unique<AirDrag>(); }

}  // namespace ballpit::solver
