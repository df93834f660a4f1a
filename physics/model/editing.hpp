// What a Scene and each Edit do to a State, and what they are refused for.
#pragma once

#include "ballpit/edit.hpp"
#include "physics/solver/storage/balls.hpp"

namespace ballpit {

/// Throws EntryError.
solver::State state_from(Scene scene);

/// Throws Error, and may then have done part of the edit.
void carry_out(const Edit& edit, solver::State& state);

}  // namespace ballpit
