// Finds the walls near a ball without looking at them all.
//
// Each wall is listed in the square cells that it crosses. The cells are sized by the usual wall
// and found by hashing, so one wall far from the rest changes nothing. A few that are too long or
// too fast for such cells are kept loose, and every search tests their bounds.
#pragma once

#include <span>

#include "physics/solver/walls/wall.hpp"

namespace ballpit::solver {

using NearWalls = std::vector<const Wall*>;

class WallGrid {
 public:
  WallGrid() = default;
  explicit WallGrid(const NearWalls& walls);

  /// Appends each wall that may touch the circle, some more than once.
  void find(const Circle& circle, NearWalls& found) const;
  /// How far beyond the circle it is cheap to look.
  [[nodiscard]] double cheap_reach(Circle circle) const;

 private:
  using Entries = std::vector<std::pair<std::size_t, const Wall*>>;

  struct Block {
    std::int64_t left, top, columns, rows;
  };

  struct Loose {
    Bounds bounds;
    const Wall* wall;
  };

  void fill_cells();
  [[nodiscard]] Block block_of(Bounds area) const;
  void enter(const Wall& wall, Block block, Entries& entries) const;
  /// For an offset from the corner of `bounds_`.
  [[nodiscard]] std::int64_t cell_of(double offset) const {
    return static_cast<std::int64_t>(offset * cells_per_px_);
  }
  [[nodiscard]] static std::size_t key_of(std::int64_t x, std::int64_t y) {
    return static_cast<std::size_t>(y * 1237 + x);
  }

  std::vector<Loose> loose_;
  NearWalls walls_;  // those in cells
  Bounds bounds_;    // of those
  double cells_per_px_ = 1;
  std::vector<std::uint32_t> starts_;  // into listed_, for each bucket and then the end
  NearWalls listed_;
};

}  // namespace ballpit::solver
