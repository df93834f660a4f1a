// A game's frame: a crowd that is steered, searched and renewed through the public calls.
#pragma once

namespace ballpit::bench {

/// Prints its table, against Box2D and against Ballpit's own frame with no calls.
void crowd_table();
void calm_crowd_table();

}  // namespace ballpit::bench
