// From the word SCENE on a command line to an experiment.
#pragma once

#include <string>
#include <vector>

#include "app/files/scene_file.hpp"

namespace ballpit::app {

/// What every command that runs a scene accepts.
struct SceneOptions {
  std::vector<Assignment> settings;  ///< from --set and --seed
  int threads = 0;
  bool si = false;  ///< from --units si
};

/// The TOML of a built-in scene. Throws Error with the nearest name.
std::string_view builtin_text(const std::string& name);

/// Whether this name promises a table of balls.
bool is_table_name(const std::string& name);

/// Reads a built-in scene, a TOML file or a table. Unless the name ends in .toml, the content
/// says which. With `si`, the units in a table's headings are converted.
SceneFile load_scene(const std::string& name, bool si = false);

/// The same, and refuses any --set that lacks a unit which this scene demands.
SceneFile load_scene_for(const std::string& name, const SceneOptions& options);

/// The value of --frames: a count, or a time, which is rounded to the nearest frame.
std::int64_t parse_frames(std::string_view text, const Units& units);

/// Reads a path and its value as typed on a command line, for override_settings().
Assignment parse_setting(std::string_view key, std::string_view text);

}  // namespace ballpit::app
