// Whether grain behaves as it does in LAMMPS.
#pragma once

namespace ballpit::bench {

/// Prints the heap, the silo and the jam of tests/support/grain.hpp, in both engines.
void grain_table();

}  // namespace ballpit::bench
