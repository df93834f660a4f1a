// The vector loop that fills the neighbour lists from the grid.
#pragma once

#include "physics/solver/search/neighbours.hpp"

namespace ballpit::solver {

/// Appends the pairs that the balls in `batch` are responsible for finding. Stops early after about
/// a million, and returns the slot to carry on from.
Slot find_pairs(const Grid& grid, double skin, Slots batch, Slots own, Neighbours::Share& share);

}  // namespace ballpit::solver
