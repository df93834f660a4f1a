// The rigid things that a ball can meet: the four walls and the segments.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "physics/model/surfaces.hpp"

namespace ballpit::solver {

/// Finds the segments near a circle without looking at them all.
class SegmentGrid {
 public:
  SegmentGrid() = default;
  explicit SegmentGrid(std::vector<Segment> segments);

  [[nodiscard]] bool empty() const { return segments_.empty(); }
  [[nodiscard]] bool indexes(const std::vector<Segment>& segments) const;
  /// Replaces `found` with the segments that touch the circle, by id.
  void find(const Circle& circle, std::vector<const Segment*>& found) const;
  /// Like find(), for at least `least` beyond the circle and as much farther as is cheap. Returns
  /// how far that was.
  double look_around(const Circle& circle, double least, std::vector<const Segment*>& found) const;

 private:
  [[nodiscard]] std::size_t cell(double offset) const;

  std::vector<Segment> segments_;
  Vec2 corner_;
  Vec2 far_corner_;
  double cell_size_ = 1;
  std::size_t cells_across_ = 0;
  std::vector<std::vector<std::uint32_t>> cells_;
};

/// Where a ball that has been left in a wall or segment belongs, or nothing if it can stay.
std::optional<Vec2> place_clear(const Settings& settings, const SegmentGrid& segments, Circle ball,
                                std::vector<const Segment*>& scratch);

}  // namespace ballpit::solver
