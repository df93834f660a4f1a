#include "ui/plots/series.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ballpit::ui {
namespace {

constexpr double no_value = std::numeric_limits<double>::quiet_NaN();
constexpr double endless = std::numeric_limits<double>::infinity();

/// The first of the least and of the greatest, or the size of `values` if all are NaN.
std::pair<std::size_t, std::size_t> peaks_in(std::span<const double> values) {
  std::size_t lowest = values.size();
  std::size_t highest = lowest;
  double low = endless;
  double high = -endless;
  const double* const data = values.data();
  for (std::size_t i = 0, size = values.size(); i < size; ++i) {
    if (data[i] < low) low = data[i], lowest = i;
    if (data[i] > high) high = data[i], highest = i;
  }
  return {lowest, highest};
}

std::optional<Interval> range_in(std::span<const double> values, double factor) {
  const auto [lowest, highest] = peaks_in(values);
  if (std::max(lowest, highest) == values.size()) return std::nullopt;
  return Interval{values[lowest] * factor, values[highest] * factor};
}

}  // namespace

bool is_gap(Vec2 point) { return !std::isfinite(point.x + point.y); }

Series::Series(const Trace& y, Vec2 factor, std::size_t skipped)
    : y_(std::span(y.values()).subspan(std::min(skipped, y.values().size()))),
      first_frame_(y.begin() + static_cast<std::int64_t>(skipped)),
      factor_(factor) {}

Series::Series(const Trace& x, const Trace& y, Vec2 factor, std::int64_t skipped)
    : first_frame_(std::max(x.begin(), y.begin()) + skipped), factor_(factor) {
  const std::int64_t count = std::min(x.end(), y.end()) - first_frame_;
  if (count <= 0) return;
  const auto shared_part = [&](const Trace& trace) {
    return std::span(trace.values())
        .subspan(static_cast<std::size_t>(first_frame_ - trace.begin()),
                 static_cast<std::size_t>(count));
  };
  x_ = shared_part(x);
  y_ = shared_part(y);
}

Series::Series(const std::vector<Vec2>& points, Vec2 factor) : factor_(factor) {
  const std::size_t count = points.size();
  std::vector<double> values(2 * count);
  for (std::size_t i = 0; i < count; ++i) values[i] = points[i].x, values[count + i] = points[i].y;
  own_ = std::make_shared<const std::vector<double>>(std::move(values));
  x_ = std::span(*own_).first(count);
  y_ = std::span(*own_).last(count);
}

Vec2 Series::at(std::size_t index) const {
  return {(x_.empty() ? static_cast<double>(frame_of(index)) : x_[index]) * factor_.x,
          y_[index] * factor_.y};
}

std::optional<Vec2> Series::at_frame(std::int64_t frame) const {
  if (frame < first_frame_ || frame >= frame_of(size())) return std::nullopt;
  const Vec2 point = at(static_cast<std::size_t>(frame - first_frame_));
  return is_gap(point) ? std::nullopt : std::optional(point);
}

std::pair<std::size_t, std::size_t> Series::indices_near(Interval span) const {
  if (!x_.empty()) return {0, size()};
  const auto index = [&](double x, double more) {
    return static_cast<std::size_t>(
        std::clamp(std::floor(x / factor_.x) - static_cast<double>(first_frame_) + more, 0.0,
                   static_cast<double>(size())));
  };
  return {index(span.min, -1), index(span.max, 2)};
}

std::optional<double> Series::y_at(double x) const {
  const auto [begin, end] = indices_near({x, x});
  for (std::size_t i = begin; i < end; ++i) {
    const Vec2 from = at(i);
    const Vec2 to = at(std::min(i + 1, end - 1));
    if (is_gap(from)) continue;
    if (from.x == x) return from.y;
    if (!is_gap(to) && to.x != x && (from.x < x) != (to.x < x))
      return std::lerp(from.y, to.y, (x - from.x) / (to.x - from.x));
  }
  return std::nullopt;
}

std::optional<std::size_t> Series::nearest(Vec2 point, Vec2 weight) const {
  std::optional<std::size_t> best;
  double least = endless;
  for (std::size_t i = 0; i < size(); ++i) {
    const Vec2 offset = at(i) - point;
    const Vec2 weighed{offset.x * weight.x, offset.y * weight.y};
    if (const double square = dot(weighed, weighed); square < least) least = square, best = i;
  }
  return best;
}

