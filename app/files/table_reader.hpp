// Reads a CSV or TSV table of balls.
#pragma once

#include <string_view>

#include "app/files/scene_file.hpp"

namespace ballpit::app {

/// Takes text from decode_text(). Throws FileError.
SceneFile read_table(std::string_view text, const std::string& name);

}  // namespace ballpit::app
