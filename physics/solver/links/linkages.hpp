// All the linkages of a world, through a frame.
//
// Once a step's forces are known, each linkage is taken to its end on a copy. That gives the paths
// among which hits are sought, and a hit takes its linkage up again from that moment. When the step
// stands, the copies become the truth.
#pragma once

#include "physics/solver/links/linkage_mover.hpp"

namespace ballpit::solver {

class Linkages {
 public:
  struct Place {
    Linkage* linkage = nullptr;
    std::uint32_t body = 0;
  };

  void rebuild(const State& state);
  void begin_frame(const State& state);
  /// Comes after all the forces.
  void foresee(const Step& step);
  /// Makes what was last foreseen the start of the next step. The balls are the Mover's to put
  /// down.
  void commit();
  /// Gives each rod and rope its tension and stretch.
  void end_frame(State& state) const;

  [[nodiscard]] std::span<Linkage> all() { return linkages_; }
  /// The linkage is null for a ball that is not tied.
  [[nodiscard]] Place find(Slot slot) const {
    return places_.empty() || at_slot_[slot] == 0 ? Place{} : places_[at_slot_[slot] - 1];
  }

  // For a hit:
  LinkageMover mover;
  /// Takes the linkage's `now` on to this time.
  void catch_up(const Step& step, Linkage& linkage, double time);
  static void apply(Linkage& linkage, const Response& response, double impulse);
  /// Foresees the rest of the step from `now`.
  void carry_on(const Step& step, Linkage& linkage);

 private:
  std::vector<Linkage> linkages_;
  std::vector<Place> places_;
  Column<std::uint32_t> at_slot_;  // one more than the ball's place in `places_`, or 0
};

}  // namespace ballpit::solver
