// What is going wrong in a run just now, and the edit that would mend it.
#pragma once

#include "app/window/track.hpp"

namespace ballpit::app {

/// Looks only at the last moments, so a warning clears once it is mended.
std::vector<ui::Warning> warnings_of(const Track& track, const Measures& now);

/// Throws Error, in the units on show, for a value that its key cannot have.
void check_as_shown(const Schema& table, const std::vector<Assignment>& values, const Scale& scale);

}  // namespace ballpit::app
