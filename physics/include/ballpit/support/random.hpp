// Our own generator and distributions: the standard ones differ between libraries.
#pragma once

#include <cstdint>

namespace ballpit {

/// The SplitMix64 finaliser: every input bit affects every output bit.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

class Random {
 public:
  /// Streams of one seed are independent, so adding a fill does not change the others.
  explicit constexpr Random(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(scramble(scramble(seed + increment) + stream)) {}

  constexpr std::uint64_t bits() { return scramble(state_ += increment); }
  constexpr double uniform(double low, double high) {
    return low + (high - low) * (static_cast<double>(bits() >> 11) * 0x1p-53);
  }
  constexpr double either_way(double size) { return uniform(-size, size); }
  constexpr std::uint64_t below(std::uint64_t count) { return bits() % count; }

 private:
  static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15;
  std::uint64_t state_;
};

}  // namespace ballpit
