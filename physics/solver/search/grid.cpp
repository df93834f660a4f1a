#include "physics/solver/search/grid.hpp"

#include <bit>
#include <cmath>

namespace ballpit::solver {
namespace {

constexpr double oblong = 1.5;  // rows that get this much longer than the columns are turned

template <class T>
void permute(Column<T>& column, Column<T>& spare, const Column<Slot>& order, const Team& team) {
  spare.resize(column.size());
  team.run([&](std::size_t, Slots own) {
    for (Slot slot = own.begin; slot < own.end; ++slot) spare[slot] = column[order[slot]];
  });
  column.swap(spare);
}

}  // namespace

void Grid::sort(Balls& balls, const Extremes& extremes, double skin, const FastBalls& fast,
                const Team& team) {
  levels_.clear();
  fast_slots_ = {balls.size() - fast.count, balls.size()};
  if (balls.size() == 0) return;
  find_bounds(balls, team);
  plan_levels(balls, extremes, skin, fast);
  if (balls.has_layers()) split_by_group(balls, fast);
  plan_cells(skin);
  order_by_cell(balls, fast, team);
  reorder(balls, extremes, team);
}

void Grid::anchor(const Balls& balls, std::span<const Slot> slots) {
  fast_slots_ = {std::min(fast_slots_.begin, balls.size()), balls.size()};
  for (Column<double>* column : {&anchor_x, &anchor_y, &anchor_r})
    column->resize(balls.size() + max_lanes, 0);
  for (const Slot slot : slots)
    anchor_x[slot] = balls.pos[slot].x, anchor_y[slot] = balls.pos[slot].y;
}

void Grid::find_bounds(const Balls& balls, const Team& team) {
  std::vector<Bounds> shares(team.size());
  team.run([&](std::size_t member, Slots own) {
    Bounds share;
    for (Slot slot = own.begin; slot < own.end; ++slot) share.include(balls.midpoint[slot]);
    shares[member] = share;
  });
  bounds_ = {};
  for (const Bounds& share : shares) bounds_.include(share);
  const Vec2 size = turned(bounds_.size());
  if (size.x > oblong * size.y) upright_rows_ = !upright_rows_;
}

void Grid::plan_levels(const Balls& balls, const Extremes& extremes, double skin,
                       const FastBalls& fast) {
  // From one level to the next, a ball with its share of the skin doubles in size.
  std::vector<double> tops{2 * extremes.smallest_r + skin};
  while (tops.back() < extremes.largest_r) tops.push_back(2 * tops.back() + skin / 2);
  if (tops.size() == 1) {
    levels_.push_back({.largest_r = extremes.largest_r, .count = balls.size()});
  } else {
    levels_.resize(tops.size());
    Level smallest;  // usually most of the balls, so worth keeping in registers
    for (const double r : balls.r) {
      const auto count_in = [&](Level& level) {
        level.largest_r = std::max(level.largest_r, r);
        ++level.count;
      };
      if (r <= tops[0]) {
        count_in(smallest);
      } else {
        count_in(
            levels_[static_cast<std::size_t>(std::ranges::lower_bound(tops, r) - tops.begin())]);
      }
    }
    levels_[0] = smallest;
    std::erase_if(levels_, [](const Level& level) { return level.count == 0; });
  }
  if (fast.count > 0) levels_.push_back({fast.largest_r + fast.leeway, fast.leeway, fast.count});
}

void Grid::split_by_group(const Balls& balls, const FastBalls& fast) {
  std::vector<Level> split(levels_.size() * Filter::groups, {.filter = {0, 0}});
  level_of_.resize(balls.size());
  for (Slot slot = 0; slot < balls.size(); ++slot) {
    const std::size_t size_class = size_class_of(balls, slot, fast);
    const Filter filter = balls.filter(slot);
    level_of_[slot] = static_cast<std::uint32_t>(size_class * Filter::groups + filter.group());
    Level& level = split[level_of_[slot]];
    level.largest_r = levels_[size_class].largest_r;
    level.leeway = levels_[size_class].leeway;
    level.filter = level.filter.with(filter);
    ++level.count;
  }
  levels_.clear();
  std::vector<std::uint32_t> places;
  for (const Level& level : split) {
    places.push_back(static_cast<std::uint32_t>(levels_.size()));
    if (level.count > 0) levels_.push_back(level);
  }
  for (std::uint32_t& level : level_of_) level = places[level];
}

void Grid::plan_cells(double skin) {
  std::uint32_t cells = 0;
  for (Level& level : levels_) {
    level.cells_per_px = 1 / (2 * level.largest_r + skin);
    const Vec2 size = turned(bounds_.size()) * level.cells_per_px;
    const double columns = std::floor(size.x) + 3;
    const double wanted = std::min(columns * (size.y + 4), 2.0 * level.count);
    const std::uint32_t count = std::bit_ceil(whole(std::max(wanted, 16.0)));
    // Any row length is correct if a cell's eight neighbours get eight different numbers.
    const std::uint32_t longest = std::min(count / 2 - 3, 3 * whole(std::sqrt(count)) | 1);
    level.row_length = whole(std::min<double>(columns, longest));
    level.wrap = count - 1;
    level.first_cell = cells;
    cells += count;
  }
  starts_.resize(cells + 1);
}

/// Its level, until they are split by group.
std::size_t Grid::size_class_of(const Balls& balls, Slot slot, const FastBalls& fast) const {
  if (fast.is_for(balls.vel[slot])) return levels_.size() - 1;
  std::size_t level = 0;
  while (balls.r[slot] > levels_[level].largest_r) ++level;
  return level;
}

void Grid::order_by_cell(const Balls& balls, const FastBalls& fast, const Team& team) {
  cells_.resize(balls.size());
  order_.resize(balls.size());
  const bool has_layers = balls.has_layers();
  team.run([&](std::size_t, Slots own) {
    for (Slot slot = own.begin; slot < own.end; ++slot) {
      const Level& level = levels_[has_layers ? level_of_[slot] : size_class_of(balls, slot, fast)];
      cells_[slot] = level.first_cell + (cell_of(level, balls.midpoint[slot]) & level.wrap);
    }
  });

  // A counting sort in which each thread takes a span of cells. The balls are nearly sorted
  // already, so the cells found at the threads' borders make even spans.
  std::vector<std::uint32_t> borders{0, static_cast<std::uint32_t>(starts_.size() - 1)};
  for (std::size_t member = 1; member < team.size(); ++member) {
    borders.push_back(cells_[team.slots(member).begin]);
  }
  std::ranges::sort(borders);
  starts_.back() = balls.size();
  team.run([&](std::size_t member, Slots) {
    const Slots span{borders[member], borders[member + 1]};
    const Slot count = balls.size();
    const std::uint32_t* const cells = cells_.data();
    Slot* const starts = starts_.data();
    std::fill(starts + span.begin, starts + span.end, 0);
    Slot before = 0;
    Slots met{count, 0};
    for (Slot slot = 0; slot < count; ++slot) {
      before += cells[slot] < span.begin ? 1 : 0;
      if (!span.holds(cells[slot])) continue;
      ++starts[cells[slot]];
      met = {std::min(met.begin, slot), slot + 1};
    }
    for (std::uint32_t cell = span.begin; cell < span.end; ++cell)
      starts[cell] = before += starts[cell];
    for (Slot slot = met.end; slot-- > met.begin;) {
      if (span.holds(cells[slot])) order_[--starts[cells[slot]]] = slot;
    }
  });
}

void Grid::reorder(Balls& balls, const Extremes& extremes, const Team& team) {
  balls.for_each_column([&]<class T>(Column<T>& column) {
    if constexpr (std::is_same_v<T, Vec2>) {
      permute(column, spare_points_, order_, team);
    } else if constexpr (std::is_same_v<T, double>) {
      const bool all_alike =
          &column == &balls.inv_mass && extremes.least_inv_mass == extremes.most_inv_mass;
      if (!all_alike) permute(column, spare_numbers_, order_, team);
    } else if constexpr (std::is_same_v<T, Material>) {
      permute(column, spare_materials_, order_, team);
    } else {
      permute(column, cells_, order_, team);
    }
  });
  balls.slots_moved();

  for (Column<double>* column : {&anchor_x, &anchor_y, &anchor_r}) {
    column->resize(balls.size());
    column->resize(balls.size() + max_lanes, 0);
  }
  team.run([&](std::size_t, Slots own) {
    for (Slot slot = own.begin; slot < own.end; ++slot) {
      anchor_x[slot] = balls.midpoint[slot].x;
      anchor_y[slot] = balls.midpoint[slot].y;
      anchor_r[slot] = balls.r[slot];
    }
  });
}

Grid::Block Grid::block_around(const Level& level, Circle circle) const {
  const Bounds area =
      Bounds{circle.centre, circle.centre}.grown(circle.r + level.largest_r).cut_to(bounds_);
  if (area.empty()) return {};

  const Vec2 first = turned(area.low - bounds_.low) * level.cells_per_px;
  const Vec2 last = turned(area.high - bounds_.low) * level.cells_per_px;
  const std::uint32_t columns = whole(last.x) - whole(first.x) + 1;
  const std::uint32_t rows = whole(last.y) - whole(first.y) + 1;
  const std::uint64_t span = std::uint64_t{rows - 1} * level.row_length + columns;
  // Rows that would run into each other are taken as one, so that no ball is met twice.
  if (span > level.wrap) return {0, 1, level.wrap + 1};
  if (columns >= level.row_length)
    return {cell_of(level, area.low), 1, static_cast<std::uint32_t>(span)};
  return {cell_of(level, area.low), rows, columns};
}

}  // namespace ballpit::solver
