// Adds up the measures. Nothing here runs unless somebody asks.
#pragma once

#include "physics/solver/solver.hpp"

namespace ballpit::solver {

Measures measure(Solver& solver);
std::vector<Contact> list_contacts(Solver& solver);
std::uint64_t hash_of(const State& state);

}  // namespace ballpit::solver
