// What is going wrong in a run just now, and the edit that would mend it.
#pragma once

#include "app/window/recorded_run.hpp"

namespace ballpit::app {

/// Looks only at the last moments, so a warning clears once it is mended.
std::vector<ui::Warning> warnings_of(const RecordedRun& run, const Measures& now);

}  // namespace ballpit::app