std::optional<Extent> Series::extent() const {
  const std::optional<Interval> y = range_in(y_, factor_.y);
  if (!y) return std::nullopt;
  const std::optional<Interval> x =
      x_.empty() ? Interval{at(0).x, at(size() - 1).x} : range_in(x_, factor_.x);
  return x ? std::optional(Extent{*x, *y}) : std::nullopt;
}

std::optional<Fit> Series::fit(Interval span) const {
  const auto [begin, end] = indices_near(span);
  // Sums are taken about the first point, so that a level line has a slope of exactly 0.
  Vec2 origin;
  Vec2 sum;
  double count = 0;
  double squares = 0;
  double products = 0;
  for (std::size_t i = begin; i < end; ++i) {
    const Vec2 point = at(i);
    if (is_gap(point) || point.x < span.min || point.x > span.max) continue;
    if (count == 0) origin = point;
    const Vec2 offset = point - origin;
    ++count, sum += offset, squares += offset.x * offset.x, products += offset.x * offset.y;
  }
  if (count == 0) return std::nullopt;
  const double spread = squares - sum.x * sum.x / count;
  return Fit{origin + sum / count, spread > 0
                                       ? std::optional((products - sum.x * sum.y / count) / spread)
                                       : std::nullopt};
}

std::vector<Vec2> Series::thinned(const Extent& shown, Vec2 pixels) const {
  return x_.empty() ? peaks_of_columns(shown.x, pixels.x) : without_retracing(shown, pixels);
}

std::vector<Vec2> Series::peaks_of_columns(Interval shown, double columns) const {
  const auto [begin, end] = indices_near(shown);
  const auto width = static_cast<std::size_t>(
      std::clamp((shown.max - shown.min) / factor_.x / columns, 1.0, 1e15));
  std::vector<Vec2> points;
  std::optional<std::size_t> last;
  const auto keep = [&](std::size_t index) {
    if (last && index <= *last) return;
    last = index;
    points.push_back(at(index));
  };
  // Columns start at multiples of their width, so that they do not shimmer as the plot is panned.
  for (std::size_t from = begin - begin % width; from < end; from += width) {
    const std::size_t count = std::min(width, end - from);
    const auto [lowest, highest] = peaks_in(y_.subspan(from, count));
    if (from == 0) keep(0);
    if (std::max(lowest, highest) < count)
      keep(from + std::min(lowest, highest)), keep(from + std::max(lowest, highest));
    if (from + count == end || std::isnan(y_[from + count - 1])) keep(from + count - 1);
  }
  return points;
}

// A path may go round the same loop for hours. A step is left out if it stays in its pixel, or if
// both its ends are in pixels that the path had been through already.
std::vector<Vec2> Series::without_retracing(const Extent& shown, Vec2 pixels) const {
  const Vec2 cells{std::ceil(pixels.x), std::ceil(pixels.y)};
  const auto row = static_cast<std::size_t>(cells.x) + 2;  // with a rim for all that is outside
  std::vector<std::uint8_t> visited(row * (static_cast<std::size_t>(cells.y) + 2));
  const Vec2 per_unit{cells.x / shown.size().x, cells.y / shown.size().y};
  const Vec2 gap{no_value, no_value};
  const bool has_few = size() <= 2000;
  std::vector<Vec2> points;
  Vec2 before = gap;
  std::size_t cell_before = visited.size();
  bool before_was_new = false;
  bool is_drawing = false;
  for (std::size_t i = 0; i < size(); ++i) {
    const Vec2 point = at(i);
    if (is_gap(point)) {
      before = gap, cell_before = visited.size(), is_drawing = false;
      continue;
    }
    const double x = std::clamp((point.x - shown.x.min) * per_unit.x + 1, 0.0, cells.x + 1);
    const double y = std::clamp((point.y - shown.y.min) * per_unit.y + 1, 0.0, cells.y + 1);
    const std::size_t cell = static_cast<std::size_t>(y) * row + static_cast<std::size_t>(x);
    const bool is_inside = x >= 1 && x < cells.x + 1 && y >= 1 && y < cells.y + 1;
    if (cell == cell_before && is_inside) continue;
    const bool is_new = visited[cell] == 0 || has_few;
    const bool draws = is_new || before_was_new;
    if (draws && !is_drawing) points.push_back(gap), points.push_back(before);
    if (draws) points.push_back(point);
    visited[cell] = 1;
    is_drawing = draws, before_was_new = is_new, before = point, cell_before = cell;
  }
  return points;
}

}  // namespace ballpit::ui
