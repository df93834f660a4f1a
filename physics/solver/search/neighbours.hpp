// Lists every pair of balls within a margin, the skin, of touching. The lists hold until some ball
// has drifted half the skin, so most steps never look at the grid. Balls whose layers do not meet
// are no pair. fast_balls.hpp and shear.hpp make the lists last longer in two common cases.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "ballpit/error.hpp"
#include "physics/solver/search/circle_index.hpp"
#include "physics/solver/search/grid.hpp"
#include "physics/solver/search/shear.hpp"

namespace ballpit::solver {

/// Two slots in one word, so that one vector instruction can move both. Each is held doubled, which
/// makes it an index into a column of Vec2 seen as doubles, and saves a shift at every use.
using Pair = std::uint64_t;
constexpr Pair pair_of(Slot first, Slot second) { return (Pair{second} << 32 | first) * 2; }
constexpr Slot first_of(Pair pair) { return static_cast<Slot>(pair) / 2; }
constexpr Slot second_of(Pair pair) { return static_cast<Slot>(pair >> 33); }

/// Throws the Error for limits::pairs.
[[noreturn]] void refuse_overlaps();

struct PairList {
  Column<Pair> pairs;    ///< longer than `size`
  Column<double> reach;  ///< the sum of the two radii
  std::size_t size = 0;

  void make_room(std::size_t more);
  void append(Pair pair, double its_reach) {
    make_room(1);
    pairs[size] = pair;
    reach[size++] = its_reach;
  }
  /// With no branch, as which are kept cannot be predicted.
  template <class Test>
  void append_those(const PairList& from, Test keeps) {
    make_room(from.size);
    std::size_t end = size;
    for (std::size_t i = 0; i < from.size; ++i) {
      const Pair pair = pairs[end] = from.pairs[i];
      reach[end] = from.reach[i];
      end += keeps(first_of(pair), second_of(pair)) ? 1 : 0;
    }
    size = end;
  }
  /// Follows the pairs with a vector's worth that can never touch.
  void pad();
};

class Neighbours {
 public:
  /// The pairs that one member of the team works on.
  struct alignas(cache_line) Share {
    Slots own;
    PairList inner;     ///< both balls are its own
    PairList border;    ///< at least one is; the other's owner lists the pair too
    PairList unsorted;  ///< found by this member, on their way to `border` lists

    [[nodiscard]] const PairList& list(std::size_t side) const {
      return side == 0 ? inner : border;
    }
  };

  /// `travel` is how far the fastest ball goes in a step of `dt`. Throws past limits::pairs.
  void rebuild(Balls& balls, const Extremes& extremes, double travel, double dt, const Team& team);
  /// After Balls::close_gaps(), with the slots that it returns. It may call for a rebuild instead.
  void mend(const Balls& balls, std::span<const Slot> refilled, const Team& team);
  /// Whether to rebuild, given the farthest that any midpoint is from its anchor, but for the
  /// FastBalls.
  [[nodiscard]] bool are_stale(const Balls& balls, double drift, double travel,
                               const Extremes& extremes, const Team& team);
  /// Whether grid() may be left behind: by strays, and by balls that drift far but together.
  void let_grid_lag(bool yes) {
    grid_may_lag_ = yes;
    if (!yes && is_mended_) forget();
  }
  /// Keeps no lists, and offers every ball as near. The plain step needs no more.
  void set_plain(bool yes) { plain_ = yes; }
  [[nodiscard]] bool is_plain() const { return plain_; }
  void forget() { valid_ = false; }
  [[nodiscard]] bool valid() const { return valid_; }

  /// The lists are to leave this much for balls to close by in a step, where they can.
  void keep_spare(double spare) { spare_ = spare; }
  /// The lists hold the pairs of all balls that stay this near to their anchors or, while they
  /// follow a flow, to their midpoints.
  [[nodiscard]] double leeway() const { return (skin_ - shear_.value_or(0)) / 2; }
  [[nodiscard]] bool follow_a_flow() const { return shear_.has_value(); }

  [[nodiscard]] std::size_t pairs_listed() const { return pairs_listed_; }
  [[nodiscard]] double skin() const { return skin_; }
  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Share& share(std::size_t member) const { return shares_[member]; }

