// All the rigs of a world, through a frame.
//
// Once a step's forces are known, each rig is taken to its end on a copy. That gives the paths
// among which hits are sought, and a hit takes its rig up again from that moment. When the step
// stands, the copies become the truth.
#pragma once

#include <optional>

#include "physics/solver/links/rig_mover.hpp"

namespace ballpit::solver {

class Rigs {
 public:
  struct Place {
    Rig* rig = nullptr;
    std::uint32_t body = 0;
  };

  void rebuild(const State& state);
  void begin_frame(const State& state);
  /// Comes after all the forces.
  void foresee(const Forces& forces, const StepRule& step, const RigSetting& setting);
  /// Makes what was last foreseen the start of the next step. The balls are the Mover's to put
  /// down.
  void commit();
  /// Gives each rod and rope its tension and stretch.
  void end_frame(State& state) const;

  [[nodiscard]] std::span<Rig> all() { return rigs_; }
  /// The rig is null for a ball that is not tied.
  [[nodiscard]] Place find(Slot slot) const {
    return places_.empty() || at_slot_[slot] == 0 ? Place{} : places_[at_slot_[slot] - 1];
  }

  // For a hit:
  /// Takes the rig's `now` on to this time.
  void catch_up(Rig& rig, double time);
  void respond(Rig& rig, std::span<const RigMover::Nudge> nudges, Response& response,
               const Response* like = nullptr) {
    mover_.respond(rig, rig.now, nudges, response, like);
  }
  static void apply(Rig& rig, const Response& response, double impulse);
  /// Foresees the rest of the step from `now`.
  void carry_on(Rig& rig);

 private:
  std::vector<Rig> rigs_;
  std::vector<Place> places_;
  Column<std::uint32_t> at_slot_;  // one more than the ball's place in `places_`, or 0
  std::optional<RigSetting> setting_;
  RigMover mover_;
};

}  // namespace ballpit::solver
