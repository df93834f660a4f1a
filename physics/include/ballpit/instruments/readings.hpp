// A scene's expectations, read as a run with no display goes by.
#pragma once

#include <list>
#include <vector>

#include "ballpit/instruments/expectation.hpp"

namespace ballpit {

class Readings {
 public:
  explicit Readings(const std::vector<Expectation>& expectations);

  /// From the same expectations, after their things have been given other ids.
  void take_subjects(const std::vector<Expectation>& expectations);
  /// To be called at every frame.
  void observe(Meter& meter);
  /// Of the expectation at this place, once its frame has come.
  [[nodiscard]] std::optional<double> value_of(std::size_t place,
                                               const Expectation& expectation) const;
  /// Gives each of the same expectations its `so_far`, for a run that is saved at this frame.
  void keep_in(std::vector<Expectation>& expectations, std::int64_t frame) const;

 private:
  /// Expectations that differ only in where they end, and so can share their samples.
  struct Series {
    Expectation longest;
    Reading reading{};
  };

  std::vector<Series> series_;
  std::vector<std::size_t> series_of_;  // each expectation
  std::list<std::size_t> unfinished_;   // series, in order of their start
};

}  // namespace ballpit
