// The turning drum, against LAMMPS on as many cores.
#pragma once

namespace ballpit::bench {

void drum_rows();

}  // namespace ballpit::bench
