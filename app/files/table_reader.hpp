// Reads a table of balls: CSV and its kin, or a frame of a particle dump.
#pragma once

#include <string_view>

#include "app/files/scene_file.hpp"

namespace ballpit::app {

/// Takes text from decode_text(). Throws FileError. The units in its headings are converted only
/// with `si`, or if `run --units si` wrote it: release 1.0 promised to ignore them.
SceneFile read_table(std::string_view text, const std::string& name, bool si = false);

}  // namespace ballpit::app
