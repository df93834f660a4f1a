// A sparse, symmetric, positive definite matrix of 2 by 2 blocks, and its L D Lᵀ factors.
//
// It is our own because the order of elimination decides the last bits, and a library's changes
// between versions.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "ballpit/geometry.hpp"

namespace ballpit::solver {

struct Block {
  Vec2 top;
  Vec2 bottom;

  /// Adds `column` times the transpose of `row`.
  void add(Vec2 column, Vec2 row) { top += row * column.x, bottom += row * column.y; }
  void add_to_diagonal(double each) { top.x += each, bottom.y += each; }
};

class BlockMatrix {
 public:
  using Node = std::uint32_t;

  BlockMatrix() = default;
  /// Only the diagonal, and the blocks of these pairs, can be other than zero.
  BlockMatrix(Node size, std::span<const std::pair<Node, Node>> pairs);

  /// Where a pair's block is. If `flipped`, its rows are those of the second node.
  struct Place {
    std::uint32_t index = 0;
    bool flipped = false;
  };
  [[nodiscard]] Place place_of(Node first, Node second) const;

  void clear();
  Block& diagonal(Node node) { return diagonal_[turn_of_[node]]; }
  Block& at(Place place) { return below_[place.index]; }
  /// Replaces the matrix with its factors.
  void factor();
  /// Replaces the right-hand side, which is by node, with the solution.
  void solve(std::span<Vec2> values) const;

 private:
  // All but the first are in the order of elimination, in which columns are stored one by one.
  std::vector<Node> turn_of_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> starts_;
  std::vector<Node> rows_;  // as turns
  std::vector<Block> diagonal_;
  std::vector<Block> below_;
};

}  // namespace ballpit::solver
