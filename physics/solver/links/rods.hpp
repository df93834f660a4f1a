// Rods and ropes in a step.
//
// A rod pulls with whatever force makes it the right length at the next midpoints. That is the
// SHAKE method, which like the leapfrog under it does not drift in energy. A ball that leans on a
// wall is flown with each trial force, so that the wall and the rod agree on their shares.
//
// A wall's bounce has to reach the whole rig, or the rod would undo it. So a rig that is about to
// hit a wall bounces at the start of that step, when its rods are not changing length: up to a step
// and a quarter early, but with the energy exact. See rig_impact.cpp.
#pragma once

#include "physics/solver/links/rig.hpp"
#include "physics/solver/motion/mover.hpp"

namespace ballpit::solver {

/// What rigs add to the ledger.
struct RigBooks {
  double lost = 0;
  double work = 0;
  double box_impulse = 0;
  WallLoads* loads = nullptr;  ///< where to report their bounces, if anywhere
  WallHits* hits = nullptr;    ///< likewise
};

/// Returns whether it changed any ball's velocity.
bool bounce_rig(Rig& rig, Balls& balls, bool has_spin, double dt, const Surroundings& around,
                Flyer& flyer, RigBooks& books);

class Rods {
 public:
  RigBooks books;  ///< in this frame

  void rebuild(const State& state);
  void begin_frame(WallLoads* loads);
  /// Comes first in a step. Returns whether it changed any ball's velocity.
  bool bounce(Balls& balls, bool has_spin, double dt, const Surroundings& around);
  /// Comes last among the forces, because a rod has to answer all the others.
  void pull(const Balls& balls, const StepRule& step, const Surroundings& around, Forces& forces);
  /// Makes the last pull() count.
  void commit(const StepRule& step);

 private:
  struct Setting {
    const Balls& balls;
    const StepRule& step;
    const Surroundings& around;
    Forces& forces;
  };
  /// How far the search for one rig's tensions has got.
  struct Search {
    Rig* rig;
    bool directly = true;
    int sweep = 0;
    double worst = 0;  ///< px by which any tie would be out: now, at first, and ten sweeps ago
    double first = 0;
    double lately = endless;
    bool over = false;
  };

  void find_tensions(std::span<Rig> rigs, const Setting& setting);
  void try_tensions(Rig& rig, const Setting& setting);
  static bool improve(Search& search, double dt);
  void book_work(const Rig& rig, const StepRule& step, int& steps_to_adjust);

  std::vector<Rig> rigs_;
  std::vector<int> steps_to_adjust_;  // for each rig: while above 0, a jerk of its rods is `work`
  bool first_step_ = true;
  std::vector<Search> searches_;
  Mover mover_;
  Flyer flyer_;
};

}  // namespace ballpit::solver
