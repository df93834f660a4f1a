#include "physics/support/threads.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace ballpit {

int default_threads() { return tbb::this_task_arena::max_concurrency(); }

void share_out(std::size_t count, const std::function<void(std::size_t)>& work) {
  // Isolated, as a step must not be cut short when some task around it is cancelled.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  // Static, so that a share tends to stay with the core whose cache holds it.
  tbb::parallel_for(std::size_t{0}, count, work, tbb::static_partitioner{}, context);
}

}  // namespace ballpit
