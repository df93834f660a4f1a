// How many steps a frame needs.
#pragma once

#include "physics/solver/storage/balls.hpp"

namespace ballpit::solver {

/// The worst case among the balls, where n is a ball's contact count plus two.
struct Crowding {
  double spring = 0;  ///< n / mass
  double damper = 0;  ///< n² / mass
};

/// Enough for a contact between two of the lightest balls, and for links and drag.
/// Throws past limits::substeps.
int planned_substeps(const Scene& scene, double most_inv_mass, double damping_ratio);

/// A ball pressed by many others vibrates faster than any pair. Returns the steps a frame that keep
/// it stable, and throws past limits::substeps.
double substeps_for_crowd(const Settings& settings, const Extremes& extremes, double damping_ratio,
                          Crowding crowding);

}  // namespace ballpit::solver
