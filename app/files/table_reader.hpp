// Reads a table of balls: CSV and its kin, or a frame of a particle dump.
#pragma once

#include <string_view>

#include "app/files/scene_file.hpp"

namespace ballpit::app {

/// Takes text from decode_text(). Throws FileError.
SceneFile read_table(std::string_view text, const std::string& name);

}  // namespace ballpit::app
