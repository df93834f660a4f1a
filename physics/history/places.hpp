// What an edit in mid-run has put somewhere.
//
// By then things have left their starting places. If the setup took the edit alone, it would hold
// one end of a wall from the start and one from now, or a rod between balls that are elsewhere. So
// it takes the whole of what was placed as that now is, with all that is joined to it.
#pragma once

#include <set>

#include "ballpit/history/experiment.hpp"

namespace ballpit {

/// Whether it changes where a wall is, or how it moves.
bool moves_a_wall(const Change& change);

/// For an edit that has just been applied: a Change for each such thing, to where it is. Those
/// that are `known` are left out, and the others are added to them.
std::vector<Change> places_after(const Edit& edit, const World& world,
                                 std::set<std::pair<Kind, Id>>& known);

}  // namespace ballpit
