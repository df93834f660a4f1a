#include "ballpit/instruments/expectation.hpp"

#include <algorithm>
#include <cmath>

#include "physics/instruments/signal_keys.hpp"

namespace ballpit {

Schema describe(const Expectation& /*expectation*/) {
  constexpr Number when{quantities::time, {0, 1e15}};
  constexpr Number amount = numbers::of_subject;
  return {"expect",
          {needed(key<&Expectation::frame>("frame", "When to measure.", when)),
           key<&Expectation::since>("since", "Take the mean from this frame on.", when),
           signal_keys<Expectation>(),
           or_formula(key<&Expectation::value>("value", "The value wanted.", amount)),
           or_formula(key<&Expectation::within>("within", "How far from it will do.",
                                                {amount.quantity, {0, amount.allowed.max}})),
           or_formula(key<&Expectation::min>("min", "The least that will do.", amount)),
           or_formula(key<&Expectation::max>("max", "The most that will do.", amount)),
           key<&Expectation::why>("why", "Where the wanted value comes from.")}};
}

void Expectation::check() const {
  if (value.has_value() != within.has_value()) {
    throw Error("value and within go together; within = 0 asks for the exact value");
  }
  if (value.has_value() == (min || max))
    throw Error("give either value and within, or min and/or max");
  if (formulas.empty() && min && max && *min > *max)
    throw Error("min is above max, so nothing could pass");
  if (since && *since > frame) throw Error("since must not be after frame");
  if (take != Take::value && !since) throw Error("take needs frames to go by; add since = 0");
  static_cast<void>(starting_trace());
}

Trace Expectation::starting_trace() const {
  Trace fresh =
      new_trace(first_frame(), take == Take::value && !is_count() ? Trace::all_frames : 1);
  Trace saved = fresh;
  const bool fits =
      saved.resume(measure, so_far) && saved.origin() == first_frame() && saved.begin() <= frame;
  return fits ? saved : fresh;
}

bool Expectation::accepts(double measured) const {
  if (value) return std::abs(measured - *value) <= within.value_or(0);
  return measured >= min.value_or(measured) && measured <= max.value_or(measured);
}

std::string Expectation::subject(const Scale& scale) const {
  const std::string what = (take == Take::value && since && !is_count() ? "mean " : "") + words();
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
    const double shown = scale.shown(each.value_or(0), kind);
    return to_text(formulas.empty() ? shown : to_digits(shown, 8));
  };
  const std::string unit = scale.si && !kind.si.empty() ? " " + std::string(kind.si) : "";
  if (value) return number(value) + (within == 0.0 ? "" : " ± " + number(within)) + unit;
  if (min && max) return number(min) + " to " + number(max) + unit;
  return (min ? "at least " + number(min) : "at most " + number(max)) + unit;
}

void Reading::observe(const Expectation& expectation, Meter& meter) {
  const std::int64_t now = meter.world().frame();
  if (trace_.values().empty() && now >= expectation.first_frame())
    trace_ = expectation.starting_trace();
  if (now != trace_.end() || now < expectation.first_frame() || now > expectation.frame) return;
  trace_.add(meter.read(expectation).value_or(NAN));
}

std::optional<double> Reading::value_at(std::int64_t frame) const {
  const double found = trace_.at(frame);
  return std::isnan(found) || !trace_.is_unbroken_to(frame) ? std::nullopt : std::optional(found);
}

}  // namespace ballpit
