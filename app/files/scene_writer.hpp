// Writes a TOML scene that reads back bit for bit.
#pragma once

#include <string>

#include "physics/history/experiment.hpp"

namespace ballpit::app {

std::string scene_text(const Experiment& experiment);

}  // namespace ballpit::app
