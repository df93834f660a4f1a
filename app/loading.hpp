// From the word SCENE on a command line to an experiment.
#pragma once

#include <string>
#include <vector>

#include "ballpit/io/scene_file.hpp"

namespace ballpit::app {

/// What every command that runs a scene accepts.
struct SceneOptions {
  std::vector<Assignment> settings;  ///< from --set and --seed
  int threads = 0;
  bool si = false;       ///< from --units si
  TableOptions table{};  ///< from --columns and --radius
};

/// As load_scene_file(), and refuses any --set that lacks a unit which this scene demands. A
/// table's refusal names the flags that could mend it.
SceneFile load_scene_for(const std::string& name, const SceneOptions& options);

/// Whether the window can ask for what this table lacks, with no flag going unheeded.
bool preview_could_mend(const Error& error, const std::string& name, const SceneOptions& options);

/// Nothing unless it is a whole number within `allowed`.
std::optional<double> parse_whole(std::string_view text, Interval allowed);

/// The value of --frames: a count, or a time, which is rounded to the nearest frame.
std::int64_t parse_frames(std::string_view text, const Units& units);

/// Reads a path and its value as typed on a command line, for override_settings().
Assignment parse_setting(std::string_view key, std::string_view text);

}  // namespace ballpit::app
