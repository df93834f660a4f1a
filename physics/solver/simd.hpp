// Vec2 arithmetic on Highway vectors. Included once for each instruction set.
//
// Only correctly rounded operations appear in the kernels: no fused multiply-add and no approximate
// reciprocal. That is why every instruction set gives the same bits.
#if defined(BALLPIT_SIMD_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef BALLPIT_SIMD_HPP
#undef BALLPIT_SIMD_HPP
#else
#define BALLPIT_SIMD_HPP
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstring>
#include <type_traits>
#include <vector>

#include "ballpit/geometry.hpp"
#include "physics/rule.hpp"
#include "physics/solver/search/neighbours.hpp"

HWY_BEFORE_NAMESPACE();
namespace ballpit::solver::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Wide = hn::ScalableTag<double>;
using Single = hn::CappedTag<double, 1>;
using WidePairs = hn::RebindToUnsigned<Wide>;
using Numbers = hn::Vec<Wide>;
inline constexpr Slot lanes = hn::MaxLanes(Wide{});
static_assert(lanes <= max_lanes, "this target is wider than the padding and the tables of pack()");

/// Calls `loop(Wide, Slots)` for as many slots as fill whole vectors, then with Single for the
/// rest.
template <class Loop>
HWY_INLINE void in_lanes(Slots slots, Loop loop) {
  const Slot leftovers = slots.end - (slots.end - slots.begin) % lanes;
  loop(Wide{}, Slots{slots.begin, leftovers});
  loop(Single{}, Slots{leftovers, slots.end});
}

HWY_INLINE Numbers all(double value) { return hn::Set(Wide{}, value); }

// What rule.hpp does to a double, it can do to a vector, or to one of each.
template <class V>
concept Vector = requires(V v) {
  v.raw;
};
template <Vector V>
HWY_INLINE V like(V /*shape*/, double value) {
  return hn::Set(hn::DFromV<V>{}, value);
}
template <Vector V>
HWY_INLINE V like(V /*shape*/, V value) {
  return value;
}
template <Vector V>
HWY_INLINE V operator*(V a, double b) {
  return a * like(a, b);
}
template <Vector V>
HWY_INLINE V operator*(double a, V b) {
  return like(b, a) * b;
}
template <Vector V>
HWY_INLINE V operator/(double a, V b) {
  return like(b, a) / b;
}
template <Vector V>
HWY_INLINE V operator-(V a, double b) {
  return a - like(a, b);
}
template <Vector V>
HWY_INLINE V larger(V a, auto b) {
  return hn::Max(a, like(a, b));
}
template <Vector V>
HWY_INLINE V smaller(V a, auto b) {
  return hn::Min(a, like(a, b));
}
template <Vector V>
HWY_INLINE V root(V a) {
  return hn::Sqrt(a);
}
using ::ballpit::larger;
using ::ballpit::root;
using ::ballpit::smaller;

/// A Vec2 in each lane.
template <class V>
struct Points {
  V x;
  V y;
};
template <class V>
HWY_INLINE Points<V> operator+(Points<V> a, Points<V> b) {
  return {a.x + b.x, a.y + b.y};
}
template <class V>
HWY_INLINE Points<V> operator-(Points<V> a, Points<V> b) {
  return {a.x - b.x, a.y - b.y};
}
template <class V>
HWY_INLINE Points<V> operator*(Points<V> a, V k) {
  return {a.x * k, a.y * k};
}
template <class V>
HWY_INLINE V dot(Points<V> a, Points<V> b) {
  return a.x * b.x + a.y * b.y;
}
/// At least the length, and cheaper.
template <class V>
HWY_INLINE V taxicab(Points<V> a) {
  return hn::Abs(a.x) + hn::Abs(a.y);
}
template <class Mask, class V>
HWY_INLINE Points<V> choose(Mask mask, Points<V> yes, Points<V> no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y)};
}

/// The points `place(first)`, `place(first + 2)` and so on, side by side.
template <class D, class Place>
HWY_INLINE hn::Vec<D> load_every_other(D d, Place place, std::size_t first) {
  constexpr std::size_t count = hn::MaxLanes(D{});
  if constexpr (count <= 2) {
    return hn::LoadU(d, place(first));
  } else {
#if HWY_TARGET != HWY_SCALAR
    const hn::Half<D> half;
    return hn::Combine(d, load_every_other(half, place, first + count / 2),
                       load_every_other(half, place, first));
#endif
  }
}

/// Parts x from y. Fed by load_every_other(), it needs no slow shuffle across a vector's halves.
template <class D, class V>
HWY_INLINE Points<V> unzip([[maybe_unused]] D d, V even, V odd) {
#if HWY_TARGET == HWY_SCALAR
  return {even, odd};
#else
  return {hn::InterleaveLower(d, even, odd), hn::InterleaveUpper(d, even, odd)};
#endif
}

