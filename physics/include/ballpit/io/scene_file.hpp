// A whole file: an Experiment, and where it came from, so that any error can point to a line.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "ballpit/history/experiment.hpp"

namespace ballpit {

/// The format that is written, and the newest that is read.
inline constexpr int scene_format = 3;

struct SceneFile {
  std::string name;  ///< a path, or a built-in scene's name
  Experiment experiment{};
  std::map<std::string_view, std::vector<int>> lines{};  ///< of each entry, by table
  std::vector<std::string> warnings{};  ///< what reading it passed over or had to guess
  /// Whether a bare number that needs_unit() is refused, in the file and on the command line.
  bool demands_units = false;

  /// For messages: SI if it has [units] or any value with a unit.
  [[nodiscard]] Scale scale() const;
  /// An error from its scene or edits, with the line of the entry at fault and in its own units.
  [[nodiscard]] Error located(Error error) const;
  /// Gives it the gravity of a scene with [units] that names none.
  void put_on_earth();
};

/// What a table does not say for itself.
struct TableOptions {
  std::string columns{};  ///< a name for each, as in "x,y,-,r"; empty for none
  std::string radius{};   ///< for balls that have none, as in "5" or "2 mm"; empty for none
};

/// Reads a TOML file, a table, or a built-in scene if no file has its name. Unless the name ends
/// in .toml, the content says which. Only a table takes options.
SceneFile load_scene_file(const std::string& name, const TableOptions& table = {});
/// Even if a file has its name.
SceneFile load_builtin_scene(const std::string& name);
/// These take text from decode_text().
SceneFile parse_scene_file(std::string_view text, const std::string& name);
SceneFile parse_table(std::string_view text, const std::string& name,
                      const TableOptions& options = {});
/// Whether this name promises a table of balls.
bool is_table_name(const std::string& name);

struct TablePreview {
  static constexpr std::size_t most_rows = 5;

  std::vector<std::string> headings;  ///< as written; empty ones where there is no header
  std::vector<std::string> read_as;   ///< each column's name in TableOptions::columns, or "-"
  std::vector<std::vector<std::string>> rows;  ///< the first few, with a cell for each column
};
/// Of a file, even if it lacks a column. Throws Error.
TablePreview preview_table(const std::string& name);

enum class WorldKeys : std::uint8_t { all, changed };
std::string experiment_text(const Experiment& experiment, WorldKeys world_keys = WorldKeys::all);
std::string toml_number(double number);

}  // namespace ballpit
