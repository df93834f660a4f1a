// How many steps a frame needs.
#pragma once

#include <algorithm>
#include <numbers>

#include "physics/solver/storage/balls.hpp"

namespace ballpit::solver {

/// The worst case among the balls, where n is a ball's contact count plus two.
struct Crowding {
  double spring = 0;  ///< n / mass
  double damper = 0;  ///< n² / mass
};

/// The most that any one thing asks of the step.
struct Demands {
  double inv_mass = 0;
  double restitution = 1;   ///< the least of the balls' own
  double link_spring = 0;   ///< summed over the links of one ball
  double link_damping = 0;  ///< likewise
  bool rods = false;
  bool walls = false;
  double wall_pace = 0;  ///< rad/frame at which a wall turns or swings
  Id lightest = no_id;   ///< whose `inv_mass` that is, if it is known
  bool lightest_is_emitter = false;

  void include_mass(double mass, Id id, bool is_emitter);
  void include_links_of(Id ball, const State& state);
  void include_all_links(const State& state);
  template <class Thing>
  void include_wall(const Thing& wall) {
    walls = true;
    const bool swings =
        wall.period > 0 && (wall.vx != 0 || wall.vy != 0 || wall.spin != 0 || wall.belt != 0);
    wall_pace = std::max(wall_pace,
                         std::abs(wall.spin) + (swings ? 2 * std::numbers::pi / wall.period : 0));
  }
  void include_all_walls(const Scene& scene) {
    for (const Segment& segment : scene.segments) include_wall(segment);
    for (const Arc& arc : scene.arcs) include_wall(arc);
  }
};

/// Enough for a contact between two of the lightest balls, and for links, walls and drag.
/// Throws past limits::substeps.
int planned_substeps(const Settings& settings, const Demands& demands);

/// A ball pressed by many others vibrates faster than any pair. Returns the steps a frame that keep
/// it stable, and throws past limits::substeps.
double substeps_for_crowd(const Settings& settings, const Extremes& extremes, double damping_ratio,
                          Crowding crowding);

}  // namespace ballpit::solver
