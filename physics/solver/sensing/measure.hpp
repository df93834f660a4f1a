// Adds up the measures. Nothing here runs unless somebody asks.
#pragma once

#include "physics/solver/solver.hpp"

namespace ballpit::solver {

/// The world's energy as exact sums, so that an edit can take out one ball's terms and put in new
/// ones, and end on the bits that measuring everything again would give. `sign` is 1 or -1.
struct Energy {
  ExactSum kinetic;
  ExactSum potential;
  ExactSum elastic;
  double gripped = 0;  ///< the rest of the elastic energy; Grips keeps its exact sum
  std::int64_t contacts = 0;

  void add_balls(const State& state, Slots slots, int sign);
  void add_contact(const State& state, Slot a, Slot b, int sign);
  void add_link(const State& state, const Link& link, int sign);
  void read_grips(const State& state);
  void add(const Energy& other);
  [[nodiscard]] double total() const {
    return kinetic.value() + potential.value() + (elastic.value() + gripped);
  }
};

Energy energy_of(Solver& solver);
Measures measure(Solver& solver);
std::vector<Contact> list_contacts(Solver& solver);

}  // namespace ballpit::solver
