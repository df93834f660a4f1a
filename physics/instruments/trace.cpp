#include "ballpit/instruments/trace.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ballpit {
namespace {
constexpr double nothing = std::numeric_limits<double>::quiet_NaN();
}

void Trace::add(double reading) {
  if (take_ == Take::value && smooth_ <= 1) return values_.push_back(reading);
  const Sum before = sums_.empty() ? Sum{} : sums_.back();
  sums_.push_back(std::isnan(reading) ? Sum{reading, 0, 0}
                                      : Sum{reading, before.total + reading, before.count + 1});
  const std::size_t index = values_.size();
  double value = smoothed(index);
  if (take_ == Take::max && index > 0) value = std::fmax(value, values_.back());
  values_.push_back(take_ == Take::period ? period_at(index) : value);
}

double Trace::smoothed(std::size_t index) const {
  const Sum& sum = sums_[index];
  if (smooth_ <= 1 || sum.count == 0) return sum.reading;
  if (sum.count <= smooth_) return sum.total / static_cast<double>(sum.count);
  return (sum.total - sums_[index - static_cast<std::size_t>(smooth_)].total) /
         static_cast<double>(smooth_);
}

double Trace::period_at(std::size_t index) {
  if (index >= 2) {
    const double rise = smoothed(index - 1) - smoothed(index - 2);
    const double next = smoothed(index) - smoothed(index - 1);
    // The parabola through the three readings places the turn between frames.
    if ((rise > 0 && next <= 0) || (rise < 0 && next >= 0))
      turns_.push_back({index, static_cast<double>(index) - 1.5 + rise / (rise - next)});
  }
  return turns_.size() < 3 ? nothing : turns_.back().time - turns_[turns_.size() - 3].time;
}

void Trace::forget_from(std::int64_t frame) {
  const auto kept = static_cast<std::size_t>(std::clamp(frame, begin(), end()) - begin());
  values_.resize(kept);
  sums_.resize(std::min(sums_.size(), kept));
  while (!turns_.empty() && turns_.back().seen_at >= kept) turns_.pop_back();
}

double Trace::at(std::int64_t frame) const {
  return frame >= begin() && frame < end() ? values_[static_cast<std::size_t>(frame - begin())]
                                           : nothing;
}

}  // namespace ballpit
