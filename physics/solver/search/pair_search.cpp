#include "physics/solver/search/pair_search.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/solver/search/pair_search.cpp"
#include <hwy/foreach_target.h>

#include "physics/solver/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace ballpit::solver::HWY_NAMESPACE {

/// Tests one ball against runs of others.
struct Seeker {
  const Grid& grid;
  Neighbours::Share& share;
  Slots own;
  double skin;
  Slot ball;

  void operator()(Slots run) const {
    if (run.begin >= run.end) return;
    PairList& list = run.begin >= own.begin && run.end <= own.end ? share.inner : share.unsorted;
    if (list.size + (run.end - run.begin) + max_lanes > list.pairs.size())
      list.make_room(run.end - run.begin);

    const Wide d;
    const WidePairs words;
    const double* const xs = grid.anchor_x.data();
    const double* const ys = grid.anchor_y.data();
    const double* const rs = grid.anchor_r.data();
    const Points<Numbers> centre{hn::Set(d, xs[ball]), hn::Set(d, ys[ball])};
    const Numbers radius = hn::Set(d, rs[ball]);
    const Numbers margin = hn::Set(d, skin);
    const auto lane_slots = hn::ShiftLeft<33>(hn::Iota(words, 0));
    Pair* const pairs = list.pairs.data();
    double* const reaches = list.reach.data();
    std::size_t size = list.size;
    for (Slot at = run.begin; at < run.end; at += lanes) {
      const auto between = Points<Numbers>{hn::LoadU(d, xs + at), hn::LoadU(d, ys + at)} - centre;
      const Numbers reach = radius + hn::LoadU(d, rs + at);
      const Numbers limit = reach + margin;
      const auto near = hn::And(dot(between, between) < limit * limit,
                                hn::FirstN(d, std::min(run.end - at, lanes)));
      const auto found = lane_slots + hn::Set(words, pair_of(ball, at));
      size += keep(near, found, reach, pairs + size, reaches + size);
    }
    list.size = size;
  }
};

/// The same, but skipping the slots of the ball's own cell up to the ball itself.
struct ForwardSeeker {
  const Seeker& seeker;
  void operator()(Slots run) const {
    seeker({run.holds(seeker.ball) ? seeker.ball + 1 : run.begin, run.end});
  }
};

HWY_FLATTEN Slot search(const Grid& grid, double skin, Slots batch, Slots own,
                        Neighbours::Share& share) {
  const std::size_t enough = share.inner.size + share.unsorted.size + 1'000'000;
  for (const Grid::Level& level : grid.levels()) {
    const Slots members = grid.slots_of(level);
    const Slot end = std::min(members.end, batch.end);
    for (Slot ball = std::max(members.begin, batch.begin); ball < end; ++ball) {
      if (share.inner.size + share.unsorted.size > enough) return ball;
      const Seeker seeker{grid, share, own, skin, ball};
      const Vec2 centre{grid.anchor_x[ball], grid.anchor_y[ball]};

      // Half of the cells around it; the balls in the other half find this one.
      const std::uint32_t cell = grid.cell_of(level, centre);
      grid.for_cells(level, cell, 2, ForwardSeeker{seeker});
      grid.for_cells(level, cell + level.row_length - 1, 3, seeker);

      // Between two levels, the one with fewer balls does the looking.
      for (const Grid::Level& other : grid.levels()) {
        if (level.count < other.count || (level.count == other.count && &level > &other)) {
          grid.for_runs_near(other, {centre, grid.anchor_r[ball] + skin}, seeker);
        }
      }
    }
  }
  return batch.end;
}

}  // namespace ballpit::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ballpit::solver {

HWY_EXPORT(search);

Slot find_pairs(const Grid& grid, double skin, Slots batch, Slots own, Neighbours::Share& share) {
  return HWY_DYNAMIC_DISPATCH(search)(grid, skin, batch, own, share);
}

}  // namespace ballpit::solver
#endif
