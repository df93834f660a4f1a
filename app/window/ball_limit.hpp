// A host's own limit on balls, where it is under the library's.
//
// The library's emitters wait when the world is full. Doing so at a lower count would change the
// result, so a run that passes this limit is stopped with an Error.
#pragma once

#include "ballpit/world.hpp"

namespace ballpit::app {

void check_ball_limit(const Scene& scene);
void check_ball_limit(const World& world, std::size_t added = 0);

}  // namespace ballpit::app
