#include "physics/solver/search/pair_search.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/solver/search/pair_search.cpp"
#include <hwy/foreach_target.h>

#include "physics/solver/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace ballpit::solver::HWY_NAMESPACE {

/// Tests balls against runs of others, and lists the pairs that are within a margin of touching.
///
/// A loop over each run would end at a moment that the processor cannot predict. So runs are cut
/// into vectors, which wait here until one long loop can take them all.
class Seeker {
 public:
  Seeker(const Grid& grid, double margin, PairList& list)
      : grid_(grid), margin_(margin), list_(list) {}

  HWY_INLINE void add(Slot ball, Slots run) {
    do {
      if (waiting_ > capacity - at_once) finish();
      const Slot count = std::min(at_once * lanes, run.end - run.begin);
      const Slot at = waiting_;
      for (Slot i = 0; i < at_once; ++i)
        firsts_[at + i] = pair_of(ball, run.begin) + pair_of(0, i * lanes);
      std::memcpy(&in_run_[at], &lanes_in_run[count], at_once);
      waiting_ = at + (count + lanes - 1) / lanes;
      run.begin += at_once * lanes;
    } while (run.begin < run.end);
  }

  HWY_NOINLINE void finish() {
    if (waiting_ == 0) return;
    list_.make_room(waiting_ * lanes);
    const Wide d;
    const WidePairs words;
    const double* const xs = grid_.anchor_x.data();
    const double* const ys = grid_.anchor_y.data();
    const double* const rs = grid_.anchor_r.data();
    const Numbers margin = hn::Set(d, margin_);
    const auto lane_slots = hn::ShiftLeft<33>(hn::Iota(words, 0));
    const std::size_t count = waiting_;
    alignas(cache_line) std::array<double, capacity * lanes> reaches;
    std::array<std::uint8_t, capacity> near;
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t ball = doubled_slot(&firsts_[i], 0);
      const std::size_t at = doubled_slot(&firsts_[i], 1);
      const Points<Numbers> between{
          hn::LoadU(d, &at_doubled(xs, at)) - hn::Set(d, at_doubled(xs, ball)),
          hn::LoadU(d, &at_doubled(ys, at)) - hn::Set(d, at_doubled(ys, ball))};
      const Numbers reach = hn::LoadU(d, &at_doubled(rs, at)) + hn::Set(d, at_doubled(rs, ball));
      const Numbers limit = reach + margin;
      hn::Store(reach, d, &reaches[i * lanes]);
      near[i] = bits_of(d, dot(between, between) < limit * limit);
    }
    Pair* const to_pairs = list_.pairs.data();
    double* const to_reach = list_.reach.data();
    std::size_t size = list_.size;
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint8_t chosen = near[i] & in_run_[i];
      pack(hn::Set(words, firsts_[i]) + lane_slots, chosen, to_pairs + size);
      size += pack(hn::Load(d, &reaches[i * lanes]), chosen, to_reach + size);
    }
    list_.size = size;
    waiting_ = 0;
  }

 private:
  static constexpr Slot at_once = 4;  // vectors, which is more than most runs need
  static constexpr Slot capacity = 256;
  /// For each length of a run, the bits of the lanes that it fills in each vector.
  static constexpr auto lanes_in_run = [] {
    std::array<std::array<std::uint8_t, at_once>, at_once * lanes + 1> table{};
    for (Slot length = 0; length < table.size(); ++length) {
      for (Slot i = 0; i < length; ++i) table[length][i / lanes] |= 1 << i % lanes;
    }
    return table;
  }();

  const Grid& grid_;
  double margin_;
  PairList& list_;
  Slot waiting_ = 0;
  std::array<Pair, capacity> firsts_;  // the ball and the first of the vector's others
  std::array<std::uint8_t, capacity> in_run_;
};

/// Sends each run of one ball's candidates toward the list that it belongs on.
struct Router {
  Seeker& inner;
  Seeker& unsorted;
  Slots own;
  Slot ball;
  bool own_cell = false;  ///< if so, the balls up to this one are left out, as they will find it

  void operator()(Slots run) const {
    if (own_cell && run.holds(ball)) run.begin = ball + 1;
    if (run.begin >= own.begin && run.end <= own.end) [[likely]] {
      inner.add(ball, run);
    } else {
      unsorted.add(ball, run);
    }
  }
};

/// Lists the pairs that a ball makes with a level other than its own.
HWY_FLATTEN HWY_NOINLINE void search_across(const Grid& grid, double skin, Slot ball, double leeway,
                                            const Grid::Level& other, Slots own,
                                            Neighbours::Share& share) {
  Seeker inner(grid, skin + leeway + other.leeway, share.inner);
  Seeker unsorted(grid, skin + leeway + other.leeway, share.unsorted);
  grid.for_runs_near(other, {grid.anchor_of(ball), grid.anchor_r[ball] + leeway + skin},
                     Router{inner, unsorted, own, ball});
  inner.finish();
  unsorted.finish();
}

HWY_FLATTEN Slot find_pairs(const Grid& grid, double skin, Slots batch, Slots own,
                            Neighbours::Share& share) {
  const std::size_t enough = share.inner.size + share.unsorted.size + 1'000'000;
  for (const Grid::Level& level : grid.levels()) {
    Seeker inner(grid, skin + 2 * level.leeway, share.inner);
    Seeker unsorted(grid, skin + 2 * level.leeway, share.unsorted);
    // Between two levels, the one with fewer balls does the looking.
    const auto looks_at = [&](const Grid::Level& other) {
      return level.filter.meets(other.filter) &&
             (level.count < other.count || (level.count == other.count && &level > &other));
    };
    const bool looks_across = std::ranges::any_of(grid.levels(), looks_at);
    const bool looks_within = level.filter.meets(level.filter);
    const Slots members = grid.slots_of(level);
    const Slot end = std::min(members.end, batch.end);
    Slot ball = std::max(members.begin, batch.begin);
    std::array<std::uint32_t, 64> cells;  // found ahead, as all else has to wait for them
    for (Slot i = 0; ball < end && share.inner.size + share.unsorted.size <= enough; ++ball, ++i) {
      if (i % cells.size() == 0) {
        for (Slot next = ball; next < std::min<Slot>(ball + cells.size(), end); ++next)
          cells[next - ball] = grid.cell_of(level, grid.anchor_of(next));
      }
      // Half of the cells around it; the balls in the other half find this one.
      const std::uint32_t cell = cells[i % cells.size()];
      if (looks_within) {
        grid.for_cells(level, cell, 2, Router{inner, unsorted, own, ball, true});
        grid.for_cells(level, cell + level.row_length - 1, 3, Router{inner, unsorted, own, ball});
      }
      if (!looks_across) continue;
      for (const Grid::Level& other : grid.levels()) {
        if (looks_at(other)) search_across(grid, skin, ball, level.leeway, other, own, share);
      }
    }
    inner.finish();
    unsorted.finish();
    if (ball < end) return ball;
  }
  return batch.end;
}

}  // namespace ballpit::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ballpit::solver {

HWY_EXPORT(find_pairs);

Slot find_pairs(const Grid& grid, double skin, Slots batch, Slots own, Neighbours::Share& share) {
  return HWY_DYNAMIC_DISPATCH(find_pairs)(grid, skin, batch, own, share);
}

}  // namespace ballpit::solver
#endif
