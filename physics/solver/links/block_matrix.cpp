#include "physics/solver/links/block_matrix.hpp"

#include <algorithm>
#include <set>

namespace ballpit::solver {
namespace {

Vec2 times(const Block& a, Vec2 v) { return {dot(a.top, v), dot(a.bottom, v)}; }
Vec2 transposed_times(const Block& a, Vec2 v) { return a.top * v.x + a.bottom * v.y; }
Block times_transposed(const Block& a, const Block& b) {
  return {times(b, a.top), times(b, a.bottom)};
}
void subtract(Block& from, const Block& a) { from.top -= a.top, from.bottom -= a.bottom; }

Block inverse_of_symmetric(const Block& a) {
  const double scale = 1 / (a.top.x * a.bottom.y - a.top.y * a.top.y);
  return {Vec2{a.bottom.y, -a.top.y} * scale, Vec2{-a.top.y, a.top.x} * scale};
}

}  // namespace

// The node with the fewest neighbours goes first, so that chains and trees gain no new blocks.
BlockMatrix::BlockMatrix(Node size, std::span<const std::pair<Node, Node>> pairs)
    : turn_of_(size), diagonal_(size) {
  std::vector<std::set<Node>> neighbours(size);
  for (const auto& [a, b] : pairs) neighbours[a].insert(b), neighbours[b].insert(a);
  std::set<std::pair<std::size_t, Node>> waiting;
  for (Node node = 0; node < size; ++node) waiting.emplace(neighbours[node].size(), node);
  while (!waiting.empty()) {
    const Node node = waiting.extract(waiting.begin()).value().second;
    turn_of_[node] = static_cast<Node>(nodes_.size());
    nodes_.push_back(node);
    starts_.push_back(static_cast<std::uint32_t>(rows_.size()));
    const std::set<Node> around = std::move(neighbours[node]);
    for (const Node other : around) {
      rows_.push_back(other);
      std::set<Node>& its = neighbours[other];
      waiting.erase({its.size(), other});
      its.insert(around.begin(), around.end());
      its.erase(other), its.erase(node);
      waiting.emplace(its.size(), other);
    }
  }
  starts_.push_back(static_cast<std::uint32_t>(rows_.size()));
  for (Node& row : rows_) row = turn_of_[row];
  for (Node turn = 0; turn < size; ++turn)
    std::sort(rows_.begin() + starts_[turn], rows_.begin() + starts_[turn + 1]);
  below_.resize(rows_.size());
}

BlockMatrix::Place BlockMatrix::place_of(Node first, Node second) const {
  const auto [column, row] = std::minmax(turn_of_[first], turn_of_[second]);
  const auto found =
      std::lower_bound(rows_.begin() + starts_[column], rows_.begin() + starts_[column + 1], row);
  return {static_cast<std::uint32_t>(found - rows_.begin()), row == turn_of_[second]};
}

void BlockMatrix::clear() {
  std::ranges::fill(diagonal_, Block{});
  std::ranges::fill(below_, Block{});
}

void BlockMatrix::factor() {
  for (Node turn = 0; turn < nodes_.size(); ++turn) {
    const Block inverse = diagonal_[turn] = inverse_of_symmetric(diagonal_[turn]);
    const std::uint32_t end = starts_[turn + 1];
    for (std::uint32_t at = starts_[turn]; at < end; ++at) {
      const Block share = times_transposed(below_[at], inverse);
      subtract(diagonal_[rows_[at]], times_transposed(share, below_[at]));
      std::uint32_t target = starts_[rows_[at]];
      for (std::uint32_t later = at + 1; later < end; ++later) {
        while (rows_[target] != rows_[later]) ++target;
        subtract(below_[target], times_transposed(below_[later], share));
      }
      below_[at] = share;
    }
  }
}

void BlockMatrix::solve(std::span<Vec2> values) const {
  for (Node turn = 0; turn < nodes_.size(); ++turn) {
    const Vec2 own = values[nodes_[turn]];
    for (std::uint32_t at = starts_[turn]; at < starts_[turn + 1]; ++at)
      values[nodes_[rows_[at]]] -= times(below_[at], own);
    values[nodes_[turn]] = times(diagonal_[turn], own);
  }
  for (auto turn = static_cast<Node>(nodes_.size()); turn-- > 0;) {
    Vec2 own = values[nodes_[turn]];
    for (std::uint32_t at = starts_[turn]; at < starts_[turn + 1]; ++at)
      own -= transposed_times(below_[at], values[nodes_[rows_[at]]]);
    values[nodes_[turn]] = own;
  }
}

}  // namespace ballpit::solver
