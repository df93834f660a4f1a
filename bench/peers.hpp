// Other engines, given the same balls. `start` is a snapshot, so its fills have become balls.
#pragma once

#include "bench/timing.hpp"
#include "tests/support/grain.hpp"

namespace ballpit::bench {

Trial run_box2d(const Scene& start);
/// Has Chipmunk print its banner now, not in the middle of a table.
void start_chipmunk();
Trial run_chipmunk(const Scene& start);
/// At Ballpit's spring and time step.
Trial run_lammps(const Scene& start, int substeps, int processes);
/// The same for the drum, on two processes. Its wall is so many times as stiff as the grains.
DrumTrial turn_in_lammps(const Scene& start, int substeps, double wall_stiffness);
/// With `gran/hooke/history` and the inertia of discs.
std::vector<grain::Reading> in_lammps(const grain::Plan& plan);

}  // namespace ballpit::bench
