// Brings the lists up to date after a few balls have come, gone or been moved, without a rebuild.
// Such a ball lies in a slot that the grid has for another place, and is called a stray.
#include "physics/solver/search/neighbours.hpp"

namespace ballpit::solver {
namespace {

constexpr Slot balls_to_a_stray = 16;  // with more strays, a rebuild is quicker

}  // namespace

void Neighbours::mend(const Balls& balls, std::span<const Slot> refilled, const Team& team) {
  stray_slots_.insert(stray_slots_.end(), refilled.begin(), refilled.end());
  valid_ = valid_ && !plain_ && grid_may_lag_ && !shear_ && team.size() == shares_.size() &&
           stray_slots_.size() <= balls.size() / balls_to_a_stray;
  if (!valid_) return;
  count_ = balls.size();
  grid_.anchor(balls, refilled);
  stray_entries_.resize(count_, 0);
  const auto first_new = static_cast<std::uint32_t>(stray_slots_.size() - refilled.size() + 1);
  for (std::uint32_t entry = first_new; const Slot slot : refilled) {
    stray_entries_[slot] = entry;
    strays_.enter({balls.pos[slot], balls.r[slot] + leeway_of(slot)}, balls.filter(slot), entry++);
  }
  is_mended_ = true;

  // The members' runs of slots have shifted a little, so some inner pairs are no longer that.
  const auto stays = [&](Slot slot) { return slot < count_ && stray_entries_[slot] < first_new; };
  team.run([&](std::size_t member, Slots own) {
    Share& share = shares_[member];
    share.unsorted.size = 0;
    share.unsorted.append_those(
        share.border, [&](Slot a, Slot b) { return share.own.holds(a) && stays(a) && stays(b); });
    share.border.size = 0;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < share.inner.size; ++i) {
      const Pair pair = share.inner.pairs[kept] = share.inner.pairs[i];
      share.inner.reach[kept] = share.inner.reach[i];
      if (!stays(first_of(pair)) || !stays(second_of(pair))) continue;
      if (own.holds(first_of(pair)) && own.holds(second_of(pair))) {
        ++kept;
      } else {
        share.unsorted.append(pair, share.inner.reach[i]);
      }
    }
    share.inner.size = kept;
  });
  PairList& found = shares_[0].unsorted;
  for (const Slot slot : refilled) {
    const Circle reach{balls.pos[slot], balls.r[slot] + leeway_of(slot) + skin_};
    for_anchors_near(reach, balls.filter(slot), [&](Slot other) {
      const Circle its{grid_.anchor_of(other), balls.r[other] + leeway_of(other)};
      if ((stays(other) || other < slot) && overlaps(reach, its) && balls.meet(slot, other))
        found.append(pair_of(other, slot), balls.r[slot] + balls.r[other]);
    });
    if (pairs_listed_ + found.size > limits::pairs / 2) return forget();
  }
  pairs_listed_ += found.size;
  deal_out(team);
}

}  // namespace ballpit::solver
