// Step 1 of the rule made fast: plain::push_apart() over the neighbour lists, in SIMD.
#pragma once

#include <utility>
#include <vector>

#include "physics/solver/contacts/contact_law.hpp"
#include "physics/solver/contacts/grip_keeper.hpp"
#include "physics/solver/pace.hpp"
#include "physics/solver/search/neighbours.hpp"
#include "physics/solver/storage/forces.hpp"

namespace ballpit::solver {

/// Where in a share a pair is listed.
struct ListPlace {
  std::size_t side;
  std::size_t at;
};

/// What one member of the team finds in a step, and remembers for the next.
struct alignas(cache_line) ContactScratch {
  bool mostly_touching = false;  ///< if not, it pays to sift the pairs before working out forces
  // Of soft balls:
  Crowding crowding;
  std::vector<Pair> deep;  ///< the pairs deeper than CoreLaw::deep, or see are_many_deep()
  // Of solid balls:
  Pressure pressure;
  /// The pairs that touch, and are not slow by their own load.
  std::vector<std::pair<Pair, ListPlace>> doubts;
};

/// One member's part in a force pass. It adds to the forces on the share's own balls and, with
/// friction, sets the strains that come after the step.
struct ContactJob {
  const State& state;
  const Neighbours::Share& share;
  ShareStrains& strains;
  const ContactLaw& law;
  Forces& forces;
  ContactScratch& scratch;
};

/// The instruction set that the vector kernels run on.
const char* kernel_target();

void push_apart(const ContactJob& job);
Crowding crowding_of(const Balls& balls, const Forces& forces, Slots own);

}  // namespace ballpit::solver
