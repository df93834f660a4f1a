// What one odd thing costs a whole scene.
#pragma once

namespace ballpit::bench {

/// Prints the table of cliffs, each as a ratio to the scene without it.
void cliffs();

}  // namespace ballpit::bench