  /// Calls `visit(Slot)` for each ball that overlaps the circle at its midpoint, and for some
  /// others. It may leave out those that do not meet the `seeker`.
  template <class Visit>
  void for_slots_near(Circle circle, std::optional<Filter> seeker, Visit visit) const {
    if (!plain_)
      return for_anchors_near({circle.centre, circle.r + 1.001 * drift_ + 1e-6}, seeker, visit);
    for (Slot slot = 0; slot < count_; ++slot) visit(slot);
  }

  /// Calls `visit(a, b)` for one member's part of the overlapping pairs. Midpoints must be at
  /// `pos`.
  template <class Visit>
  void for_contacts(const Balls& balls, std::size_t member, Slots own, Visit visit) const {
    if (plain_) {
      for (Slot a = own.begin; a < own.end; ++a) {
        for (Slot b = a + 1; b < count_; ++b) {
          if (overlaps(balls.circle(a), balls.circle(b)) && balls.meet(a, b)) visit(a, b);
        }
      }
      return;
    }
    for (const PairList* list : {&shares_[member].inner, &shares_[member].border}) {
      // Sifted in batches with no branch, as which pairs touch cannot be predicted.
      std::array<Pair, 256> touching;
      for (std::size_t i = 0; i < list->size;) {
        std::size_t kept = 0;
        for (const std::size_t end = std::min(i + touching.size(), list->size); i < end; ++i) {
          const Pair pair = touching[kept] = list->pairs[i];
          kept += overlaps({balls.pos[first_of(pair)], list->reach[i]},
                           {balls.pos[second_of(pair)], 0});
        }
        for (const Pair pair : std::span(touching).first(kept)) {
          if (own.holds(first_of(pair))) visit(first_of(pair), second_of(pair));
        }
      }
    }
  }

 private:
  [[nodiscard]] double leeway_of(Slot slot) const {
    return grid_.fast_slots().holds(slot) ? fast_.leeway : 0;
  }
  template <class Visit>
  void for_anchors_near(Circle circle, std::optional<Filter> seeker, Visit visit) const {
    if (!is_mended_) return grid_.for_slots_near(circle, seeker, visit);
    grid_.for_slots_near(circle, seeker, [&](Slot slot) {
      if (slot < count_ && stray_entries_[slot] == 0) visit(slot);
    });
    strays_.for_each_in(
        circle, seeker, [](std::uint32_t) { return false; },
        [&](std::uint32_t entry) {
          const Slot slot = stray_slots_[entry - 1];
          if (slot < count_ && stray_entries_[slot] == entry) visit(slot);
        });
  }
  void deal_out(const Team& team);
  [[nodiscard]] double best_skin(double travel, const Extremes& extremes) const;
  bool flow_together(const Balls& balls, const Extremes& extremes, const Team& team);
  bool search(Balls& balls, const Extremes& extremes, const Team& team);

  Grid grid_;
  std::vector<Share> shares_;
  std::size_t pairs_listed_ = 0;
  bool is_mended_ = false;                    // since the last rebuild
  mutable CircleIndex strays_;                // a search changes it only to drop what is gone
  std::vector<Slot> stray_slots_;             // by entry in that, from 1
  std::vector<std::uint32_t> stray_entries_;  // by slot; 0 for a ball that the grid has
  double skin_ = 0;
  double drift_ = 0;  // as are_stale() was last told
  FastBalls fast_;
  ShearGauge shear_gauge_;
  std::optional<double> shear_;  // if it is all that keeps the lists good
  double spare_ = 0;
  bool grid_may_lag_ = true;
  bool flowing_ = false;            // the shear has kept these lists
  int rebuilds_without_shear_ = 0;  // still to come, after it was no help
  double crowded_skin_ = 1e9;       // the skin at which the lists would grow long
  int steps_since_rebuild_ = 0;
  double drift_rate_ = 1e9;  // a step, since the last rebuild
  bool valid_ = false;
  bool plain_ = false;
  Slot count_ = 0;  // at the last rebuild or mend
};

}  // namespace ballpit::solver
