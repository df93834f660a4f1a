// Picks out the few pairs whose paths are worth following in a step.
//
// It may offer too many, but never too few, so it cannot affect a result. The plain step is offered
// every pair.
#pragma once

#include "physics/solver/search/circle_index.hpp"
#include "physics/solver/solid/sway.hpp"

namespace ballpit::solver {

class HitSearch {
 public:
  /// Comes first. Returns the highest Forces::stiffness().
  double survey(const Step& step, const Extremes& extremes, const Pressure& pressure);
  /// The pairs that may hit, or sink too deep, unless a hit turns one of them aside first. Soft
  /// pairs that are deeper than CoreLaw::deep may be left out.
  std::span<const Pair> find_pairs(const Step& step);
  [[nodiscard]] bool may_meet(const Step& step, Slot a, Slot b) const;

  /// A hit has sent this ball on a new path, on which it stays inside `swept`.
  void reroute(const Balls& balls, Slot slot, Circle swept);
  /// Calls `visit(Slot)` for each other ball that this one can meet inside `swept`.
  template <class Visit>
  void for_each_near(const Step& step, Slot slot, Circle swept, Visit visit) {
    const Balls& balls = step.state.balls;
    const auto offer = [&](Slot other) {
      if (other != slot && balls.meet(slot, other)) visit(other);
    };
    if (step.neighbours.does_without()) return step.neighbours.for_slots_near(swept, offer);
    swept.r += margin;
    step.neighbours.for_slots_near({swept.centre, swept.r + usual_sway_}, [&](Slot other) {
      if (overlaps(swept, range_of(balls, other)) && sway_[other] <= usual_sway_) offer(other);
    });
    wanderers_.for_each_in(
        swept, [](Slot) { return false; }, offer);
  }

 private:
  static constexpr double margin = 1e-6;  // px, for rounding

  [[nodiscard]] Circle range_of(const Balls& balls, Slot slot) const {
    return {balls.midpoint[slot], balls.r[slot] + sway_[slot]};
  }
  void try_flights(const Step& step, Survey& survey, Flyer& flyer);
  void sift_lists(const Step& step, std::size_t member, Slots own);

  Column<double> sway_;
  double usual_sway_ = 0;
  CircleIndex wanderers_;  // the balls that sway farther, which the grid would not find
  double smallest_r_ = 0;
  double typical_r_ = 0;
  std::vector<Survey> surveys_;
  std::vector<Flyer> flyers_;
  std::vector<Pair> pairs_;
};

}  // namespace ballpit::solver
