// From the word SCENE on a command line to a running world.
#pragma once

#include <string>
#include <vector>

#include "app/files/scene_file.hpp"
#include "physics/playback.hpp"

namespace ballpit::app {

/// What every command that runs a scene accepts.
struct SceneOptions {
  std::vector<Assignment> settings;  ///< from --set and --seed
  int threads = 0;
};

/// The TOML of a built-in scene. Throws Error with the nearest name.
std::string_view builtin_text(const std::string& name);

/// Whether a file of this name is read as a table of balls.
bool is_table_name(const std::string& name);

/// Reads a built-in scene, a TOML file or a table.
SceneFile load_scene(const std::string& name);

/// Reads a world key's value as typed on a command line.
Assignment parse_setting(std::string_view key, std::string_view text);

/// Rethrows the exception being handled, with the file and line added if it is an Error.
[[noreturn]] void rethrow_located(const SceneFile& file);

/// A scene being run from start to end. Errors name the file and line.
class Run {
 public:
  Run(SceneFile file, const SceneOptions& options);

  /// Returns false, with the frame unfinished, if Ctrl+C was pressed.
  bool step();
  World& world() { return playback_.world; }
  [[nodiscard]] const Experiment& experiment() const { return file_.experiment; }
  /// What is left of the experiment from the present frame on.
  [[nodiscard]] Experiment remainder() const;
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  SceneFile file_;
  Playback playback_;
  double spring_needed_ = 0;
  std::ptrdiff_t balls_outside_ = 0;  // at the start
};

}  // namespace ballpit::app
