#include "physics/solver/contacts/grip_keeper.hpp"

#include <utility>

namespace ballpit::solver {

void GripKeeper::prepare(State& state, const Neighbours& neighbours, const ContactLaw& law,
                         const Team& team) {
  const Keeping wanted = !law.rubs               ? Keeping::nothing
                         : neighbours.is_plain() ? Keeping::records
                         : law.rolls             ? Keeping::stretches_and_twists
                                                 : Keeping::stretches;
  if (wanted != keeping_) unload(state.grips, neighbours);
  keeping_ = wanted;
  if (keeping_ == Keeping::nothing) {
    shares_.resize(team.size());
  } else if (keeping_ == Keeping::records) {
    state.grips.index();
    plain_after_.clear();
  } else if (!loaded_) {
    load(state, neighbours, team);
  }
}

void GripKeeper::load(State& state, const Neighbours& neighbours, const Team& team) {
  state.grips.index();
  shares_.resize(team.size());
  ids_.resize(state.balls.size());
  team.run([&](std::size_t, Slots own) {
    for (Slot slot = own.begin; slot < own.end; ++slot) ids_[slot] = state.balls.tag(slot).id;
  });
  const bool twists = keeping_ == Keeping::stretches_and_twists;
  team.run([&](std::size_t member, Slots) {
    ShareStrains& share = shares_[member];
    for (std::size_t side = 0; side < 2; ++side) {
      const PairList& list = neighbours.share(member).list(side);
      StrainList& strains = share.before[side];
      for (StrainList* each : {&strains, &share.after[side]}) {
        each->stretch.assign(list.size + max_lanes, 0);
        each->twist.assign(twists ? list.size + max_lanes : 0, 0);
      }
      for (std::size_t i = 0; i < list.size; ++i) {
        const Pair pair = list.pairs[i];
        const Strain strain = state.grips.find(ids_[first_of(pair)], ids_[second_of(pair)]);
        strains.stretch[i] = strain.stretch;
        if (twists) strains.twist[i] = strain.twist;
      }
    }
  });
  loaded_ = true;
}

void GripKeeper::commit(Grips& grips) {
  if (keeping_ == Keeping::nothing) {
    if (grips.empty()) return;
    grips.clear();
  } else if (keeping_ == Keeping::records) {
    grips.swap_records(plain_after_);
  } else {
    for (ShareStrains& share : shares_) share.before.swap(share.after);
    unsaved_ = true;
  }
  unsummed_ = true;
}

/// Calls `visit(Pair, Strain)` for one member's part of the pairs.
template <class Visit>
void GripKeeper::for_strains(const Neighbours& neighbours, std::size_t member, Visit visit) const {
  const Neighbours::Share& share = neighbours.share(member);
  for (std::size_t side = 0; side < 2; ++side) {
    const PairList& list = share.list(side);
    const StrainList& strains = shares_[member].before[side];
    const bool twists = !strains.twist.empty();
    // Sifted in batches with no branch, as which pairs grip cannot be predicted.
    std::array<std::size_t, 256> gripping;
    for (std::size_t i = 0; i < list.size;) {
      std::size_t kept = 0;
      for (const std::size_t end = std::min(i + gripping.size(), list.size); i < end; ++i) {
        gripping[kept] = i;
        kept += std::abs(strains.stretch[i]) + (twists ? std::abs(strains.twist[i]) : 0) > 0;
      }
      for (const std::size_t at : std::span(gripping).first(kept)) {
        if (side == 0 || share.own.holds(first_of(list.pairs[at])))
          visit(list.pairs[at], Strain{strains.stretch[at], twists ? strains.twist[at] : 0});
      }
    }
  }
}

void GripKeeper::save(Grips& grips, const Neighbours& neighbours) {
  if (!unsaved_) return;
  grips.clear();
  for (std::size_t member = 0; member < shares_.size(); ++member) {
    for_strains(neighbours, member, [&](Pair pair, Strain strain) {
      grips.add(ids_[first_of(pair)], ids_[second_of(pair)], strain);
    });
  }
  unsaved_ = false;
}

double GripKeeper::end_frame(Grips& grips, const Neighbours& neighbours, const Team& team) {
  if (!std::exchange(unsummed_, false)) return 0;
  const double before = grips.squares.value();
  if (unsaved_) {
    std::vector<ExactSum> sums(team.size());
    team.run([&](std::size_t member, Slots) {
      ExactSum sum;
      for_strains(neighbours, member, [&](Pair, Strain strain) { sum.add(strain.squared()); });
      sums[member] = sum;
    });
    grips.squares = {};
    for (const ExactSum& sum : sums) grips.squares.add(sum);
  } else {
    grips.sum_squares();
  }
  return grips.squares.value() - before;
}

}  // namespace ballpit::solver
