// Scene files, for a program that links ballpit::io. Each call throws Error, with the file and
// line.
#pragma once

#include "ballpit/io/scene_file.hpp"
#include "ballpit/world.hpp"

namespace ballpit {

/// The start of a scene file, a table of balls or a built-in scene. For the file's timed edits,
/// expectations and view too, use load_scene_file().
Scene load_scene(const std::string& name);
/// The same for the text of a scene file.
Scene parse_scene(std::string_view text);
/// A file that reads back bit for bit. Save a running world as `scene_text(world.snapshot())`.
std::string scene_text(const Scene& scene);

}  // namespace ballpit
