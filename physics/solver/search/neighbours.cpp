#include "physics/solver/search/neighbours.hpp"

#include <atomic>
#include <cmath>
#include <utility>

#include "ballpit/error.hpp"
#include "ballpit/support/text.hpp"
#include "physics/solver/search/pair_search.hpp"

namespace ballpit::solver {
namespace {

// In typical radii:
constexpr double thinnest_skin = 0.03;
constexpr double thickest_skin = 4;
constexpr double farthest_flow = 8;
// As shares of the skin:
constexpr double most_drift = 0.49;  // a half, less room for rounding
constexpr double most_shear = 0.98;
constexpr double quick_drift = 1.0 / 24;  // a step
constexpr double worth_thinning = 0.6;

// These come from the benchmark.
constexpr double skin_for_drift = 6;  // times the root of the drift in a step times the radius
constexpr double crowded_pairs = 6;   // a ball
constexpr Slot fewest_to_flow = 256;
constexpr int rebuilds_after_no_flow = 8;
constexpr int steps_between_thinnings = 64;

/// Of the pairs from `first` on, keeps those whose layers meet.
void keep_meeting(const Balls& balls, std::size_t first, PairList& list) {
  std::size_t kept = first;
  for (std::size_t i = first; i < list.size; ++i) {
    const Pair pair = list.pairs[kept] = list.pairs[i];
    list.reach[kept] = list.reach[i];
    kept += balls.meet(first_of(pair), second_of(pair)) ? 1 : 0;
  }
  list.size = kept;
}

}  // namespace

void refuse_overlaps() {
  throw Error("too many balls overlap; the limit is " + with_commas(limits::pairs) +
              " pairs. Spread them out, or use fewer or smaller balls");
}

void PairList::make_room(std::size_t more) {
  const std::size_t needed = size + more + max_lanes;
  if (needed <= pairs.size()) return;
  const auto grow = [&](auto& column) {
    column.resize(size);  // so that only what is in use gets copied
    column.resize(needed + needed / 2);
  };
  grow(pairs);
  grow(reach);
}

void PairList::pad() {
  make_room(0);
  std::fill_n(&pairs[size], max_lanes, size > 0 ? pairs[size - 1] : 0);
  std::fill_n(&reach[size], max_lanes, 0);
}

// A thicker skin means longer lists and fewer rebuilds.
double Neighbours::best_skin(double travel, const Extremes& extremes) const {
  const double r = extremes.typical_r;
  // A ball that only trembles, or presses on a wall, gets less far than `travel` allows for.
  const double rate = std::min(travel, drift_rate_);
  const double skin =
      std::min({skin_for_drift * std::sqrt(rate * r), thickest_skin * r, crowded_skin_});
  // Lists that cannot last are made at every step, and need only hold the hits of that one.
  return std::max(skin > 2 * rate ? skin : std::min({spare_, travel, crowded_skin_}),
                  thinnest_skin * r);
}

bool Neighbours::flow_together(const Balls& balls, const Extremes& extremes, const Team& team) {
  // The shear has to be measured at each step, which pays only where rebuilds come quickly.
  const bool pays =
      count_ >= fewest_to_flow && drift_rate_ > quick_drift * skin_ && rebuilds_without_shear_ == 0;
  // Drift widens every look at the grid, and a fast ball's leeway is measured from a still anchor.
  if (!grid_may_lag_ || is_mended_ || !pays || drift_ > farthest_flow * extremes.typical_r ||
      fast_.count > 0)
    return false;
  const double shear = shear_gauge_.measure(balls, grid_, 2 * (extremes.largest_r + drift_), team);
  const bool holds = shear + spare_ < most_shear * skin_;
  shear_ = shear;
  flowing_ = flowing_ || holds;
  if (flowing_) {
    drift_rate_ = std::min(drift_, shear / 2) / steps_since_rebuild_;
  } else {
    rebuilds_without_shear_ = rebuilds_after_no_flow;
  }
  return holds;
}

bool Neighbours::are_stale(const Balls& balls, double drift, double travel,
                           const Extremes& extremes, const Team& team) {
  if (!valid_) return true;
  drift_ = drift;
  shear_.reset();
  drift_rate_ = drift / ++steps_since_rebuild_;
  if (drift > most_drift * skin_ && !flow_together(balls, extremes, team)) return true;
  for (Slot slot = grid_.fast_slots().begin; slot < grid_.fast_slots().end; ++slot) {
    const Circle allowed{grid_.anchor_of(slot), most_drift * skin_ + fast_.leeway};
    if (!overlaps(allowed, {balls.midpoint[slot], 0})) return true;
    drift_ = std::max(drift, most_drift * skin_);
  }
  // A pile that has settled no longer needs the skin it had while falling.
  return steps_since_rebuild_ % steps_between_thinnings == 0 &&
         best_skin(travel, extremes) < worth_thinning * skin_;
}

bool Neighbours::search(Balls& balls, const Extremes& extremes, const Team& team) {
  grid_.sort(balls, extremes, skin_, fast_, team);
  std::atomic<std::size_t> found = 0;
  team.run([&](std::size_t member, Slots own) {
    Share& share = shares_[member];
    share.inner.size = share.border.size = share.unsorted.size = 0;
    // Short batches, so that a hopeless scene is refused before it fills the memory.
    for (Slot begin = own.begin; begin < own.end && found <= limits::pairs;) {
      const std::size_t inner = share.inner.size;
      const std::size_t unsorted = share.unsorted.size;
      begin = find_pairs(grid_, skin_, {begin, own.end}, own, share);
      if (balls.has_layers()) {
        keep_meeting(balls, inner, share.inner);
        keep_meeting(balls, unsorted, share.unsorted);
      }
      found += share.inner.size + share.unsorted.size - inner - unsorted;
    }
  });
  pairs_listed_ = found;
  const double pairs_each = static_cast<double>(found) / std::max(balls.size(), Slot{1});
  const double across = 2 * extremes.typical_r;
  crowded_skin_ = std::max(
      (across + skin_) * std::sqrt(crowded_pairs / (pairs_each + 0.1)) - across, across / 4);
  return found <= limits::pairs;
}

void Neighbours::rebuild(Balls& balls, const Extremes& extremes, double travel, double dt,
                         const Team& team) {
  valid_ = false;
  count_ = balls.size();
  is_mended_ = false;
  strays_.clear(), stray_slots_.clear(), stray_entries_.clear();
  if (plain_) return;
  steps_since_rebuild_ = 0;
  drift_ = 0;
  shear_.reset();
  flowing_ = false;
  if (rebuilds_without_shear_ > 0) --rebuilds_without_shear_;
  shares_.resize(team.size());
  fast_ = find_fast_balls(balls, extremes, travel, dt);
  if (fast_.count > 0) travel = fast_.speed * dt;
  skin_ = best_skin(travel, extremes);
  if (fast_.count > 0) {
    const double steps = skin_ / 2 / std::clamp(drift_rate_, 1e-9 * travel, travel);
    fast_.leeway = best_leeway(fast_, count_, extremes, steps, dt);
  }
  while (!search(balls, extremes, team)) {
    if (skin_ <= thinnest_skin * extremes.typical_r && fast_.count == 0) {
      shares_.clear();
      refuse_overlaps();
    }
    skin_ = thinnest_skin * extremes.typical_r;
    fast_ = {};
  }
  deal_out(team);
  valid_ = true;
}

/// Gives the `unsorted` pairs to the members that own their balls.
void Neighbours::deal_out(const Team& team) {
  team.run([&](std::size_t member, Slots own) {
    Share& share = shares_[member];
    share.own = own;
    for (const Share& other : shares_)
      share.border.append_those(other.unsorted,
                                [&](Slot a, Slot b) { return own.holds(a) || own.holds(b); });
    share.inner.pad();
    share.border.pad();
  });
}

}  // namespace ballpit::solver
