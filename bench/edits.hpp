// What it costs to change a running world.
#pragma once

namespace ballpit::bench {

/// Prints the table of edits, each as a ratio to a plain frame.
void edits();

}  // namespace ballpit::bench
