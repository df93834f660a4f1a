// Reads a TOML scene.
#pragma once

#include <string_view>

#include "app/files/scene_file.hpp"

namespace ballpit::app {

/// Takes text from decode_text(). Throws FileError.
SceneFile read_scene(std::string_view text, const std::string& name);
/// The same with no advice on units, and with these, if given, in place of its own [units].
SceneFile read_scene_in(const std::optional<Units>& units, std::string_view text,
                        const std::string& name);

}  // namespace ballpit::app
