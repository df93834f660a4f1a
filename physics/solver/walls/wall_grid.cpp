#include "physics/solver/walls/wall_grid.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace ballpit::solver {
namespace {

constexpr std::size_t fewest_for_cells = 4;  // walls; under that, all are looked at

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

}  // namespace

WallGrid::WallGrid(NearWalls walls) : walls_(std::move(walls)) {
  if (walls_.size() < fewest_for_cells) return;
  choose_cell_size();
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

void WallGrid::choose_cell_size() {
  std::vector<double> xs;
  std::vector<double> ys;
  std::vector<double> sizes;
  double least = 1e-3;
  bounds_ = walls_[0]->bounds();
  for (const Wall* wall : walls_) {
    const auto [low, high] = wall->bounds();
    bounds_.include(low), bounds_.include(high);
    xs.insert(xs.end(), {low.x, high.x});
    ys.insert(ys.end(), {low.y, high.y});
    sizes.push_back(std::max(high.x - low.x, high.y - low.y));
    least = std::max(least, wall->top_speed());  // or a fast wall would sweep a great many
  }
  const auto count = static_cast<double>(walls_.size());
  least = std::max(least, std::accumulate(sizes.begin(), sizes.end(), 0.0) / (32 * count + 200));
  const double spread =
      std::max(quantile(xs, 0.95) - quantile(xs, 0.05), quantile(ys, 0.95) - quantile(ys, 0.05));
  cells_per_px_ =
      1 / std::max(least, std::min(spread / std::sqrt(5 * count), 4 * quantile(sizes, 0.5)));
}

WallGrid::Block WallGrid::block_of(Bounds area) const {
  const Vec2 from =
      Vec2{std::max(area.low.x, bounds_.low.x), std::max(area.low.y, bounds_.low.y)} - bounds_.low;
  const Vec2 to =
      Vec2{std::min(area.high.x, bounds_.high.x), std::min(area.high.y, bounds_.high.y)} -
      bounds_.low;
  if (from.x > to.x || from.y > to.y) return {};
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
  const Vec2 corner{circle.r, circle.r};
  const Block block =
      starts_.empty() ? Block{} : block_of({circle.centre - corner, circle.centre + corner});
  if (starts_.empty() || static_cast<double>(block.columns) * static_cast<double>(block.rows) >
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
  if (starts_.empty()) return endless;
  const Vec2 at = circle.centre;
  const double outside = std::max(
      {bounds_.low.x - at.x, at.x - bounds_.high.x, bounds_.low.y - at.y, at.y - bounds_.high.y});
  return std::max({outside - circle.r - 1 / cells_per_px_, 0.25 / cells_per_px_});
}

}  // namespace ballpit::solver
