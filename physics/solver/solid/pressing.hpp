// The slow touches of solid balls made fast: plain::Press over the neighbour lists, in SIMD.
#pragma once

#include "physics/solver/contacts/contacts.hpp"

namespace ballpit::solver {

/// Adds the touches that are slow by their own load, and leaves the others as doubts. `has_welds`
/// is whether any link is_weld().
void press_the_slow(const ContactJob& job, bool has_welds);
/// Comes once every member has done that, and the loads are known.
void settle_doubts(const ContactJob& job);

}  // namespace ballpit::solver
