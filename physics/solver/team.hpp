// Shares the balls out between OpenMP threads.
#pragma once

#include <algorithm>
#include <exception>

#include "physics/solver/column.hpp"

namespace ballpit::solver {

/// OpenMP's own choice: the cores that this process may use, or OMP_NUM_THREADS.
int default_threads();

/// Calls `work(index)` for each index below `count`, each on its own thread.
template <class Work>
void in_parallel(std::size_t count, Work work) {
  if (count == 1) return work(std::size_t{0});
  std::exception_ptr failure;
#pragma omp parallel for num_threads(static_cast <int>(count)) schedule(static, 1)
  for (std::size_t index = 0; index < count; ++index) {
    try {
      work(index);
    } catch (...) {
#pragma omp critical
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

/// Each member owns one run of slots, and is the only one to write to it.
class Team {
 public:
  Team() = default;
  Team(std::size_t balls, int threads)
      : balls_(balls),
        size_(std::clamp<std::size_t>(balls / fewest_balls_each, 1,
                                      static_cast<std::size_t>(threads))) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Slots slots(std::size_t member) const {
    return {boundary(member), boundary(member + 1)};
  }

  /// Calls `work(member, slots)` for every member and waits for them all.
  template <class Work>
  void run(Work work) const {
    in_parallel(size_, [&](std::size_t member) { work(member, slots(member)); });
  }

 private:
  static constexpr std::size_t fewest_balls_each = 1000;  // below this, waiting outweighs sharing

  [[nodiscard]] Slot boundary(std::size_t member) const {
    return static_cast<Slot>(member == size_ ? balls_ : balls_ * member / size_ / 16 * 16);
  }

  std::size_t balls_ = 0;
  std::size_t size_ = 1;
};

}  // namespace ballpit::solver
