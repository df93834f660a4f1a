// The numbers behind one line of a plot, and what is worked out from them.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "ballpit/instruments/trace.hpp"
#include "ballpit/schema/fields.hpp"

namespace ballpit::ui {

/// A rectangle of a plot's values.
struct Extent {
  Interval x{0, 1};
  Interval y{0, 1};

  [[nodiscard]] Vec2 low() const { return {x.min, y.min}; }
  [[nodiscard]] Vec2 size() const { return {x.max - x.min, y.max - y.min}; }
};

/// The mean of some points' y, and the straight line that fits them best.
struct Fit {
  Vec2 mean;
  std::optional<double> slope;  ///< nothing if they all have one x
};

/// Points in the units on show. One that is NaN is a gap. It only borrows a trace.
class Series {
 public:
  Series() = default;
  /// Against time. `factor` turns frames and the engine's units into those on show.
  Series(const Trace& y, Vec2 factor, std::size_t skipped = 0);
  /// Over the frames that both have, but for the first `skipped`.
  Series(const Trace& x, const Trace& y, Vec2 factor, std::int64_t skipped = 0);
  Series(const std::vector<Vec2>& points, Vec2 factor);

  [[nodiscard]] std::size_t size() const { return y_.size(); }
  [[nodiscard]] Vec2 at(std::size_t index) const;
  /// Only a series of traces has frames.
  [[nodiscard]] std::int64_t frame_of(std::size_t index) const {
    return first_frame_ + static_cast<std::int64_t>(index);
  }
  [[nodiscard]] std::optional<Vec2> at_frame(std::int64_t frame) const;
  /// Read off the line at the first place where it passes this x.
  [[nodiscard]] std::optional<double> y_at(double x) const;
  /// The index of the nearest point, once each axis is multiplied by its `weight`.
  [[nodiscard]] std::optional<std::size_t> nearest(Vec2 point, Vec2 weight) const;
  [[nodiscard]] std::optional<Extent> extent() const;
  [[nodiscard]] std::optional<Fit> fit(Interval span) const;
  /// Few enough points to draw, which look the same as all of them in a picture of this size.
  [[nodiscard]] std::vector<Vec2> thinned(const Extent& shown, Vec2 pixels) const;

 private:
  /// The indices that may lie within `span`, and one more at each end.
  [[nodiscard]] std::pair<std::size_t, std::size_t> indices_near(Interval span) const;
  [[nodiscard]] std::vector<Vec2> peaks_of_columns(Interval shown, double columns) const;
  [[nodiscard]] std::vector<Vec2> without_retracing(const Extent& shown, Vec2 pixels) const;

  std::shared_ptr<const std::vector<double>> own_;
  std::span<const double> x_;  // empty against time
  std::span<const double> y_;
  std::int64_t first_frame_ = 0;
  Vec2 factor_{1, 1};
};

bool is_gap(Vec2 point);

}  // namespace ballpit::ui
