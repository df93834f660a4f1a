#include "ballpit/support/threads.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <limits>

#include "physics/support/cpu_quota.hpp"

namespace ballpit {
namespace {

int cores_allowed() {
  static const int cores = cores_in_quota().value_or(std::numeric_limits<int>::max());
  return cores;
}

}  // namespace

int default_threads() { return std::min(tbb::this_task_arena::max_concurrency(), cores_allowed()); }

void share_out(std::size_t count, const std::function<void(std::size_t)>& work) {
  const auto share = [&] {
    // Isolated, as a step must not be cut short when some task around it is cancelled.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    // Static, so that a share tends to stay with the core whose cache holds it.
    tbb::parallel_for(std::size_t{0}, count, work, tbb::static_partitioner{}, context);
  };
  if (tbb::this_task_arena::max_concurrency() <= cores_allowed()) return share();
  // Any work wakes all of an arena's threads, and those that find none spin away the quota.
  static tbb::task_arena within_quota(cores_allowed());
  within_quota.execute(share);
}

}  // namespace ballpit
