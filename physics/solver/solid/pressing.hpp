// The slow touches of solid balls made fast: plain::Press over the neighbour lists, in SIMD.
#pragma once

#include "physics/solver/contacts/contacts.hpp"

namespace ballpit::solver {

/// One member of the team's part in it.
class alignas(cache_line) Presser {
 public:
  struct Job {
    const State& state;
    const Neighbours::Share& share;
    ShareStrains& strains;
    Slots own;
    const ContactLaw& law;
    Forces& forces;
  };
  /// A pair that touches, and is not slow by its own load.
  struct Doubt {
    Pair pair;
    std::size_t side;   ///< which list of the share it is in
    std::size_t place;  ///< and where, if there is friction
  };

  Pressure pressure;
  std::vector<Doubt> doubts;
  bool mostly_touching = false;  ///< if not, it pays to sift the pairs first

  /// `has_welds` is whether any link is_weld().
  void press_the_slow(const Job& job, bool has_welds);
  /// Comes once every member has done that, and the loads are known.
  void settle_doubts(const Job& job);
};

}  // namespace ballpit::solver
