// An Experiment together with where it came from, so that any error can point to a line.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "physics/history/experiment.hpp"

namespace ballpit::app {

/// The format that is written, and the newest that is read.
inline constexpr int scene_format = 3;

struct SceneFile {
  std::string name;  ///< a path, or a built-in scene's name
  Experiment experiment{};
  std::map<std::string_view, std::vector<int>> lines{};  ///< of each entry, by table
  std::vector<std::string> warnings{};  ///< what reading it passed over or had to guess
  std::string text{};                   ///< of a short scene that has units, for advice on them
  /// Whether a bare number that needs_unit() is refused, in the file and on the command line.
  bool demands_units = false;

  /// For messages: SI if it has [units] or any value with a unit.
  [[nodiscard]] Scale scale() const;
  /// Gives it the gravity of a scene with [units] that names none. Throws FileError.
  void put_on_earth();
};

/// Rethrows the exception being handled, with the file and line added if it is an Error.
[[noreturn]] void rethrow_located(const SceneFile& file);

}  // namespace ballpit::app
