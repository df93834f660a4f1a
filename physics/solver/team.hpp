// Shares the balls out between threads.
//
// They are oneTBB's, because there a share whose thread is not running gets done by one that is.
// OpenMP waits for it, which made a frame 200 times slower while another program used a core.
#pragma once

#include <algorithm>
#include <functional>

#include "physics/solver/column.hpp"

namespace ballpit::solver {

/// The cores that this process may use.
int default_threads();
void share_out(std::size_t count, const std::function<void(std::size_t)>& work);

/// Calls `work(index)` for each index below `count`, side by side, and passes on any exception.
template <class Work>
void in_parallel(std::size_t count, Work work) {
  if (count == 1) return work(std::size_t{0});
  share_out(count, std::ref(work));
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
