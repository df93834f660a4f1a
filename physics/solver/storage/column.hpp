// An array for vector loops: aligned to a cache line, and not zeroed when it grows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>
#include <vector>

namespace ballpit::solver {

inline constexpr std::size_t cache_line = 64;
/// The most doubles in one SIMD vector. Arrays read past their end are padded by this much.
inline constexpr std::size_t max_lanes = 4;

void* allocate_column(std::size_t bytes);
void free_column(void* memory, std::size_t bytes);

template <class T>
struct ColumnAllocator {
  using value_type = T;
  ColumnAllocator() = default;
  template <class U>
  explicit ColumnAllocator(const ColumnAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_column(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) { free_column(memory, count * sizeof(T)); }
  void construct(T* /*place*/) {}  // untouched pages cost no memory
  friend bool operator==(ColumnAllocator /*a*/, ColumnAllocator /*b*/) { return true; }
};

template <class T>
using Column = std::vector<T, ColumnAllocator<T>>;

/// A ball's place in the columns. Slots are sorted by position, so they change as balls move.
using Slot = std::uint32_t;

struct Slots {
  Slot begin = 0;
  Slot end = 0;
  [[nodiscard]] bool holds(Slot slot) const { return slot - begin < end - begin; }
};

}  // namespace ballpit::solver
