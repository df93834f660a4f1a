// Shares the balls out between threads.
#pragma once

#include "ballpit/support/threads.hpp"
#include "physics/solver/storage/column.hpp"

namespace ballpit::solver {

/// Each member owns one run of slots, and is the only one to write to it.
class Team {
 public:
  Team() = default;
  Team(std::size_t balls, int threads)
      : balls_(balls), size_(threads_worth_using(balls, threads)), threads_(threads) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  /// Another, for work that is as much as a step of this many balls.
  [[nodiscard]] Team for_work_of(std::size_t balls, std::size_t work) const {
    Team other(work, threads_);
    return other.balls_ = balls, other;
  }
  [[nodiscard]] Slots slots(std::size_t member) const {
    return {boundary(member), boundary(member + 1)};
  }

  /// Calls `work(member, slots)` for every member and waits for them all.
  template <class Work>
  void run(Work work) const {
    in_parallel(size_, [&](std::size_t member) { work(member, slots(member)); });
  }

 private:
  [[nodiscard]] Slot boundary(std::size_t member) const {
    return static_cast<Slot>(member == size_ ? balls_ : balls_ * member / size_ / 16 * 16);
  }

  std::size_t balls_ = 0;
  std::size_t size_ = 1;
  int threads_ = 1;
};

}  // namespace ballpit::solver
