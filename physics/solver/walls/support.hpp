// A ball that leans on one face or two.
//
// The faces push just hard enough that it stays on them, and rub just hard enough that it ends the
// step rolling, if friction has that much. Those forces are constant over a leg of the path.
#pragma once

#include "physics/solver/walls/flight.hpp"

namespace ballpit::solver {

struct Support {
  const Face* face = nullptr;
  double push = 0;  ///< along the normal
  Rub rub{};
};

/// How a ball moves during one leg.
struct Motion {
  Vec2 accel;
  double spin_accel = 0;
  std::array<Support, 2> supports{};
  bool stuck = false;  ///< between faces of which no two can carry it

  [[nodiscard]] bool leans_on(const Face& face) const {
    return supports[0].face == &face || supports[1].face == &face;
  }
};

/// Finds what carries the ball, and lands it there. `left` is what remains of the step `dt`. Under
/// the classic rule a groove never lets go.
Motion settle(std::span<const Face> touching, Flight& flight, double dt, double left,
              Rule rule = Rule::accurate);

/// Moves the ball through a leg that ends at the time `end`, and books what the faces do to it.
void follow(const Motion& motion, double duration, double end, std::span<const Face> touching,
            Flight& flight);

/// Both of those for a step, up to `until`, if a ball that touches one fixed, straight face stays
/// on it or leaves it for good. Returns false, with nothing changed, if it may bounce.
bool pass_along(const Face& face, Flight& flight, double dt, double until, std::vector<Leg>& legs);

}  // namespace ballpit::solver
