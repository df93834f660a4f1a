// Coulomb's law, between every two charged balls.
#include "physics/solver/far/inverse_square.hpp"

namespace ballpit::solver {
namespace {

class Charge : public InverseSquareLaw {
  [[nodiscard]] double attraction(const State& state) const override {
    return state.balls.charge.empty() ? 0 : -state.scene.settings.coulomb;
  }
  [[nodiscard]] double source_of(const Balls& balls, Slot slot) const override {
    return balls.charge[slot];
  }
  [[nodiscard]] const char* cure_for_too_many() const override {
    return "charge fewer balls, or set coulomb to 0 so that only fields act on them";
  }
};

}  // namespace

std::unique_ptr<ForceLaw> charge_law() { return std::make_unique<Charge>(); }

}  // namespace ballpit::solver
