// Newton's law, between every two balls.
#include "physics/solver/far/inverse_square.hpp"

namespace ballpit::solver {
namespace {

class Gravitation : public InverseSquareLaw {
  [[nodiscard]] double attraction(const State& state) const override {
    return state.scene.settings.gravitation;
  }
  [[nodiscard]] double source_of(const Balls& balls, Slot slot) const override {
    return balls.tag(slot).mass;
  }
  [[nodiscard]] const char* cure_for_too_many() const override {
    return "use fewer balls, or set gravitation to 0";
  }
};

}  // namespace

std::unique_ptr<ForceLaw> gravitation_law() { return std::make_unique<Gravitation>(); }

}  // namespace ballpit::solver
