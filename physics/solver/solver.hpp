// Takes a State through the steps of a frame. Start reading at Solver::substep().
#pragma once

#include "physics/solver/contacts/contacts.hpp"
#include "physics/solver/motion/hand.hpp"
#include "physics/solver/sensing/sensing.hpp"

namespace ballpit::solver {

class Solver {
 public:
  State state;
  std::vector<RangeEvent> events;
  double spring_needed = 0;  ///< not 0 once the spring has been too soft

  /// To be called after any change to `state` from outside. Throws past limits::substeps.
  void state_changed();
  void set_threads(int count);

  [[nodiscard]] bool in_frame() const { return steps_left_ > 0; }
  void begin_frame();
  /// Returns whether that was the frame's last step.
  bool substep();
  /// Adds the frame's losses to the ledger. Also for a frame that has to be cut short.
  void end_frame();

  /// The balls that have been left in a wall or segment, and where each belongs.
  std::vector<std::pair<Id, Vec2>> misplaced_balls();
  /// The lists, brought up to date for the balls' present positions. May reorder the slots.
  const Neighbours& neighbours_now();
  [[nodiscard]] const Team& team() const { return team_; }

 private:
  void set_pace(double time, int steps);
  [[nodiscard]] double midpoint_lead() const { return rule_.classic ? 0 : rule_.dt; }
  void find_neighbours(double lead);
  void place_midpoints(Mover& mover, Slots slots, double lead);
  void push_balls_apart();
  bool slow_down_for_crowding();
  void move_balls();
  void sense_ranges();

  int threads_ = default_threads();
  Team team_;
  Extremes extremes_;
  double damping_ratio_ = 0;
  double damped_restitution_ = 1;  // what damping_ratio_ was worked out for
  int planned_steps_ = 1;
  bool just_changed_ = true;

  int steps_left_ = 0;
  int steps_taken_ = 0;
  double time_ = 0;  // into the frame
  StepRule rule_;
  ContactLaw law_;

  std::optional<double> placed_lead_;  // what the midpoints stand for at present
  bool drift_checked_ = false;
  Neighbours neighbours_;
  SegmentGrid segments_;
  Forces forces_;
  HandForces hand_;
  Paths paths_;
  std::vector<Mover> movers_;
  std::vector<ContactScratch> contact_scratch_;
};

}  // namespace ballpit::solver
