#include "physics/instruments/expectation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "physics/instruments/gauge_keys.hpp"

namespace ballpit {

template <>
const Schema& schema_of<Expectation>() {
  const auto when = [](std::string_view name, std::string_view help, bool required) {
    return Field{.name = name,
                 .help = help,
                 .quantity = quantities::time,
                 .allowed = {0, 1e15},
                 .required = required};
  };
  const auto amount = [](std::string_view name, std::string_view help, double least = -1e300) {
    return Field{
        .name = name, .help = help, .quantity = quantities::of_subject, .allowed = {least, 1e300}};
  };
  static const GaugeKeys<Expectation> keys;
  static const Schema schema{
      "expect",
      {bind<&Expectation::frame>(when("frame", "When to measure.", true)),
       bind<&Expectation::since>(when("since", "Take the mean from this frame on.", false)),
       keys.ball, keys.range, keys.measure,
       bind<&Expectation::value>(amount("value", "The value wanted.")),
       bind<&Expectation::within>(amount("within", "How far from it will do.", 0)),
       bind<&Expectation::min>(amount("min", "The least that will do.")),
       bind<&Expectation::max>(amount("max", "The most that will do.")),
       bind<&Expectation::why>({.name = "why", .help = "Where the wanted value comes from."}),
       keys.segment, keys.arc, keys.link, keys.only, keys.take}};
  return schema;
}

void Expectation::check() const {
  gauge_of(*this).check();
  if (value.has_value() != within.has_value()) {
    throw Error("value and within go together; within = 0 asks for the exact value");
  }
  if (value.has_value() == (min || max))
    throw Error("give either value and within, or min and/or max");
  if (min && max && *min > *max) throw Error("min is above max, so nothing could pass");
  if (since && *since > frame) throw Error("since must not be after frame");
  if (take != Take::value && !since) throw Error("take needs frames to go by; add since = 0");
}

Quantity Expectation::quantity() const {
  return take == Take::period ? quantities::time : gauge_of(*this).info().quantity;
}

bool Expectation::accepts(double measured) const {
  if (value) return std::abs(measured - *value) <= within.value_or(0);
  return measured >= min.value_or(measured) && measured <= max.value_or(measured);
}

std::string Expectation::subject(const Scale& scale) const {
  const std::string what = (take != Take::value ? words_for(take)
                            : since             ? "mean "
                                                : "") +
                           gauge_of(*this).name();
  if (!scale.si) {
    return what + (since ? " over frames " + std::to_string(*since) + " to " : " at frame ") +
           std::to_string(frame);
  }
  const auto time = [&](std::int64_t at) {
    return scale.text(static_cast<double>(at), quantities::time, 6);
  };
  return what + (since ? " from " + time(*since) + " to " : " at ") + time(frame);
}

std::string Expectation::wanted(const Scale& scale) const {
  const Quantity kind = quantity();
  const auto number = [&](std::optional<double> each) {
    return to_text(scale.shown(each.value_or(0), kind));
  };
  const std::string unit = scale.si && !kind.si.empty() ? " " + std::string(kind.si) : "";
  if (value) return number(value) + (within == 0.0 ? "" : " ± " + number(within)) + unit;
  if (min && max) return number(min) + " to " + number(max) + unit;
  return (min ? "at least " + number(min) : "at most " + number(max)) + unit;
}

void Reading::observe(const Expectation& expectation, Meter& meter) {
  const std::int64_t next =
      samples_.empty() ? expectation.since.value_or(expectation.frame) : last_frame_ + 1;
  if (meter.world().frame() != next || next > expectation.frame) return;
  samples_.push_back(
      meter.read(gauge_of(expectation)).value_or(std::numeric_limits<double>::quiet_NaN()));
  totals_.push_back((totals_.empty() ? 0 : totals_.back()) + samples_.back());
  last_frame_ = next;
  take_ = expectation.take;
}

std::optional<double> Reading::value() const {
  if (totals_.empty() || std::isnan(totals_.back())) return std::nullopt;
  if (take_ == Take::value) return totals_.back() / static_cast<double>(totals_.size());
  Trace trace(0, take_);
  for (const double sample : samples_) trace.add(sample);
  const double result = trace.values().back();
  return std::isnan(result) ? std::nullopt : std::optional(result);
}

void Reading::forget_from(std::int64_t frame) {
  for (; !samples_.empty() && last_frame_ >= frame; --last_frame_) samples_.pop_back();
  totals_.resize(samples_.size());
  if (samples_.empty()) last_frame_ = -1;
}

}  // namespace ballpit
