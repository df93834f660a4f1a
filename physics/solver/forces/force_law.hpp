// Every force but those of contacts, rods and walls. Each is one file, which gives its force, its
// energy and the pace that it needs, and leaves out whichever of those it has none of.
#pragma once

#include <memory>
#include <span>

#include "physics/solver/pace.hpp"
#include "physics/solver/solid/step.hpp"

namespace ballpit::solver {

struct Energy {
  ExactSum kinetic;
  ExactSum potential;
  ExactSum elastic;
};

/// The things that an edit touches, or one thread's share of them all.
struct Some {
  Slots balls{};
  std::span<const Link> links{};
};

class ForceLaw {
 public:
  virtual ~ForceLaw() = default;

  /// For one that is the same for every ball. Flights follow that exactly, however long the step.
  virtual void add_to_medium(const Settings& /*settings*/, double /*dt*/, Medium& /*medium*/) {}
  /// For any other. It acts at the balls' midpoints. `squeeze` is the worst of any solid contact.
  virtual void add_forces(const Step& /*step*/, double /*squeeze*/, Forces& /*forces*/) {}
  /// For one that answers how a ball is about to move, and so comes after all of those.
  virtual void add_reactions(const Step& /*step*/, Forces& /*forces*/) {}
  /// Whether it adds to Forces::lossy().
  [[nodiscard]] virtual bool is_lossy(const Scene& /*scene*/) const { return false; }
  /// Comes once the balls have moved under those forces.
  virtual void book(State& /*state*/, double /*dt*/) {}

  /// `sign` is 1, or -1 to take the same terms out again.
  virtual void add_energy(const State& /*state*/, Some /*some*/, int /*sign*/,
                          Energy& /*energy*/) const {}
  /// The same for the energy that all the balls have in each other's pull. Some slots may be
  /// vacant.
  virtual void add_mutual_energy(const State& /*state*/, const Team& /*team*/, int /*sign*/,
                                 Energy& /*energy*/) const {}
  /// What never changes in a run. For the rest there is Forces::need_pace(). Throws past a limit.
  virtual void add_demands(const State& /*state*/, Some /*some*/, Demands& /*demands*/) const {}
};

/// One that holds no energy, so that all which it gives is `work`.
class WorkingForce : public ForceLaw {
 public:
  void book(State& state, double /*dt*/) override {
    if (pushes_.empty()) return;
    ExactSum work;
    for (const Push& each : pushes_)
      work.add(dot(each.force, state.balls.pos[each.slot] - each.from));
    state.scene.progress.work += work.value();
  }

 protected:
  /// A step may be tried more than once.
  void forget_pushes() { pushes_.clear(); }
  void push(const Balls& balls, Slot slot, Vec2 force, Cause cause, Forces& forces) {
    pushes_.push_back({slot, force, balls.pos[slot]});
    forces.add(slot, force, cause);
  }

 private:
  struct Push {
    Slot slot;
    Vec2 force;
    Vec2 from;
  };
  std::vector<Push> pushes_;
};

using ForceLaws = std::vector<std::unique_ptr<ForceLaw>>;
/// Each NAME.cpp in this folder has a `NAME_law()`, and this calls them all in order of name.
ForceLaws all_force_laws();

}  // namespace ballpit::solver
