// The force of the pointer, and the work that it does.
#pragma once

#include <vector>

#include "physics/solver/search/neighbours.hpp"
#include "physics/solver/storage/forces.hpp"

namespace ballpit::solver {

class HandForces {
 public:
  /// `squeeze` is the worst of any solid contact.
  void apply(const State& state, const Neighbours& neighbours, double squeeze, Forces& forces);
  /// The work done since apply(), once the balls have moved.
  [[nodiscard]] double work(const Balls& balls) const;

 private:
  struct Push {
    Slot slot;
    Vec2 force;
    Vec2 from;
  };
  std::vector<Push> pushes_;
};

}  // namespace ballpit::solver
