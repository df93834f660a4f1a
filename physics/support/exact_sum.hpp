// A sum of doubles that is the same in any order, because it adds them as integers.
#pragma once

#include <algorithm>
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
    const std::int64_t minus = static_cast<std::int64_t>(bits) >> 63;  // 0 or -1, with no branch
    used_ |= std::uint64_t{1} << (exponent / bin_width);
    bins_[exponent / bin_width] +=
        Wide{(digits ^ minus) - minus} * (std::int64_t{1} << (exponent % bin_width));
  }

  /// Adds `term(i)` for each i from `begin` to `end`. It goes a batch at a time, as the bin depends
  /// on the term, and adding in the same loop would stall it.
  void add_each(std::uint32_t begin, std::uint32_t end, auto term) {
    std::array<double, 64> terms;
    for (std::uint32_t first = begin; first < end; first += terms.size()) {
      const std::uint32_t count = std::min<std::uint32_t>(terms.size(), end - first);
      for (std::uint32_t i = 0; i < count; ++i) terms[i] = term(first + i);
      for (std::uint32_t i = 0; i < count; ++i) add(terms[i]);
    }
  }

  void add(const ExactSum& other) {
    other.for_used_bins([&](std::size_t i) { bins_[i] += other.bins_[i]; });
    used_ |= other.used_;
  }

  /// Adds the other, and leaves it at zero.
  void take(ExactSum& other) {
    add(other);
    other.clear();
  }

  /// Returns the sum, and leaves it at zero.
  double take_value() {
    const double total = value();
    clear();
    return total;
  }

  [[nodiscard]] double value() const {
    double total = 0;
    for_used_bins([&](std::size_t i) {
      total += std::ldexp(static_cast<double>(bins_[i]), static_cast<int>(i * bin_width) - 1075);
    });
    return total;
  }

  void clear() {
    for_used_bins([&](std::size_t i) { bins_[i] = 0; });
    used_ = 0;
  }

 private:
  /// From the largest down. There are few, and a small world sums them every frame.
  void for_used_bins(auto visit) const {
    for (std::uint64_t left = used_; left != 0; left -= std::bit_floor(left))
      visit(static_cast<std::size_t>(63 - std::countl_zero(left)));
  }

  __extension__ using Wide = __int128;
  static constexpr std::uint64_t leading_one = std::uint64_t{1} << 52;
  static constexpr std::uint64_t bin_width = 32;  // exponents; leaves room for 2^42 terms
  std::array<Wide, 2048 / bin_width> bins_{};
  std::uint64_t used_ = 0;  // a bit for each bin
};

}  // namespace ballpit