/// `from[0]`, `from[stride]` and so on.
template <class D>
HWY_INLINE Points<hn::Vec<D>> load(D d, const Vec2* from, std::size_t stride = 1) {
  if constexpr (hn::MaxLanes(D{}) == 1) {
    return {hn::Set(d, from->x), hn::Set(d, from->y)};
  } else {
    const auto row = [=](std::size_t lane) { return &from[lane * stride].x; };
    return unzip(d, load_every_other(d, row, 0), load_every_other(d, row, 1));
  }
}

/// The reverse of load_every_other(), to `to[0]`, `to[2]` and so on.
template <class D>
HWY_INLINE void store_every_other(hn::Vec<D> points, D d, Vec2* to) {
  constexpr std::size_t count = hn::MaxLanes(D{});
  if constexpr (count <= 2) {
    hn::StoreU(points, d, reinterpret_cast<double*>(to));
  } else {
#if HWY_TARGET != HWY_SCALAR
    const hn::Half<D> half;
    store_every_other(hn::LowerHalf(half, points), half, to);
    store_every_other(hn::UpperHalf(half, points), half, to + count / 2);
#endif
  }
}

template <class D>
HWY_INLINE void store(Points<hn::Vec<D>> points, [[maybe_unused]] D d, Vec2* to) {
  if constexpr (hn::MaxLanes(D{}) == 1) {
    // For Arm, GCC 12 never finishes optimising an interleaved store of one lane.
    *to = {hn::GetLane(points.x), hn::GetLane(points.y)};
  } else {
#if HWY_TARGET != HWY_SCALAR
    store_every_other(hn::InterleaveLower(d, points.x, points.y), d, to);
    store_every_other(hn::InterleaveUpper(d, points.x, points.y), d, to + 1);
#endif
  }
}

template <class D>
HWY_INLINE double largest(D d, hn::Vec<D> values) {
  return hn::GetLane(hn::MaxOfLanes(d, values));
}

/// Bit i is set if lane i is.
template <class D>
HWY_INLINE std::uint8_t bits_of(D d, hn::Mask<D> mask) {
#if HWY_TARGET == HWY_WASM  // Highway does not use this instruction
  return static_cast<std::uint8_t>(wasm_i64x2_bitmask(mask.raw) & ((1U << hn::MaxLanes(d)) - 1));
#else
  std::uint8_t bytes[8];  // NOLINT(modernize-avoid-c-arrays)
  hn::StoreMaskBits(d, mask, bytes);
  return bytes[0];
#endif
}

/// Appends the slots of the `chosen` lanes, of a vector that starts at `first`.
template <class D>
HWY_INLINE void list_slots(D d, hn::Mask<D> chosen, std::size_t first, std::vector<Slot>& slots) {
  for (unsigned bits = bits_of(d, chosen); bits != 0; bits &= bits - 1)
    [[unlikely]] slots.push_back(static_cast<Slot>(first) +
                                 static_cast<Slot>(std::countr_zero(bits)));
}

/// For each set of chosen lanes, where each 32-bit half of the result comes from.
struct alignas(cache_line) Shuffles {
  using Table = std::array<std::array<std::int32_t, 2 * max_lanes>, 1 << max_lanes>;
  Table pack{};
  Table unpack{};
};
inline constexpr Shuffles shuffles = [] {
  // WebAssembly shuffles only bytes, so there an entry names the four bytes of a half.
  const auto entry = [](std::size_t half) {
    return static_cast<std::int32_t>(HWY_TARGET == HWY_WASM ? half * 0x04040404 + 0x03020100
                                                            : half);
  };
  Shuffles made;
  for (std::size_t chosen = 0; chosen < made.pack.size(); ++chosen) {
    for (std::size_t half = 0, packed = 0; half < 2 * max_lanes; ++half) {
      if ((chosen >> half / 2 & 1) == 0) continue;
      made.pack[chosen][packed] = entry(half);
      made.unpack[chosen][half] = entry(packed++);
    }
  }
  return made;
}();

// Highway's Compress would have GCC copy its table onto the stack at each call: ten times the cost.
template <class V>
HWY_INLINE V shuffled(V values, [[maybe_unused]] const std::int32_t* order) {
#if HWY_TARGET == HWY_SCALAR
  return values;
#elif HWY_TARGET == HWY_WASM
  return V{wasm_i8x16_swizzle(values.raw, wasm_v128_load(order))};
#else
  const hn::Repartition<std::uint32_t, Wide> halves;
  return hn::BitCast(hn::DFromV<V>{}, hn::TableLookupLanes(hn::BitCast(halves, values),
                                                           hn::SetTableIndices(halves, order)));
#endif
}

/// Writes the lanes whose bits are `chosen` one after another, overwriting up to a whole vector.
/// Returns how many.
template <class V, class T>
HWY_INLINE std::size_t pack(V values, std::uint8_t chosen, T* to) {
  hn::StoreU(shuffled(values, shuffles.pack[chosen].data()), hn::DFromV<V>{}, to);
  return hwy::PopCount(chosen);
}

