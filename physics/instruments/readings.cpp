#include "ballpit/instruments/readings.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "ballpit/support/text.hpp"

namespace ballpit {

Readings::Readings(const std::vector<Expectation>& expectations) {
  std::map<std::tuple<std::int64_t, std::string, std::string, std::string>, std::size_t> by_start;
  for (const Expectation& each : expectations) {
    const std::size_t series =
        by_start
            .try_emplace({each.first_frame(), each.words() + to_text(each.below.value_or(0)),
                          each.of.value_or(Subject{}).name.value_or(""), each.so_far},
                         series_.size())
            .first->second;
    if (series == series_.size()) series_.push_back({each});
    if (each.frame > series_[series].longest.frame) series_[series].longest = each;
    series_of_.push_back(series);
  }
  for (const auto& entry : by_start) unfinished_.push_back(entry.second);
}

void Readings::take_subjects(const std::vector<Expectation>& expectations) {
  for (std::size_t i = 0; i < expectations.size(); ++i)
    series_[series_of_[i]].longest.of = expectations[i].of;
}

void Readings::observe(Meter& meter) {
  // Each frame looks only at those that are under way.
  for (auto at = unfinished_.begin(); at != unfinished_.end();) {
    auto& [longest, reading] = series_[*at];
    if (longest.first_frame() > meter.world().frame()) break;
    reading.observe(longest, meter);
    at = reading.is_due(longest) ? unfinished_.erase(at) : std::next(at);
  }
}

std::optional<double> Readings::value_of(std::size_t place, const Expectation& expectation) const {
  return series_[series_of_[place]].reading.value_at(expectation.frame);
}

void Readings::keep_in(std::vector<Expectation>& expectations, std::int64_t frame) const {
  for (std::size_t i = 0; i < expectations.size(); ++i) {
    Expectation& each = expectations[i];
    each.so_far = series_[series_of_[i]].reading.trace().so_far(
        each.measure, std::min(each.frame, each.last_kept(frame)));
  }
}

}  // namespace ballpit
