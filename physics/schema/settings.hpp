// The rules between the world's keys. Both functions throw Error.
#pragma once

#include <vector>

#include "ballpit/edit.hpp"

namespace ballpit {

/// As a World holds them.
Settings checked(Settings settings);
/// As assign(), but it refuses to be asked for solid balls under the classic rule.
void assign_settings(Settings& settings, const std::vector<Assignment>& values);

}  // namespace ballpit
