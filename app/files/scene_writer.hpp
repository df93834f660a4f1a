// Writes a TOML scene that reads back bit for bit.
#pragma once

#include <string>

#include "physics/history/experiment.hpp"

namespace ballpit::app {

enum class WorldKeys : std::uint8_t { all, changed };

std::string toml_number(double number);
std::string scene_text(const Experiment& experiment, WorldKeys world_keys = WorldKeys::all);

}  // namespace ballpit::app
