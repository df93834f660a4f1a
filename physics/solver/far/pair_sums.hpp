// The vector loops over all pairs of sources.
//
// Each source gathers its own sums, from the first other to the last. So they are the same on any
// thread and at any width of vector, with no rounding to a grid.
//
// Within the larger of two radii, which only balls that do not meet can be, the pull is that inside
// a uniform sphere: it falls to nothing at the centre.
#pragma once

#include "physics/solver/storage/column.hpp"

namespace ballpit::solver {

struct PairSums {
  std::size_t count = 0;
  Column<double> x;
  Column<double> y;
  Column<double> squared_r;
  Column<double> source;
  // Over the others, at a distance d:
  Column<double> pull_x;  ///< source / d², toward each
  Column<double> pull_y;
  Column<double> tide;       ///< |source| / d³
  Column<double> potential;  ///< source / d

  void resize(std::size_t sources) {
    count = sources;
    for (auto* column : {&x, &y, &squared_r, &source, &pull_x, &pull_y, &tide, &potential})
      column->resize(count + max_lanes, 1);
  }
};

/// `some` has to begin at a whole vector.
void sum_pulls(PairSums& sums, Slots some);
void sum_potentials(PairSums& sums, Slots some);

}  // namespace ballpit::solver
