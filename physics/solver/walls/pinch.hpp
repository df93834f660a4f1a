// A ball that walls hold from opposite sides.
//
// Rigid walls and a rigid ball have no answer there but an endless force. So the faces are changed,
// before the ball bounces or leans on them, into ones that do have an answer.
#pragma once

#include <span>

#include "physics/solver/walls/face.hpp"

namespace ballpit::solver {

/// Walls that close on a ball with no way out sink into it, as far as its give: their faces stop
/// closing. Returns how long that can last. If that is 0, the ball is crushed.
double give_way(std::span<Face> touching, double r);

/// Whether a fast ball is running into one of these with its last bit of play, between walls that
/// close. They would speed an elastic one up without bound, and the solver's error with it.
bool rattles_in_a_press(std::span<const Face> near, Vec2 velocity, double r);

/// Rough surfaces that run into a narrow wedge would draw a ball in ever harder. They slip instead,
/// and it does not bounce.
void slip_in_nips(std::span<Face> touching);

}  // namespace ballpit::solver
