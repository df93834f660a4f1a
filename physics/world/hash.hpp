// One number that covers all of a world's state.
#pragma once

#include "physics/solver/storage/balls.hpp"

namespace ballpit {

std::uint64_t hash_of(const solver::State& state);

}  // namespace ballpit
