// Step 1 of the rule: overlapping balls push each other apart.
//
// Each force is rounded to a fixed fine grid before it is added. Sums on that grid are exact, so
// they do not depend on the order of the pairs, and so not on threads, vector width or the lists'
// age.
#pragma once

#include "physics/solver/pace.hpp"
#include "physics/solver/search/neighbours.hpp"
#include "physics/solver/storage/forces.hpp"

namespace ballpit::solver {

struct ContactLaw {
  ContactLaw() = default;
  ContactLaw(const State& state, const Extremes& extremes, double damping_ratio, double dt);

  double spring = 0;
  double damper = 0;  ///< times the root of the reduced mass gives force per px/frame
  double friction = 0;
  double grip = 0;              ///< how quickly friction may stop a slip without overshooting
  double strongest = 0;         ///< a cap on one force, which keeps the sums exact
  double rounder = 0;           ///< adding and subtracting this rounds a force to the grid
  double common_inv_mass = -1;  ///< negative unless every ball has the same
};

/// What one member of the team remembers between steps.
struct alignas(cache_line) ContactScratch {
  bool mostly_touching = false;  ///< if not, it pays to sift the pairs before working out forces
  Crowding crowding;
};

/// The instruction set that the vector kernels run on.
const char* kernel_target();

/// Sets the forces on the balls in `own`, and `scratch.crowding`.
void push_apart(const Balls& balls, const Neighbours::Share& share, Slots own,
                const ContactLaw& law, Forces& forces, ContactScratch& scratch);

}  // namespace ballpit::solver
