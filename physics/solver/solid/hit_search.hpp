// Picks out the few pairs whose paths are worth following in a step.
//
// It may offer too many, but never too few, so it cannot affect a result. The plain step is offered
// every pair.
#pragma once

#include "physics/solver/search/circle_index.hpp"
#include "physics/solver/solid/sway.hpp"

namespace ballpit::solver {

/// Bounds on how two balls can come together in a `time`, in which their relative velocity changes
/// by at most `surge`.
struct Approach {
  Approach(Vec2 between, Vec2 relative, double surge, double time, const Core& core) {
    const double distance = length(between);
    const double closing = -dot(between, relative) / distance;
    // From steady motion, which also turns the line between them.
    const double aside = surge * time;
    nearest = distance - larger(closing, 0) * time - aside - rounding;
    fastest = (closing + surge + 3 * taxicab(relative) * (aside + rounding) / core.reach) * safety;
  }

  static constexpr double rounding = 2e-6;  // px
  static constexpr double safety = 1.01;

  double nearest;  ///< distance between the centres
  double fastest;  ///< closing speed, while they touch
};

/// A circle that holds a ball for the rest of the step.
struct Sweep {
  Slot slot;
  Circle circle;
};

class HitSearch {
 public:
  Extremes extremes;

  /// Comes first. Returns the highest Forces::stiffness().
  double survey(const Step& step, const Pressure& pressure);
  /// The pairs that may hit, or sink too deep, unless a hit turns one of them aside first. `deep`
  /// are those that the soft contacts have noted.
  std::span<const Pair> find_pairs(const Step& step, std::span<const Pair> deep);

  /// The trial flights of one member of the team that touched a wall, by slot.
  [[nodiscard]] std::span<const Mover::Flown> flown(std::size_t member) const {
    return surveys_[member].flown;
  }

  [[nodiscard]] const Column<double>& sways() const { return sway_; }

  /// A hit has sent this ball on a new path.
  void reroute(const Balls& balls, const Sweep& sweep);
  /// Pairs each of one or two balls, first, with the others that it can meet in its sweep.
  std::span<const Pair> pairs_near(const Step& step, std::span<const Sweep> sweeps);

 private:
  static constexpr double margin = 1e-6;  // px, for rounding

  [[nodiscard]] Circle range_of(const Balls& balls, Slot slot) const {
    return {balls.midpoint[slot], balls.r[slot] + sway_[slot]};
  }
  [[nodiscard]] bool may_meet(const Step& step, Slot a, Slot b) const;
  void try_flight(const Step& step, Slot slot, Survey& survey);
  void note_path(const Step& step, Slot slot, Survey& survey);
  void sift_lists(const Step& step, std::size_t member, Slots own);

  Column<double> sway_;
  Column<float> flown_surge_;  // 0 but for a ball that has had a trial flight
  double usual_sway_ = 0;
  double safe_speed_ = 0;  // at which no pair can sink too deep
  CircleIndex wanderers_;  // the balls that sway farther, which the grid would not find
  std::vector<Survey> surveys_;
  std::vector<Pair> pairs_;
  std::vector<Pair> near_;
};

}  // namespace ballpit::solver
