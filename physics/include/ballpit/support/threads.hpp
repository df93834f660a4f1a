// Runs work on several threads.
//
// They are oneTBB's, because there a share whose thread is not running gets done by one that is.
// OpenMP waits for it, which made a frame 200 times slower while another program used a core.
#pragma once

#include <algorithm>
#include <functional>

namespace ballpit {

/// The cores that this process may use.
int default_threads();
void share_out(std::size_t count, const std::function<void(std::size_t)>& work);

/// Calls `work(index)` for each index below `count`, side by side, and passes on any exception.
template <class Work>
void in_parallel(std::size_t count, Work work) {
  if (count == 1) return work(std::size_t{0});
  share_out(count, std::ref(work));
}

/// With under a thousand balls each, waiting outweighs sharing.
inline std::size_t threads_worth_using(std::size_t balls, int threads) {
  return std::clamp<std::size_t>(balls / 1000, 1, static_cast<std::size_t>(threads));
}

}  // namespace ballpit
