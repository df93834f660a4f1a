// Lets the lists outlast a flow.
//
// Balls that drift far but together, as in a landslide, come no nearer to each other. What counts
// is the shear: how differently two balls have drifted that were close enough to have met since.
#pragma once

#include "physics/solver/bounds.hpp"
#include "physics/solver/search/grid.hpp"

namespace ballpit::solver {

/// It holds only scratch space.
class ShearGauge {
 public:
  /// No two balls whose anchors are within `range` have drifted farther than this from each other.
  double measure(const Balls& balls, const Grid& grid, double range, const Team& team);

 private:
  // The drifts in each tile: for each member of the team, row by row.
  std::vector<std::vector<Bounds>> tiles_;
};

}  // namespace ballpit::solver
