// Takes a State through the steps of a frame. Start reading at Solver::substep().
#pragma once

#include "ballpit/world.hpp"
#include "physics/solver/contacts/contacts.hpp"
#include "physics/solver/forces/force_law.hpp"
#include "physics/solver/links/linkages.hpp"
#include "physics/solver/search/circle_index.hpp"
#include "physics/solver/sensing/ball_forces.hpp"
#include "physics/solver/sensing/ball_hits.hpp"
#include "physics/solver/sensing/sensing.hpp"
#include "physics/solver/solid/solidity.hpp"

namespace ballpit::solver {

class Solver {
 public:
  explicit Solver(State start) : state(std::move(start)) {}

  State state;
  const ForceLaws force_laws = all_force_laws();
  std::vector<RangeEvent> events;
  bool wants_wall_loads = false;        ///< from the next frame on
  std::optional<WallLoads> wall_loads;  ///< of the last frame, if they were wanted
  bool wants_ball_forces = false;       ///< from the next frame on
  BallForceLog ball_forces;
  std::optional<double> least_hit_speed;  ///< set, between frames, if hits are wanted
  std::vector<Hit> hits;                  ///< in no order

  /// Brings the caches up to the state's revisions, once for any number of edits.
  void settle();
  void set_threads(int count);
  void set_method(Method method);

  [[nodiscard]] bool in_frame() const { return steps_left_ > 0; }
  void begin_frame();
  /// Returns whether that was the frame's last step.
  bool substep();
  /// Adds the frame's losses to the ledger. Also for a frame that has to be cut short.
  void end_frame();

  /// Ends the frame's count, and moves the walls on. Returns the balls that have been crushed.
  std::vector<Id> next_frame();
  /// Moves a ball that was emitted `age` before now, and is to get this id, on to where it has got.
  void fly_early(Ball& ball, Id id, double age);

  /// The balls that have been left in a wall or segment, and where each belongs.
  std::vector<std::pair<Id, Vec2>> misplaced_balls();
  /// The lists, brought up to date for the balls' present positions. May reorder the slots.
  const Neighbours& neighbours_now();
  /// The walls as they now are, without settling.
  const Walls& walls_now();
  /// Keeps it if it is fast enough.
  void report(const Hit& hit) {
    if (least_hit_speed && hit.speed >= *least_hit_speed) hits.push_back(hit);
  }
  /// To be called before an edit moves, adds or removes a ball.
  void index_balls() {
    if (!indexed_) neighbours_now();
  }
  /// Calls `visit(Slot)` for each ball that overlaps the circle, and meets the `seeker` if there is
  /// one. It sees edits without settling.
  template <class Visit>
  void for_balls_in(Circle circle, std::optional<Filter> seeker, Visit visit) {
    index_balls();
    const auto test = [&](Slot slot) {
      if (overlaps(circle, state.balls.circle(slot)) && !state.balls.is_vacant(slot) &&
          (!seeker || seeker->meets(state.balls.filter(slot))))
        visit(slot);
    };
    neighbours_.for_slots_near(circle, seeker, test);
    for (; indexed_slots_ < state.balls.size(); ++indexed_slots_)
      newcomers_.enter(state.balls.circle(indexed_slots_), state.balls.filter(indexed_slots_),
                       indexed_slots_);
    newcomers_.for_each_in(
        circle, seeker, [&](Slot slot) { return state.balls.is_vacant(slot); }, test);
  }
  /// The same for those that a range senses.
  template <class Visit>
  void for_balls_sensed_by(const Range& range, Visit visit) {
    for_balls_in(range.circle(), unfiltered, [&](Slot slot) {
      if (state.balls.filter(slot).is_in(range.mask) && range.follow != state.balls.tag(slot).id)
        visit(slot);
    });
  }
  [[nodiscard]] bool has_grips() const { return grips_.has_unsaved() || !state.grips.empty(); }
  /// To be called before reading the records of `state.grips`.
  void save_grips() { grips_.save(state.grips, neighbours_); }
  void release_grips(Id ball) {
    grips_.unload(state.grips, neighbours_);
    state.grips.release(ball);
  }
  /// What the forces, links and walls ask of the step.
  [[nodiscard]] Demands demands_of_parts() const;
  [[nodiscard]] std::size_t pairs_listed() const { return neighbours_.pairs_listed(); }
  [[nodiscard]] const Team& team() const { return team_; }

 private:
  void validate();
  void set_pace(double time, int steps);
  void change_pace(double pace);
  bool try_step();
  std::optional<Setback> add_other_forces(const Step& step);
  void crush(Slot slot);
  [[nodiscard]] double midpoint_lead() const { return rule_.classic ? 0 : rule_.dt; }
  [[nodiscard]] Surroundings around(double time) const {
    return {state.scene.settings, walls_, time};
  }
  void find_neighbours(double lead);
  void place_midpoints(Mover& mover, Slots slots, double lead, double time);
  void push_balls_apart();
  bool slow_down_for_crowding();
  [[nodiscard]] Step this_step() {
    return {state, forces_, rule_, law_, neighbours_, team_, linkages_, around(time_), wants_};
  }
  void move_balls();
  void book_links();
  void sense();
  void sense_hits();

  int threads_ = default_threads();
  Team team_;
  Extremes extremes_;
  double damping_ratio_ = 0;  // the highest of any pair
  int planned_steps_ = 1;
  Revisions seen_{0, 0, 0};
  std::uint64_t revision_stepped_ = 0;  // as the last frame began
  bool indexed_ = false;  // neighbours_ and newcomers_ hold the balls where they now are
  Slot settled_slots_ = 0;
  Slot indexed_slots_ = 0;

  int steps_left_ = 0;
  int steps_taken_ = 0;
  double time_ = 0;  // into the frame
  Wants wants_;
  StepRule rule_;
  ContactLaw law_;

  std::optional<double> placed_lead_;  // what the midpoints stand for at present
  bool drift_checked_ = false;
  Neighbours neighbours_;
  CircleIndex newcomers_;  // the balls that edits have put in place since the grid was sorted
  GripKeeper grips_;
  Solidity solidity_;
  Walls walls_;
  Linkages linkages_;
  Forces forces_;
  Paths paths_;
  BallHits ball_hits_;
  std::vector<Mover> movers_;
  std::vector<ContactScratch> contact_scratch_;
};

}  // namespace ballpit::solver
