// Reads a TOML scene.
#pragma once

#include <string_view>

#include "app/files/scene_file.hpp"

namespace ballpit::app {

/// The newest format that this version reads, and the one that it writes.
inline constexpr int scene_format = 1;

/// Takes text from decode_text(). Throws FileError.
SceneFile read_scene(std::string_view text, const std::string& name);

}  // namespace ballpit::app
