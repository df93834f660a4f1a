#include "ballpit/instruments/trace.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "ballpit/error.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit {
namespace {
constexpr double nothing = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t turns_a_swing = 3;

/// Where each number stands in the text of so_far(). The readings run on to its end.
enum SoFar : std::uint8_t {
  origin_place,
  last_place,
  value_place,
  total_place,
  count_place,
  turns_place,
  readings_place = turns_place + turns_a_swing
};

[[noreturn]] void refuse_so_far() {
  throw Error("so_far is not as --save wrote it; restore it, or remove it to measure afresh");
}

std::vector<double> numbers_in_so_far(std::string_view text) {
  std::vector<double> numbers;
  for (std::size_t at = 0; (at = text.find_first_not_of(' ', at)) != std::string_view::npos;) {
    const std::string_view word = text.substr(at, text.find(' ', at) - at);
    const std::optional<double> number = parse_number(word);
    if (!number) refuse_so_far();
    numbers.push_back(*number);
    at += word.size();
  }
  if (numbers.size() < readings_place) refuse_so_far();
  return numbers;
}

}  // namespace

void Trace::add(double reading) {
  if (is_plain()) return values_.push_back(reading);
  add_to_sums(adds_up ? reading + std::fmax(sums_.back().reading, 0) : reading);
  double value = smoothed(end());
  const double before = values_.empty() ? nothing : values_.back();
  if (take_ == Take::max) value = std::fmax(value, before);
  if (take_ == Take::min) value = std::fmin(value, before);
  if (take_ == Take::settle)
    value = value < below ? std::fmin(static_cast<double>(end()), before) : nothing;
  values_.push_back(take_ == Take::period ? period_at(end()) : value);
}

void Trace::add_to_sums(double reading) {
  const Sum before = sums_.back();
  sums_.push_back(std::isnan(reading) ? Sum{reading, 0, 0}
                                      : Sum{reading, before.total + reading, before.count + 1});
}

double Trace::smoothed(std::int64_t frame) const {
  const Sum& sum = sum_at(frame);
  if (smooth_ <= 1 || sum.count == 0) return sum.reading;
  if (sum.count <= smooth_) return sum.total / static_cast<double>(sum.count);
  return (sum.total - sum_at(frame - smooth_).total) / static_cast<double>(smooth_);
}

double Trace::period_at(std::int64_t frame) {
  if (frame - origin_ >= 2) {
    const double rise = smoothed(frame - 1) - smoothed(frame - 2);
    const double next = smoothed(frame) - smoothed(frame - 1);
    // The parabola through the three readings places the turn between frames.
    if ((rise > 0 && next <= 0) || (rise < 0 && next >= 0))
      turns_.push_back({frame, static_cast<double>(frame - origin_) - 1.5 + rise / (rise - next)});
  }
  if (turns_.size() < turns_a_swing) return nothing;
  return turns_.back().time - turns_[turns_.size() - turns_a_swing].time;
}

void Trace::forget_from(std::int64_t frame) {
  frame = std::clamp(frame, begin() + (is_resumed_ ? 1 : 0), end());
  values_.resize(static_cast<std::size_t>(frame - begin()));
  sums_.resize(std::min(sums_.size(), static_cast<std::size_t>(frame - sums_begin_)));
  while (!turns_.empty() && turns_.back().seen_at >= frame) turns_.pop_back();
}

std::string Trace::heading(std::string_view measure) const {
  const std::string span = smooth_ == all_frames ? "all" : std::to_string(smooth_);
  return words_for(take_) + std::string(measure) + (smooth_ > 1 ? ", mean of " + span : "") +
         (take_ == Take::settle ? " under " + to_text(below) : "") + ":";
}

std::int64_t Trace::readings_needed(std::int64_t last) const {
  return is_plain() || smooth_ == all_frames ? 0 : std::min(smooth_, last - origin_) + 1;
}

std::string Trace::so_far(std::string_view measure, std::int64_t last) const {
  if (last < begin() || last >= end()) return "";
  const std::int64_t base = last - readings_needed(last);
  const Sum sum = is_plain() ? Sum{} : sum_at(base);
  std::vector<double> numbers{static_cast<double>(origin_), static_cast<double>(last), at(last),
                              sum.total, static_cast<double>(sum.count)};
  const auto seen = std::ranges::upper_bound(turns_, last, {}, &Turn::seen_at) - turns_.begin();
  for (auto turn = seen - std::ptrdiff_t{turns_a_swing}; turn < seen; ++turn)
    numbers.push_back(turn < 0 ? nothing : turns_[static_cast<std::size_t>(turn)].time);
  for (std::int64_t frame = base + 1; frame <= last; ++frame)
    numbers.push_back(sum_at(frame).reading);
  std::string text = heading(measure);
  for (const double number : numbers) text += " " + to_text(number);
  return text;
}

bool Trace::resume(std::string_view measure, std::string_view so_far) {
  const std::string start = heading(measure);
  if (!so_far.starts_with(start)) return false;
  const std::vector<double> numbers = numbers_in_so_far(so_far.substr(start.size()));
  const auto whole = [&](SoFar place, std::int64_t most) {
    if (!(numbers[place] >= 0 && numbers[place] <= static_cast<double>(most))) refuse_so_far();
    return static_cast<std::int64_t>(numbers[place]);
  };
  const std::int64_t last = whole(last_place, std::int64_t{1} << 53);
  origin_ = whole(origin_place, last);
  turns_.clear();
  if (std::ssize(numbers) != readings_place + readings_needed(last)) refuse_so_far();
  is_resumed_ = true;
  first_frame_ = last;
  values_ = {numbers[value_place]};
  sums_begin_ = last - readings_needed(last);
  sums_ = {{nothing, numbers[total_place], whole(count_place, sums_begin_ + 1 - origin_)}};
  for (std::size_t i = turns_place; i < readings_place; ++i) {
    if (!std::isnan(numbers[i])) turns_.push_back({last, numbers[i]});
  }
  for (std::size_t i = readings_place; i < numbers.size(); ++i) add_to_sums(numbers[i]);
  return true;
}

double Trace::at(std::int64_t frame) const {
  return frame >= begin() && frame < end() ? values_[static_cast<std::size_t>(frame - begin())]
                                           : nothing;
}

}  // namespace ballpit
