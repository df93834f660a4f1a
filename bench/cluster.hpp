// A turning disc of equal masses under their own gravitation.
#pragma once

namespace ballpit::bench {

/// Prints its table, against REBOUND's direct sum.
void cluster_table();

}  // namespace ballpit::bench
