// The turning drum, against LAMMPS on as many cores.
#pragma once

namespace ballpit::bench {

void drum_rows();
/// The slope in smaller drums, by how stiff the wall is.
void drum_walls();

}  // namespace ballpit::bench
