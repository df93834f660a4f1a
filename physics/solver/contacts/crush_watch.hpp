// Notices when the spring is too soft for a steady load.
//
// Depth alone proves nothing, since balls can be placed on each other. So a deep pair is followed
// into the next frame. It is being crushed if something keeps it from springing apart, it is most
// of the way through, and the weight and links that bear on it are enough to explain that.
#pragma once

#include "physics/solver/search/neighbours.hpp"

namespace ballpit::solver {

class CrushWatch {
 public:
  /// To be called once a frame, with the deepest overlap of the last step. Returns a spring that
  /// would hold if a ball is being crushed through another; else 0.
  double look(const State& state, const Extremes& extremes, const Neighbours& neighbours,
              const Team& team, double deepest);

 private:
  struct Suspect {
    Id a;
    Id b;
    Vec2 normal;  ///< from a to b
    double overlap;
    double closing;  ///< speed
    double share;    ///< the overlap over the smaller diameter
  };

  static Suspect suspect_of(const Balls& balls, Slot a, Slot b);
  void find_suspects(const Balls& balls, const Neighbours& neighbours, const Team& team);
  double follow_suspects(const State& state);

  std::vector<Suspect> suspects_;  // as they were a frame ago
  int rest_ = 0;                   // frames until the next search
};

}  // namespace ballpit::solver
