// Carries friction's memory from one step to the next.
//
// State::grips is keyed by id, which is too slow to look up at each step. So the strains are copied
// into arrays that run beside the neighbour lists, and stay there for as long as the lists last.
// They go back when the lists are to be made anew, or when somebody asks for the state.
//
// The force pass can run twice in a step. It therefore writes to a second set of arrays, and those
// take over only at commit(). A pair on the border of two threads is in the lists of both, which
// work out the same bits.
#pragma once

#include <array>

#include "physics/solver/contacts/contact_law.hpp"
#include "physics/solver/search/neighbours.hpp"

namespace ballpit::solver {

/// An entry for each pair of a PairList, and for its padding.
struct StrainList {
  Column<double> stretch;
  Column<double> twist;  ///< empty with no rolling resistance
};

/// What runs beside a Neighbours::Share: first its inner list, then its border.
struct alignas(cache_line) ShareStrains {
  std::array<StrainList, 2> before;
  std::array<StrainList, 2> after;
};

class GripKeeper {
 public:
  /// To be called before each force pass. It then reads and writes share(), or if there are no
  /// lists it reads State::grips and writes plain_after().
  void prepare(State& state, const Neighbours& neighbours, const ContactLaw& law, const Team& team);
  [[nodiscard]] ShareStrains& share(std::size_t member) { return shares_[member]; }
  [[nodiscard]] Grips& plain_after() { return plain_after_; }
  /// Makes the last force pass count.
  void commit(Grips& grips);
  /// Brings Grips::squares up to date, and returns by how much it has grown.
  double end_frame(Grips& grips, const Neighbours& neighbours, const Team& team);

  /// Brings the records up to date.
  void save(Grips& grips, const Neighbours& neighbours);
  /// The same, before the lists or the records are changed.
  void unload(Grips& grips, const Neighbours& neighbours) {
    save(grips, neighbours);
    loaded_ = false;
  }
  [[nodiscard]] bool has_unsaved() const { return unsaved_; }

 private:
  enum class Keeping : std::uint8_t { nothing, records, stretches, stretches_and_twists };

  void load(State& state, const Neighbours& neighbours, const Team& team);
  template <class Visit>
  void for_strains(const Neighbours& neighbours, std::size_t member, Visit visit) const;

  Keeping keeping_ = Keeping::nothing;
  std::vector<ShareStrains> shares_;
  Column<Id> ids_;  // by slot as the lists have them, which edits may since have changed
  Grips plain_after_;
  bool loaded_ = false;
  bool unsaved_ = false;   // the arrays are newer than the records
  bool unsummed_ = false;  // either is newer than Grips::squares
};

}  // namespace ballpit::solver
