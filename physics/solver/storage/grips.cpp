#include "physics/solver/storage/grips.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace ballpit::solver {

void Grips::Chains::link(const std::vector<Grip>& records, Id Grip::*key) {
  if (next.size() == records.size()) return;
  heads.assign(2 * records.size() + 64, end);
  next.resize(records.size());
  for (std::uint32_t at = 0; at < records.size(); ++at)
    next[at] = std::exchange(heads[bucket(records[at].*key)], at);
}

void Grips::clear() {
  records_.clear();
  by_lower_.next.clear();
  by_higher_.next.clear();
}

void Grips::swap_records(Grips& other) {
  records_.swap(other.records_);
  std::swap(by_lower_, other.by_lower_);
  std::swap(by_higher_, other.by_higher_);
}

void Grips::sum_squares() {
  squares = {};
  for (const Grip& grip : records_) squares.add(Strain{grip.stretch, grip.twist}.squared());
}

void Grips::release(Id ball) {
  const auto release_at = [&](Chains& chains, Id Grip::*key) {
    chains.link(records_, key);
    for (std::uint32_t at = chains.first(ball); at != Chains::end; at = chains.next[at]) {
      Grip& grip = records_[at];
      if (grip.*key != ball) continue;
      squares.add(-Strain{grip.stretch, grip.twist}.squared());
      grip.stretch = grip.twist = 0;
    }
  };
  release_at(by_lower_, &Grip::ball);
  release_at(by_higher_, &Grip::other);
}

// A bucket sort, because the window takes a snapshot for each picture.
std::vector<Grip> Grips::by_ids() const {
  std::uint64_t highest = 0;
  for_each([&](const Grip& grip) { highest = std::max<std::uint64_t>(highest, grip.ball); });
  int shift = 0;
  while (highest >> shift > records_.size()) ++shift;
  const auto bucket = [&](std::uint64_t id) { return static_cast<std::size_t>(id >> shift); };

  std::vector<std::uint32_t> starts(bucket(highest) + 2);
  for_each([&](const Grip& grip) { ++starts[bucket(grip.ball)]; });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Grip> sorted(starts.back());
  for_each([&](const Grip& grip) { sorted[--starts[bucket(grip.ball)]] = grip; });
  for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
    std::ranges::sort(sorted.begin() + starts[i], sorted.begin() + starts[i + 1], {},
                      [](const Grip& grip) { return std::uint64_t{grip.ball} << 32 | grip.other; });
  }
  return sorted;
}

}  // namespace ballpit::solver
