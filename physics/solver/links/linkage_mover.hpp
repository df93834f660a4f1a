// Takes a linkage through a step, in strides of its own, under forces that stay the same.
//
// A stride is the implicit midpoint rule. Each body follows a parabola, each tie pulls along the
// mean of its directions at the two ends of the stride, and it ends at its length. Such a pull does
// no work, however long the stride or heavy the load. What speed is left along the ties is then
// taken away, which can only lose energy. Walls that a body leans on are held to in the same way,
// and a stride ends wherever a body runs into one, for the whole linkage to bounce.
//
// linkage_mover.cpp has the strides, linkage_walls.cpp the faces, and linkage_impacts.cpp what is
// sudden.
#pragma once

#include <span>

#include "physics/solver/links/linkage.hpp"
#include "physics/solver/solid/step.hpp"

namespace ballpit::solver {

/// What a linkage does for each unit of an impulse.
struct Response {
  std::vector<Vec2> velocities;
  std::vector<double> tie_impulses;
};

/// It holds scratch space, so one serves all the linkages.
class LinkageMover {
 public:
  struct Nudge {
    std::uint32_t body;
    Vec2 direction;
  };

  void advance(const Step& step, Linkage& linkage, LinkageState& state, double until);
  /// Takes away the speed along the ties of its `now`, on which a hit's jerk would do work.
  void brace(Linkage& linkage);
  /// Of its `now`, to impulses on one body or two, with only the ties to resist them. If it is to
  /// be `like` another, the ropes that held in that one hold both ways, and no others do.
  void respond(Linkage& linkage, std::span<const Nudge> nudges, Response& response,
               const Response* like = nullptr);

 private:
  static constexpr double leaning_gap = 1e-4;  // px
  static constexpr double reeling_speed = 2;   // px/frame
  /// Of the energy. A smaller loss with no cause is the solver's error.
  static constexpr double smooth_loss = 1e-5;
  /// The softness of a row in an impact, over its bodies' inverse masses.
  static constexpr double impact_give = 1e-8;

  // linkage_mover.cpp
  [[nodiscard]] double longest_stride(double left) const;
  [[nodiscard]] double reeled_length(std::size_t index, double time) const;
  bool stall_winches(double time);
  [[nodiscard]] bool makes_energy(double time) const;
  double try_stride(double time);
  void set_up_stride(double time);
  void renew_ties(double time);
  void take_stride(double time);
  double stop_straining(double time);
  [[nodiscard]] double energy() const;
  void stand_still(double time);

  // linkage_walls.cpp
  [[nodiscard]] double now() const { return step_->around.time + state_->time; }
  [[nodiscard]] Vec2 place_after(std::uint32_t body, double time) const;
  void find_faces(double time);
  [[nodiscard]] double gentlest_hit(std::uint32_t body) const;
  [[nodiscard]] double time_to_hit(const Lean& lean) const;
  Face face_after(const Lean& lean, double time);
  std::span<Row> rows_of(const Lean& lean);
  std::span<Row> add_lean_rows(Lean& lean, double give, bool with_friction);
  void aim_friction(const Lean& lean, const Face& later);
  void set_up_leans(double time);
  void renew_leans(double time);
  [[nodiscard]] double stride_that_walls_allow(double time);
  void report(std::uint32_t body, const Face& face, double push, double sliding);
  double book_leans(double time);
  [[nodiscard]] bool is_at_a_moving_wall() const;
  void crush_the_jammed();

  // linkage_impacts.cpp
  void set_up_impact(bool both_ways = false);
  void set_up_hit(Linkage& linkage);
  void take_velocities();
  void add_impulse(std::size_t tie);
  bool solve_impulses();
  bool snap_the_weakest();
  bool solve_and_snap();
  double book_impulses();
  bool bounce_off_walls();
  bool stop_at_walls(double soon, std::vector<double>& pushes);
  void rebound(std::vector<double>& pushes, double spare_energy);
  double rub_walls(std::span<const double> pushes);

  // For the call under way:
  Linkage* linkage_ = nullptr;
  LinkageState* state_ = nullptr;
  const Step* step_ = nullptr;

  Constraints solver_;  // the ties' rows come first, in their order
  std::vector<Lean> old_leans_;
  std::vector<Face> faces_;
  std::vector<Face> end_faces_;  // beside the leans
  std::vector<double> reaches_;  // of each body, within which its faces are known
  std::vector<std::array<double, 2>> span_lengths_;
  WallBouncer bouncer_;
};

}  // namespace ballpit::solver
