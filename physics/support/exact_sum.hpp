// A sum of doubles that is the same in any order, because it adds them as integers.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace ballpit {

class ExactSum {
 public:
  void add(double value) {
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const std::uint64_t exponent = (bits >> 52) & 0x7ff;
    if (exponent == 0) return;  // zero, or under 1e-307
    const auto digits = static_cast<std::int64_t>((bits & (leading_one - 1)) | leading_one);
    bins_[exponent / bin_width] +=
        Wide{value < 0 ? -digits : digits} * (std::int64_t{1} << (exponent % bin_width));
  }

  void add(const ExactSum& other) {
    for (std::size_t i = 0; i < bins_.size(); ++i) bins_[i] += other.bins_[i];
  }

  [[nodiscard]] double value() const {
    double total = 0;
    for (std::size_t i = bins_.size(); i-- > 0;) {
      if (bins_[i] == 0) continue;
      total += std::ldexp(static_cast<double>(bins_[i]), static_cast<int>(i * bin_width) - 1075);
    }
    return total;
  }

 private:
  __extension__ using Wide = __int128;
  static constexpr std::uint64_t leading_one = std::uint64_t{1} << 52;
  static constexpr std::uint64_t bin_width = 32;  // exponents; leaves room for 2^42 terms
  std::array<Wide, 2048 / bin_width> bins_{};
};

}  // namespace ballpit
