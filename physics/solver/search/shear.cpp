#include "physics/solver/search/shear.hpp"

#include <algorithm>
#include <cmath>

namespace ballpit::solver {

// The anchors are sorted into square tiles at least `range` wide, so any two that are within it lie
// in one block of two tiles by two.
double ShearGauge::measure(const Balls& balls, const Grid& grid, double range, const Team& team) {
  const Vec2 low = grid.bounds().low;
  const Vec2 size = grid.bounds().size();
  const double most_tiles = balls.size() / 16.0;
  const double side = std::max(
      {1.001 * range, std::sqrt(size.x * size.y / most_tiles), (size.x + size.y) / most_tiles});
  const double per_px = 1 / side;
  const auto tile_of = [per_px](double offset) {
    return static_cast<std::ptrdiff_t>(offset * per_px);
  };
  const std::ptrdiff_t columns = tile_of(size.x) + 2;
  const std::ptrdiff_t rows = tile_of(size.y) + 2;

  tiles_.resize(team.size());
  team.run([&](std::size_t member, Slots own) {
    tiles_[member].assign(static_cast<std::size_t>(rows * columns), Bounds{});
    Bounds* const tiles = tiles_[member].data();
    // Neighbouring slots share a tile and would wait on each other, so far ones take turns.
    constexpr Slot ways = 4;
    const Slot part = (own.end - own.begin + ways - 1) / ways;
    for (Slot i = 0; i < part; ++i) {
      for (Slot way = 0; way < ways; ++way) {
        const Slot slot = std::min(own.begin + way * part + i, own.end - 1);
        const Vec2 anchor = grid.anchor_of(slot);
        const Vec2 drift = balls.midpoint[slot] - anchor;
        tiles[tile_of(anchor.y - low.y) * columns + tile_of(anchor.x - low.x)].include(drift);
      }
    }
  });

  std::vector<Bounds>& all = tiles_[0];
  for (std::size_t member = 1; member < tiles_.size(); ++member) {
    for (std::size_t at = 0; at < all.size(); ++at) all[at].include(tiles_[member][at]);
  }
  double squared = 0;
  for (const Bounds* tile = all.data(); tile < &all.back() - columns; ++tile) {
    Bounds block = *tile;
    for (const Bounds* beside : {tile + 1, tile + columns, tile + columns + 1})
      block.include(*beside);
    const Vec2 across{larger(block.size().x, 0), larger(block.size().y, 0)};
    squared = larger(squared, dot(across, across));
  }
  return std::sqrt(squared);
}

}  // namespace ballpit::solver