/// The reverse, with 0 in the other lanes.
HWY_INLINE std::size_t unpack(const double* from, std::uint8_t chosen, double* to) {
  const Wide d;
  const std::array<std::uint8_t, 8> bits{chosen};
  const Numbers spread = shuffled(hn::LoadU(d, from), shuffles.unpack[chosen].data());
  hn::StoreU(hn::IfThenElseZero(hn::LoadMaskBits(d, bits.data()), spread), d, to);
  return hwy::PopCount(chosen);
}

/// Calls `visit(first + lane, parts...)` for each lane. End to end, the parts hold its x and y.
template <class V, class Visit>
HWY_INLINE void for_each_lane(std::size_t first, Points<V> a, const Visit& visit) {
#if HWY_TARGET == HWY_SCALAR
  visit(first, a.x, a.y);
#else
  const hn::DFromV<V> d;
  const auto [even, odd] = unzip(d, a.x, a.y);  // which is its own reverse
  if constexpr (lanes == 2) {
    visit(first, even), visit(first + 1, odd);
  } else {
    const hn::Half<hn::DFromV<V>> half;
    visit(first, hn::LowerHalf(half, even)), visit(first + 1, hn::LowerHalf(half, odd));
    visit(first + 2, hn::UpperHalf(half, even)), visit(first + 3, hn::UpperHalf(half, odd));
  }
#endif
}

/// The same with the x and y of `a`, then those of `b`.
template <class V, class Visit>
HWY_INLINE void for_each_lane(std::size_t first, Points<V> a, Points<V> b, const Visit& visit) {
#if HWY_TARGET == HWY_SCALAR
  visit(first, a.x, a.y, b.x, b.y);
#else
  const hn::DFromV<V> d;
  const auto [even_a, odd_a] = unzip(d, a.x, a.y);
  const auto [even_b, odd_b] = unzip(d, b.x, b.y);
  if constexpr (lanes == 2) {
    visit(first, even_a, even_b), visit(first + 1, odd_a, odd_b);
  } else {
    visit(first, hn::ConcatLowerLower(d, even_b, even_a));
    visit(first + 1, hn::ConcatLowerLower(d, odd_b, odd_a));
    visit(first + 2, hn::ConcatUpperUpper(d, even_b, even_a));
    visit(first + 3, hn::ConcatUpperUpper(d, odd_b, odd_a));
  }
#endif
}

/// `column[doubled / 2]`, with no shift.
template <class T>
HWY_INLINE T& at_doubled(T* column, std::size_t doubled) {
  using Byte = std::conditional_t<std::is_const_v<T>, const char, char>;
  constexpr std::size_t half_size = sizeof(T) / 2;
  return *reinterpret_cast<T*>(reinterpret_cast<Byte*>(column) + doubled * half_size);
}

/// Twice the slot at one end of a pair: 0 for the first ball, 1 for the second.
HWY_INLINE std::size_t doubled_slot(const Pair* pair, std::size_t end) {
  static_assert(std::endian::native == std::endian::little);
  std::uint32_t half = 0;
  std::memcpy(&half, reinterpret_cast<const char*>(pair) + end * sizeof half, sizeof half);
  return half;
}

struct Ends {
  Numbers first;
  Numbers second;
};

/// Loads one number at a time, which is faster than gather instructions.
template <class D>
HWY_INLINE hn::Vec<D> at_end(D d, const double* column, const Pair* pairs, std::size_t end) {
  constexpr std::size_t count = hn::MaxLanes(D{});
  if constexpr (count == 1) {
    return hn::Set(d, at_doubled(column, doubled_slot(pairs, end)));
  } else {
#if HWY_TARGET != HWY_SCALAR
    const hn::Half<D> half;
    return hn::Combine(d, at_end(half, column, pairs + count / 2, end),
                       at_end(half, column, pairs, end));
#endif
  }
}

HWY_INLINE Ends at_ends(const double* column, const Pair* pairs) {
  return {at_end(Wide{}, column, pairs, 0), at_end(Wide{}, column, pairs, 1)};
}

/// The second ball's value minus the first's, for a vector's worth of pairs. Loading x and y
/// together and shuffling them apart is much faster than gather instructions.
HWY_INLINE Points<Numbers> difference(const Vec2* column, const Pair* pairs) {
  const Wide d;
  const auto* const numbers = reinterpret_cast<const double*>(column);
  const auto first = [=](std::size_t lane) { return numbers + doubled_slot(pairs + lane, 0); };
  const auto second = [=](std::size_t lane) { return numbers + doubled_slot(pairs + lane, 1); };
#if HWY_TARGET == HWY_SCALAR
  return {hn::Set(d, second(0)[0] - first(0)[0]), hn::Set(d, second(0)[1] - first(0)[1])};
#else
  return unzip(d, load_every_other(d, second, 0) - load_every_other(d, first, 0),
               load_every_other(d, second, 1) - load_every_other(d, first, 1));
#endif
}

// The rule once more, compiled for this instruction set.
#undef BALLPIT_RULE_HPP
#include "physics/rule.hpp"
namespace rule = ballpit::rule;

}  // namespace ballpit::solver::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
