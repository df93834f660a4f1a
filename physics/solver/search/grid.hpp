// Sorts the balls into cells, so that those near a point are a few runs of slots.
//
// Balls of very different sizes go on separate levels, each with cells to suit. A level numbers its
// cells row by row and wraps the number at a power of two near its ball count. So memory follows
// the balls and not the box, and distant cells that share a number only add candidates.
// Each Filter::group() has levels of its own.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "physics/solver/bounds.hpp"
#include "physics/solver/search/fast_balls.hpp"
#include "physics/solver/storage/balls.hpp"
#include "physics/solver/storage/team.hpp"

namespace ballpit::solver {

class Grid {
 public:
  struct Level {
    double largest_r = 0;  ///< with the leeway
    double leeway = 0;
    Slot count = 0;
    double cells_per_px = 0;
    std::uint32_t row_length = 0;
    std::uint32_t wrap = 0;                 ///< cell count minus one
    std::uint32_t first_cell = 0;           ///< among the cells of all levels
    Filter filter{all_layers, all_layers};  ///< meets whatever one of its balls does
  };

  /// Where each ball's midpoint was at the last sort, and its radius. Padded for vector reads.
  Column<double> anchor_x;
  Column<double> anchor_y;
  Column<double> anchor_r;

  /// Reorders the balls. Two on one level that come within `skin` of touching are then in the same
  /// or adjacent cells. The FastBalls go on the last levels.
  void sort(Balls& balls, const Extremes& extremes, double skin, const FastBalls& fast,
            const Team& team);

  /// Anchors these balls where they are, and leaves the cells alone.
  void anchor(const Balls& balls, std::span<const Slot> slots);

  [[nodiscard]] const std::vector<Level>& levels() const { return levels_; }
  [[nodiscard]] Slots slots_of(const Level& level) const {
    return {starts_[level.first_cell], starts_[level.first_cell + level.wrap + 1]};
  }

  [[nodiscard]] Vec2 anchor_of(Slot slot) const { return {anchor_x[slot], anchor_y[slot]}; }
  /// Of the anchors.
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  /// The last slots, or none of them.
  [[nodiscard]] Slots fast_slots() const { return fast_slots_; }

  /// Not yet wrapped.
  [[nodiscard]] std::uint32_t cell_of(const Level& level, Vec2 point) const {
    const Vec2 cells = turned(point - bounds_.low) * level.cells_per_px;
    return whole(cells.y) * level.row_length + whole(cells.x);
  }

  /// Calls `visit(Slots)` for the balls of `count` cells in a row: twice if they wrap.
  template <class Visit>
  [[gnu::always_inline]] void for_cells(const Level& level, std::uint32_t first,
                                        std::uint32_t count, Visit&& visit) const {
    const Slot* const starts = &starts_[level.first_cell];
    first &= level.wrap;
    const std::uint32_t before_wrap = std::min(count, level.wrap + 1 - first);
    visit(Slots{starts[first], starts[first + before_wrap]});
    if (before_wrap < count) visit(Slots{starts[0], starts[count - before_wrap]});
  }

  /// Calls `visit(Slots)` with runs that hold, once each, every ball of the level whose anchored
  /// disc, grown by its leeway, reaches the circle, and some others.
  template <class Visit>
  [[gnu::always_inline]] void for_runs_near(const Level& level, Circle circle,
                                            Visit&& visit) const {
    const Block block = block_around(level, circle);
    for (std::uint32_t row = 0; row < block.rows; ++row) {
      for_cells(level, block.first + row * level.row_length, block.columns, visit);
    }
  }

  /// The same over all levels, a slot at a time. It may leave out balls that do not meet `seeker`.
  template <class Visit>
  void for_slots_near(Circle circle, std::optional<Filter> seeker, Visit visit) const {
    for (const Level& level : levels_) {
      if (seeker && !seeker->meets(level.filter)) continue;
      for_runs_near(level, circle, [&](Slots run) {
        for (Slot slot = run.begin; slot < run.end; ++slot) visit(slot);
      });
    }
  }

 private:
  struct Block {
    std::uint32_t first = 0;
    std::uint32_t rows = 0;
    std::uint32_t columns = 0;
  };

  static std::uint32_t whole(double cells) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(cells));
  }
  [[nodiscard]] Vec2 turned(Vec2 v) const { return upright_rows_ ? Vec2{v.y, v.x} : v; }
  [[nodiscard]] Block block_around(const Level& level, Circle circle) const;
  [[nodiscard]] std::size_t size_class_of(const Balls& balls, Slot slot,
                                          const FastBalls& fast) const;
  void find_bounds(const Balls& balls, const Team& team);
  void plan_levels(const Balls& balls, const Extremes& extremes, double skin,
                   const FastBalls& fast);
  void split_by_group(const Balls& balls, const FastBalls& fast);
  void plan_cells(double skin);
  void order_by_cell(const Balls& balls, const FastBalls& fast, const Team& team);
  void reorder(Balls& balls, const Extremes& extremes, const Team& team);

  Bounds bounds_;
  bool upright_rows_ = false;  // rows cross the short way, which keeps threads' borders short
  std::vector<Level> levels_;
  std::vector<std::uint32_t> level_of_;  // by slot before the sort, if balls have layers
  Slots fast_slots_;
  Column<Slot> starts_;  // the first slot of each cell, then the ball count
  Column<std::uint32_t> cells_;
  Column<Slot> order_;
  Column<Vec2> spare_points_;
  Column<double> spare_numbers_;
  Column<Material> spare_materials_;
};

}  // namespace ballpit::solver
