#include "physics/solver/storage/column.hpp"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace ballpit::solver {

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t huge_page = 2 << 20;
  if (std::align(huge_page, huge_page, memory, bytes) == nullptr) return;
  madvise(memory, bytes / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

}  // namespace ballpit::solver
