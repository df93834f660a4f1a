// A browser's limits. Together they keep within the 2 GiB that the page may have.
#pragma once

#include <cstddef>

namespace ballpit::app::browser {

inline constexpr std::size_t most_balls = 200'000;
inline constexpr std::size_t history_mib = 128;
inline constexpr std::size_t largest_file_mib = 64;

}  // namespace ballpit::app::browser
