// What should come of a run, and what did.
#pragma once

#include "ballpit/instruments/signal.hpp"
#include "ballpit/schema/units.hpp"

namespace ballpit {

/// A signal, a span of frames and a bound.
struct Expectation : Signal {
  std::int64_t frame = 0;
  std::optional<std::int64_t> since{};  ///< go by all the frames from this one on
  std::optional<double> value{};
  std::optional<double> within{};
  std::optional<double> min{};
  std::optional<double> max{};
  std::string why{};
  std::string so_far{};  ///< in a saved run, from Trace::so_far()
  Formulas formulas{};

  /// Throws Error unless the keys make sense together.
  void check() const;
  [[nodiscard]] std::int64_t first_frame() const { return since.value_or(is_count() ? 0 : frame); }
  /// Whether its value was only ever measured, and has no theory behind it.
  [[nodiscard]] bool is_pin() const { return value && why.empty() && !formulas.contains("value"); }
  /// What has been read of it before a run starts: nothing, unless `so_far` is of its frames.
  [[nodiscard]] Trace starting_trace() const;
  [[nodiscard]] bool accepts(double measured) const;
  [[nodiscard]] std::string subject(const Scale& scale = {}) const;  ///< "ball 0 y at frame 60"
  [[nodiscard]] std::string wanted(const Scale& scale = {}) const;   ///< "280 ± 0.01"
};
Schema describe(const Expectation& expectation);

/// Gathers one expectation's measured value as the frames go by, in any order and any number of
/// times.
class Reading {
 public:
  void observe(const Expectation& expectation, Meter& meter);
  [[nodiscard]] bool is_due(const Expectation& expectation) const {
    return trace_.end() > expectation.frame;
  }
  /// What it comes to so far. Nothing if it has not begun, or its subject was missing.
  [[nodiscard]] std::optional<double> value() const { return value_at(trace_.end() - 1); }
  [[nodiscard]] std::optional<double> value_at(std::int64_t frame) const;
  [[nodiscard]] const Trace& trace() const { return trace_; }
  /// Drops what was seen from this frame on, because the run has changed there.
  void forget_from(std::int64_t frame) { trace_.forget_from(frame); }

 private:
  Trace trace_;
};

}  // namespace ballpit
