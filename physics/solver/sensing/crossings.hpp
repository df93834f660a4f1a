// When a path crosses a circle.
#pragma once

#include <span>
#include <vector>

#include "physics/solver/walls/flyer.hpp"

namespace ballpit::solver {

/// Appends the times at which the distance between two paths passes `reach`, in order. Whether they
/// start and end within reach is given, so that the count always agrees with overlaps().
void find_crossings(std::span<const Leg> a, std::span<const Leg> b, double dt, double reach,
                    bool starts_inside, bool ends_inside, std::vector<double>& times);

}  // namespace ballpit::solver
