#include "physics/solver/walls/obstacles.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ballpit::solver {

SegmentGrid::SegmentGrid(std::vector<Segment> segments) : segments_(std::move(segments)) {
  if (segments_.empty()) return;
  corner_ = segments_[0].from;
  far_corner_ = corner_;
  for (const Segment& segment : segments_) {
    for (const Vec2 end : {segment.from, segment.to}) {
      corner_ = {std::min(corner_.x, end.x), std::min(corner_.y, end.y)};
      far_corner_ = {std::max(far_corner_.x, end.x), std::max(far_corner_.y, end.y)};
    }
  }
  cells_across_ = static_cast<std::size_t>(std::min(4 * std::sqrt(segments_.size()), 256.0));
  cell_size_ = std::max({far_corner_.x - corner_.x, far_corner_.y - corner_.y, 1.0}) /
               static_cast<double>(cells_across_);
  cells_.resize(cells_across_ * cells_across_);

  for (std::uint32_t index = 0; index < segments_.size(); ++index) {
    // Pieces of a cell or less, each entered in the cells that its bounding box meets.
    const Vec2 from = segments_[index].from - corner_;
    const Vec2 along = segments_[index].to - segments_[index].from;
    const int pieces = static_cast<int>(length(along) / cell_size_) + 1;
    for (int piece = 0; piece < pieces; ++piece) {
      const Vec2 a = from + along * piece / pieces;
      const Vec2 b = from + along * (piece + 1) / pieces;
      for (std::size_t y = cell(std::min(a.y, b.y)); y <= cell(std::max(a.y, b.y)); ++y) {
        for (std::size_t x = cell(std::min(a.x, b.x)); x <= cell(std::max(a.x, b.x)); ++x) {
          auto& entries = cells_[y * cells_across_ + x];
          if (entries.empty() || entries.back() != index) entries.push_back(index);
        }
      }
    }
  }
}

bool SegmentGrid::indexes(const std::vector<Segment>& segments) const {
  return std::ranges::equal(segments, segments_, [](const Segment& a, const Segment& b) {
    return a.from == b.from && a.to == b.to;
  });
}

std::size_t SegmentGrid::cell(double offset) const {
  return static_cast<std::size_t>(
      std::clamp(offset / cell_size_, 0.0, static_cast<double>(cells_across_ - 1)));
}

void SegmentGrid::find(const Circle& circle, std::vector<const Segment*>& found) const {
  found.clear();
  if (segments_.empty()) return;
  const Vec2 at = circle.centre - corner_;
  const double reach = circle.r + 1e-6;
  const std::size_t left = cell(at.x - reach);
  const std::size_t right = cell(at.x + reach);
  const std::size_t bottom = cell(at.y + reach);
  for (std::size_t y = cell(at.y - reach); y <= bottom; ++y) {
    for (std::size_t x = left; x <= right; ++x) {
      for (const std::uint32_t index : cells_[y * cells_across_ + x])
        found.push_back(&segments_[index]);
    }
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  std::erase_if(found,
                [&](const Segment* segment) { return surface_of(*segment, circle).gap > 1e-7; });
}

double SegmentGrid::look_around(const Circle& circle, double least,
                                std::vector<const Segment*>& found) const {
  found.clear();
  if (segments_.empty()) return std::numeric_limits<double>::max();
  const Vec2 at = circle.centre;
  const double outside =
      std::max({corner_.x - at.x, at.x - far_corner_.x, corner_.y - at.y, at.y - far_corner_.y}) -
      circle.r;
  const double reach = least + std::max(circle.r, cell_size_ / 2);
  if (outside > reach) return outside;
  find({at, circle.r + reach}, found);
  return reach;
}

std::optional<Vec2> place_clear(const Settings& settings, const SegmentGrid& segments, Circle ball,
                                std::vector<const Segment*>& scratch) {
  // The classic rule puts balls back inside by itself.
  const auto boxed = [&](Vec2 centre) {
    return settings.rule == Rule::classic ? centre : clamp_into(settings, {centre, ball.r});
  };
  Vec2 place = boxed(ball.centre);
  bool clear = false;
  for (int attempt = 0; attempt < 16 && !clear; ++attempt) {
    clear = true;
    segments.find({place, ball.r}, scratch);
    for (const Segment* segment : scratch) {
      const Surface surface = surface_of(*segment, {place, ball.r});
      if (surface.gap > -1e-6) continue;
      place = boxed(place - surface.normal * surface.gap);
      clear = false;
    }
  }
  if (!clear) place = boxed(ball.centre);  // no space: it may leave the segments but not go deeper
  return place == ball.centre ? std::nullopt : std::optional(place);
}

}  // namespace ballpit::solver
