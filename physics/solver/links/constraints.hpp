// The one solver behind rods, ropes, pulleys and the wall contacts of tied balls.
//
// Each of those is a row: a speed that is wanted of one ball or two, and an impulse, between two
// bounds, that may be used to get it. Rows that are within their bounds are solved all at once, by
// Newton's method on a sparse matrix, so a heavy ball or a closed frame costs no more rounds than a
// plain chain. Each row gives a very little under its impulse, which shares out the load where rows
// repeat or contradict each other.
#pragma once

#include <functional>
#include <vector>

#include "ballpit/support/arithmetic.hpp"
#include "physics/solver/links/block_matrix.hpp"

namespace ballpit::solver {

inline constexpr std::uint32_t nobody = 0xffffffff;

struct Velocity {
  Vec2 centre;
  double rim = 0;  ///< spin times radius
};

struct Row {
  enum class State : std::uint8_t { at_low, holding, at_high };

  std::uint32_t first = 0;  ///< a body
  std::uint32_t second = nobody;
  BlockMatrix::Place place{};  ///< of those two
  // Its speed is the sum of these times their velocities, and its impulse acts along them.
  Vec2 on_first{};
  Vec2 on_second{};
  double on_rim = 0;  ///< of the first, if there is no second

  double wanted = 0;
  double softness = 0;  ///< the speed that it falls short by, for each unit of impulse
  double low = -endless;
  double high = endless;
  std::uint32_t push_row = nobody;  ///< for friction: the bounds are its impulse times `friction`
  double friction = 0;
  /// How its impulse turns as each end moves sideways, and as both do. It only speeds the search.
  double first_bend = 0;
  double second_bend = 0;
  double shared_bend = 0;

  double impulse = 0;
  State state = State::holding;
};

class Constraints {
 public:
  struct Body {
    double mass;
    Velocity free;  ///< what it would have with no impulses
    Velocity now;
  };

  // The velocities, impulses and states go in as guesses, and come out as the answer.
  std::vector<Body> bodies;
  std::vector<Row> rows;

  [[nodiscard]] double speed_of(const Row& row) const {
    const Velocity& first = bodies[row.first].now;
    return dot(row.on_first, first.centre) +
           (row.second == nobody ? row.on_rim * first.rim
                                 : dot(row.on_second, bodies[row.second].now.centre));
  }

  /// `renew` may turn the rows, and change what they want, to suit the velocities so far. Returns
  /// whether all was met to within the `tolerance`, which is a speed.
  bool solve(BlockMatrix& matrix, double tolerance, const std::function<void()>& renew = {});

 private:
  /// What is left for one body to make up, and how its spin takes part.
  struct Rest {
    Velocity impulse;
    double rim_mass;
    Vec2 rim_coupling;
  };

  bool choose_states(double tolerance, bool may_let_go);
  double find_shortfalls();
  void improve(BlockMatrix& matrix);

  std::vector<Rest> rests_;
  std::vector<double> shortfalls_;  // of each row's speed
  std::vector<Vec2> changes_;
};

}  // namespace ballpit::solver
