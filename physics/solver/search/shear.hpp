// Lets the lists outlast a flow.
//
// Balls that drift far but together, as in a landslide, come no nearer to each other. What counts
// is the shear: how differently two balls have drifted that were close enough to have met since.
#pragma once

#include "ballpit/support/arithmetic.hpp"
#include "physics/solver/search/grid.hpp"

namespace ballpit::solver {

/// It holds only scratch space.
class ShearGauge {
 public:
  /// No two balls whose anchors are within `range` have drifted farther than this from each other.
  double measure(const Balls& balls, const Grid& grid, double range, const Team& team);

 private:
  /// Holds the drifts of some balls.
  struct Spread {
    Vec2 low{1e30, 1e30};
    Vec2 high{-1e30, -1e30};

    void include(const Spread& other) {
      low = {smaller(low.x, other.low.x), smaller(low.y, other.low.y)};
      high = {larger(high.x, other.high.x), larger(high.y, other.high.y)};
    }
  };

  std::vector<std::vector<Spread>> tiles_;  // for each member of the team, row by row
};

}  // namespace ballpit::solver
