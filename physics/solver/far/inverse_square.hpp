// A force between every two balls, which falls with the square of their distance.
#pragma once

#include "physics/solver/far/pair_sums.hpp"
#include "physics/solver/forces/force_law.hpp"

namespace ballpit::solver {

class InverseSquareLaw : public ForceLaw {
 public:
  void add_forces(const Step& step, double squeeze, Forces& forces) override;
  void add_mutual_energy(const State& state, const Team& team, int sign,
                         Energy& energy) const override;
  void add_demands(const State& state, Some some, Demands& demands) const override;

 private:
  /// The force between two unit sources 1 px apart; below 0 if they repel.
  [[nodiscard]] virtual double attraction(const State& state) const = 0;
  [[nodiscard]] virtual double source_of(const Balls& balls, Slot slot) const = 0;
  [[nodiscard]] virtual const char* cure_for_too_many() const = 0;

  /// Lists the balls that are sources, in order of id.
  void gather(const Balls& balls, const Column<Vec2>& places) const;

  mutable std::vector<Slot> slots_;
  mutable PairSums sums_;
};

}  // namespace ballpit::solver
