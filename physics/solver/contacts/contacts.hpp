// Step 1 of the rule made fast: plain::push_apart() over the neighbour lists, in SIMD.
#pragma once

#include "physics/solver/contacts/contact_law.hpp"
#include "physics/solver/contacts/grip_keeper.hpp"
#include "physics/solver/pace.hpp"
#include "physics/solver/search/neighbours.hpp"
#include "physics/solver/storage/forces.hpp"

namespace ballpit::solver {

/// What one member of the team remembers between steps.
struct alignas(cache_line) ContactScratch {
  bool mostly_touching = false;  ///< if not, it pays to sift the pairs before working out forces
  Crowding crowding;
  std::vector<Pair> deep;  ///< the soft pairs that overlap by more than CoreLaw::deep
};

/// The instruction set that the vector kernels run on.
const char* kernel_target();

/// Adds to the forces on the balls in `own`. With friction, sets the strains that come after the
/// step.
void push_apart(const Balls& balls, const Neighbours::Share& share, ShareStrains& strains,
                Slots own, const ContactLaw& law, Forces& forces, ContactScratch& scratch);
Crowding crowding_of(const Balls& balls, const Forces& forces, Slots own);

}  // namespace ballpit::solver
