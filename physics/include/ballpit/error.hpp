// How the library refuses bad arguments, and the limits it holds a world to.
#pragma once

#include <cstddef>
#include <stdexcept>

namespace ballpit {

/// Thrown in every build type. The message names the cause and, where there is one, the fix.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace limits {
inline constexpr std::size_t balls = 2'000'000;
inline constexpr std::size_t parts =
    10'000;                                 ///< each of segments, arcs, ranges, emitters and links
inline constexpr std::size_t pulleys = 64;  ///< of one rope
inline constexpr std::size_t pairs = 32'000'000;  ///< balls on each other, or balls in ranges
inline constexpr int substeps = 10'000;           ///< a frame
inline constexpr double box_side = 1'000'000;     ///< px
inline constexpr double coordinate = 1e7;         ///< px either way from the origin
inline constexpr double smallest_radius = 0.01;   ///< px
}  // namespace limits

}  // namespace ballpit
