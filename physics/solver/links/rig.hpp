// A set of balls that rods and ropes tie together, and the impulses that keep the ties.
//
// Rods that form a tree, with any number of anchors, are solved exactly in two passes: from the
// leaves in, each ball's resistance is handed to its parent, and from the root out each rod's
// impulse follows. A few rods that close loops are solved with them, from a small table of how a
// pull on one moves the ends of each. Ropes and any further loops are corrected one at a time, and
// the whole is repeated until they agree.
#pragma once

#include <span>
#include <vector>

#include "physics/solver/storage/balls.hpp"

namespace ballpit::solver {

class Rig {
 public:
  static constexpr std::size_t fixed = ~std::size_t{0};

  struct Body {
    Id id;
    Slot slot = 0;
    double inv_mass = 0;
    Vec2 vel{};  ///< what the impulses act on

    // In this step:
    Vec2 other_force{};  ///< all but the ties'
    Vec2 moved{};        ///< with the ties pulling as they now do
  };

  struct Tie {
    std::size_t first;   ///< a body
    std::size_t second;  ///< a body or `fixed`
    Vec2 anchor;         ///< an anchor or a pinned ball
    double length;
    bool rope;
    bool in_tree = false;  ///< then `second` is the parent of `first`, or fixed
    bool direct = false;   ///< correct_directly() solves it

    Vec2 direction{};    ///< toward the second end
    double impulse = 0;  ///< so far; a pull is positive
    double excess = 0;   ///< how much too fast its ends are parting
    double give = 0;     ///< speed for each unit of impulse, of all that hangs on it

    // In this step:
    double distance = 0;  ///< between the midpoints
    double wanted = 0;    ///< between the next ones
    bool jerked = false;
  };

  /// The rigs of a world, in an order that only the ids decide.
  static std::vector<Rig> all_of(const State& state);

  std::vector<Body> bodies;
  std::vector<Tie> ties;  ///< a parent's come before its children's

  /// Points the ties along the balls' places in a column, and starts from the balls' velocities.
  void aim(const Balls& balls, const Column<Vec2>& places);
  [[nodiscard]] Vec2 span(const Tie& tie, const Column<Vec2>& places) const {
    return (tie.second == fixed ? tie.anchor : places[bodies[tie.second].slot]) -
           places[bodies[tie.first].slot];
  }
  [[nodiscard]] Vec2 relative_velocity(const Tie& tie) const {
    return (tie.second == fixed ? Vec2{} : bodies[tie.second].vel) - bodies[tie.first].vel;
  }

  [[nodiscard]] double parting(const Tie& tie) const {
    return dot(relative_velocity(tie), tie.direction);
  }

  /// Whether a tie's ends are parting or closing faster than going round can explain.
  [[nodiscard]] bool jerks(const Tie& tie, double dt) const {
    const Vec2 relative = relative_velocity(tie);
    return (std::abs(parting(tie)) - 1e-3) * tie.length > dot(relative, relative) * dt;
  }

  /// Rods that work against each other can pull so hard that the balls between them would shake
  /// from side to side faster than the steps can follow. If they do, this lets them stretch a
  /// little more, takes back the impulses, and returns true.
  bool soften(double dt);
  /// How fast a tie may lengthen under its impulse.
  [[nodiscard]] double stretching(const Tie& tie) const {
    return softness_ == 0 ? 0 : yield_of(tie) * tie.impulse;
  }

  /// Takes away the `excess` of every direct tie at once.
  void correct_directly();
  /// Takes away one tie's, whatever that does to the others.
  void correct(Tie& tie);

 private:
  /// How a body and all that hangs on it resist being moved: a symmetric matrix.
  struct Inertia {
    double xx, xy, yy;
    double determinant;
    Vec2 impulse;

    [[nodiscard]] double across(Vec2 direction) const;
    void add(Vec2 direction, double mass);
    [[nodiscard]] Vec2 velocity_from(Vec2 push) const;
  };

  [[nodiscard]] double inv_mass_of(const Tie& tie) const {
    return bodies[tie.first].inv_mass + (tie.second == fixed ? 0 : bodies[tie.second].inv_mass);
  }
  [[nodiscard]] double yield_of(const Tie& tie) const { return softness_ * inv_mass_of(tie); }
  void pull(Tie& tie, double impulse);
  void grow_tree();
  void correct_tree();
  void pull_loops(std::span<const double> impulses);
  void tabulate_loops();

  std::vector<Inertia> inertias_;
  std::vector<std::size_t> loops_;  // direct ties that are not in the tree
  std::vector<double> loop_table_;  // after Gaussian elimination, row by row
  double softness_ = 0;             // in this step: how much a tie yields, beside its two balls
  bool factored_ = false;
  bool is_braced_ = false;  // by a loop or a second anchor
};

}  // namespace ballpit::solver
