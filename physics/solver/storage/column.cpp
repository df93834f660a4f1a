#include "physics/solver/storage/column.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace ballpit::solver {

#ifdef __linux__
// A long column gets pages of its own. malloc would keep those of each one that has been outgrown,
// a fifth of all the memory. Huge pages save a tenth of the time with a million balls.
constexpr std::size_t long_column = 1 << 20;  // bytes
#endif

void* allocate_column(std::size_t bytes) {
#ifdef __linux__
  if (bytes >= long_column) {
    void* const pages =
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    madvise(pages, bytes, MADV_HUGEPAGE);
    return pages;
  }
#endif
  return ::operator new (bytes, std::align_val_t{cache_line});
}

void free_column(void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  if (bytes >= long_column) return static_cast<void>(munmap(memory, bytes));
#endif
  ::operator delete (memory, std::align_val_t{cache_line});
}

}  // namespace ballpit::solver
