// Adds up the measures. Nothing here runs unless somebody asks.
#pragma once

#include "physics/solver/solver.hpp"

namespace ballpit::solver {

/// The energy of some things as exact sums, which no order of adding can change. `sign` is 1 or -1.
struct EnergySum : Energy {
  std::int64_t contacts = 0;

  void add_things(const Solver& solver, Some some, int sign);
  void add_mutual(const Solver& solver, int sign);
  void add_contact(const State& state, Slot a, Slot b, int sign);
  /// `gripped` is the rest of the elastic energy, whose exact sum the Grips keep.
  [[nodiscard]] double total(double gripped) const {
    return kinetic.value() + potential.value() + (elastic.value() + gripped);
  }
};

double gripped_energy(const State& state);
double energy_of(Solver& solver);
Measures measure(Solver& solver);
std::vector<Contact> list_contacts(Solver& solver);

}  // namespace ballpit::solver
