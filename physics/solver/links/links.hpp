// The shape of a link.
#pragma once

#include <array>

#include "physics/solver/storage/forces.hpp"

namespace ballpit::solver {

/// A rod or rope stretches by this many px for each px/frame² that its tension would give its ends.
/// That is too little to see, and enough to share a load between rods that brace each other.
inline constexpr double rod_give = 1e-8;

/// A link between two points.
struct Course {
  Course(const Link& link, Vec2 first, Vec2 second);

  double distance;
  std::array<Vec2, 2> pulls;  ///< the way that it draws each end
};

/// Along the link, over its pulleys.
double length_of(const Link& link, const Balls& balls);
/// From its first pulley to its last.
double length_between_pulleys(const Link& link);
/// What a rod or rope holds in its give.
double rod_energy(const Link& link, const Balls& balls);

}  // namespace ballpit::solver
