#include "physics/solver/walls/wall_grid.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace ballpit::solver {
namespace {

constexpr std::size_t fewest_for_cells = 4;  // walls; under that, all are loose
constexpr std::size_t most_loose = 8;

double size_of(const Bounds& bounds) { return std::max(bounds.size().x, bounds.size().y); }

/// So many walls may cross this many cells between them.
double cells_allowed(std::size_t walls) { return 32 * static_cast<double>(walls) + 200; }

double quantile(std::vector<double>& values, double share) {
  const auto at =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
  std::ranges::nth_element(values, at);
  return *at;
}

/// Whether it is among the last few. A long wall is listed in the cells next door as well.
bool ends_with(const NearWalls& found, const Wall* wall) {
  for (std::size_t back = 1; back <= std::min<std::size_t>(found.size(), 4); ++back) {
    if (found[found.size() - back] == wall) return true;
  }
  return false;
}

/// The size of cell that would suit most of the walls.
double usual_cell(const NearWalls& walls) {
  std::vector<double> xs;
  std::vector<double> ys;
  std::vector<double> sizes;
  for (const Wall* wall : walls) {
    const Bounds bounds = wall->bounds();
    xs.insert(xs.end(), {bounds.low.x, bounds.high.x});
    ys.insert(ys.end(), {bounds.low.y, bounds.high.y});
    sizes.push_back(size_of(bounds));
  }
  const double spread =
      std::max(quantile(xs, 0.95) - quantile(xs, 0.05), quantile(ys, 0.95) - quantile(ys, 0.05));
  return std::min(spread / std::sqrt(5 * static_cast<double>(walls.size())),
                  4 * quantile(sizes, 0.5));
}

}  // namespace

WallGrid::WallGrid(const NearWalls& walls) {
  const double usual = walls.size() < fewest_for_cells ? 0 : usual_cell(walls);
  double least = 1e-3;
  double sizes = 0;
  for (const Wall* wall : walls) {
    const Bounds bounds = wall->bounds();
    const bool is_odd =
        wall->top_speed() > usual || size_of(bounds) > usual * cells_allowed(walls.size()) / 4;
    if (is_odd && loose_.size() < most_loose) {
      loose_.push_back({bounds, wall});
      continue;
    }
    bounds_.include(bounds);
    walls_.push_back(wall);
    sizes += size_of(bounds);
    least = std::max(least, wall->top_speed());  // or a fast wall would sweep a great many
  }
  if (walls_.empty()) return;
  cells_per_px_ = 1 / std::max({usual, least, sizes / cells_allowed(walls.size())});
  fill_cells();
}

void WallGrid::fill_cells() {
  Entries entries;
  for (const Wall* wall : walls_) enter(*wall, block_of(wall->bounds()), entries);
  const std::size_t buckets = std::bit_ceil(8 * entries.size());
  starts_.resize(buckets + 1);
  for (const auto& entry : entries) ++starts_[entry.first & (buckets - 1)];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  listed_.resize(entries.size());
  // Backward, which leaves each bucket in the walls' order.
  for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry)
    listed_[--starts_[entry->first & (buckets - 1)]] = entry->second;
}

WallGrid::Block WallGrid::block_of(Bounds area) const {
  area = area.cut_to(bounds_);
  if (area.empty()) return {};
  const Vec2 from = area.low - bounds_.low;
  const Vec2 to = area.high - bounds_.low;
  return {cell_of(from.x), cell_of(from.y), cell_of(to.x) - cell_of(from.x) + 1,
          cell_of(to.y) - cell_of(from.y) + 1};
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves the block
void WallGrid::enter(const Wall& wall, Block block, Entries& entries) const {
  const auto in_px = [&](std::int64_t x, std::int64_t y) {
    return Vec2{static_cast<double>(x), static_cast<double>(y)} / cells_per_px_;
  };
  const Vec2 half = in_px(block.columns, block.rows) / 2;
  const Circle around{bounds_.low + in_px(block.left, block.top) + half, length(half)};
  if (wall.nearest(around, 0).gap > 2 * wall.top_speed() + 1e-6) return;
  const auto [left, top, columns, rows] = block;
  if (columns > rows) {
    enter(wall, {left, top, columns / 2, rows}, entries);
    enter(wall, {left + columns / 2, top, columns - columns / 2, rows}, entries);
  } else if (rows > 1) {
    enter(wall, {left, top, columns, rows / 2}, entries);
    enter(wall, {left, top + rows / 2, columns, rows - rows / 2}, entries);
  } else {
    entries.emplace_back(key_of(left, top), &wall);
  }
}

[[gnu::flatten]] void WallGrid::find(const Circle& circle, NearWalls& found) const {
  for (const Loose& each : loose_) {
    if (each.bounds.gap_to(circle) <= 0) found.push_back(each.wall);
  }
  if (walls_.empty()) return;
  const Block block = block_of(Bounds{circle.centre, circle.centre}.grown(circle.r));
  if (static_cast<double>(block.columns) * static_cast<double>(block.rows) >
      4 * static_cast<double>(walls_.size())) {
    for (const Wall* wall : walls_) found.push_back(wall);
    return;
  }
  const std::size_t wrap = starts_.size() - 2;
  for (std::int64_t y = block.top; y < block.top + block.rows; ++y) {
    for (std::int64_t x = block.left; x < block.left + block.columns; ++x) {
      const std::size_t bucket = key_of(x, y) & wrap;
      for (std::uint32_t i = starts_[bucket]; i < starts_[bucket + 1]; ++i) {
        if (!ends_with(found, listed_[i])) found.push_back(listed_[i]);
      }
    }
  }
}

double WallGrid::cheap_reach(Circle circle) const {
  if (walls_.empty()) return endless;
  return std::max(bounds_.gap_to(circle) - 1 / cells_per_px_, 0.25 / cells_per_px_);
}

}  // namespace ballpit::solver
