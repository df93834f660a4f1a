// What should come of a run, and what did.
#pragma once

#include "physics/instruments/gauge.hpp"
#include "physics/instruments/trace.hpp"
#include "physics/schema/units.hpp"

namespace ballpit {

struct Expectation {
  std::int64_t frame = 0;
  std::optional<std::int64_t> since{};  ///< go by all the frames from this one on
  std::optional<Id> ball{};
  std::optional<std::string> range{};
  std::string measure{};
  std::optional<double> value{};
  std::optional<double> within{};
  std::optional<double> min{};
  std::optional<double> max{};
  std::string why{};
  std::optional<Id> segment{};
  std::optional<Id> arc{};
  std::optional<Id> link{};
  std::optional<Color> only{};
  Take take = Take::value;

  /// Throws Error unless the keys make sense together.
  void check() const;
  [[nodiscard]] Quantity quantity() const;
  [[nodiscard]] bool accepts(double measured) const;
  [[nodiscard]] std::string subject(const Scale& scale = {}) const;  ///< "ball 0 y at frame 60"
  [[nodiscard]] std::string wanted(const Scale& scale = {}) const;   ///< "280 ± 0.01"
};
template <>
const Schema& schema_of<Expectation>();

/// Gathers one expectation's measured value as the frames go by, in any order and any number of
/// times.
class Reading {
 public:
  void observe(const Expectation& expectation, Meter& meter);
  [[nodiscard]] bool is_due(const Expectation& expectation) const {
    return last_frame_ == expectation.frame;
  }
  /// What it comes to so far. Nothing if it has not begun, or its subject was missing.
  [[nodiscard]] std::optional<double> value() const;
  /// Drops what was seen from this frame on, because the run has changed there.
  void forget_from(std::int64_t frame);

 private:
  std::vector<double> samples_;  // NaN where the subject was missing
  std::vector<double> totals_;   // of the samples up to each
  std::int64_t last_frame_ = -1;
  Take take_ = Take::value;
};

}  // namespace ballpit
