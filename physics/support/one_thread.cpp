// Stands in for threads.cpp where there are no threads, as in a page opened from a disk.
#include "ballpit/support/threads.hpp"

namespace ballpit {

int default_threads() { return 1; }

void share_out(std::size_t count, const std::function<void(std::size_t)>& work) {
  for (std::size_t index = 0; index < count; ++index) work(index);
}

}  // namespace ballpit
