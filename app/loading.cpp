#include "app/loading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "app/builtin_scenes.hpp"
#include "app/files/numbers.hpp"
#include "app/files/scene_reader.hpp"
#include "app/files/table_reader.hpp"
#include "app/files/text_file.hpp"
#include "physics/schema/key_path.hpp"
#include "physics/support/text.hpp"

namespace ballpit::app {
namespace {

/// Whether the first line that is no comment is a [table] or a key = value.
bool starts_like_toml(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view whole_line = text.substr(at, text.find('\n', at) - at);
    at += whole_line.size() + 1;
    const std::string_view line = trimmed(whole_line);
    if (line.empty() || line.starts_with('#')) continue;
    const std::size_t equals = line.find('=');
    return line.starts_with('[') ||
           (equals < line.find_first_of(",;%") && !line.starts_with("sep="));
  }
  return false;
}

/// Goes by the content, since a pipe has no name and tables have many endings.
SceneFile read_either(std::string_view text, const std::string& name, bool si) {
  if (!starts_like_toml(text)) return read_table(text, name, si);
  try {
    return read_scene(text, name);
  } catch (const Error&) {
    // A table's title can look like TOML too, as in "dt = 0.1".
    if (is_table_name(name)) return read_table(text, name, si);
    try {
      SceneFile table = read_table(text, name, si);
      if (!table.experiment.scene.balls.empty()) return table;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the scene's error says more
    }
    throw;
  }
}

}  // namespace

std::string_view builtin_text(const std::string& name) {
  std::vector<std::string_view> names;
  for (const BuiltinScene& scene : builtin_scenes()) {
    if (scene.name == name) return scene.text;
    names.push_back(scene.name);
  }
  throw Error(fmt::format("there is no scene {}; {}", quote(name), suggest(name, names)));
}

bool is_table_name(const std::string& name) {
  const std::string extension = lowercase(std::filesystem::path(name).extension().string());
  return extension == ".csv" || extension == ".tsv" || extension == ".txt";
}

SceneFile load_scene(const std::string& name, bool si) {
  std::error_code ignored;
  if (is_builtin(name) ||
      (name.find_first_of("./") == std::string::npos && !std::filesystem::exists(name, ignored))) {
    return read_scene(builtin_text(name), name);
  }
  const std::string text = decode_text(read_bytes(name), name);
  if (lowercase(name).ends_with(".toml") || (text.empty() && !is_table_name(name)))
    return read_scene(text, name);
  return read_either(text, name, si);
}

SceneFile load_scene_for(const std::string& name, const SceneOptions& options) {
  SceneFile file = load_scene(name, options.si);
  if (!file.demands_units) return file;
  for (const auto& [key, value] : options.settings) {
    const auto* const text = std::get_if<std::string>(&value);
    try {
      if (text != nullptr) static_cast<void>(KeyPath(key).read(*text, file.scale().units, true));
    } catch (const Error& error) {
      throw FileError(name, 0, fmt::format("--set {}={}: {}", key, *text, error.what()));
    }
  }
  return file;
}

std::int64_t parse_frames(std::string_view text, const Units& units) {
  const Field frames{.name = "--frames",
                     .help = "",
                     .quantity = quantities::time,
                     .allowed = {0, 1e12},
                     .type = FieldType::whole};
  return static_cast<std::int64_t>(Scale{units}.read(frames, text));
}

Assignment parse_setting(std::string_view key, std::string_view text) {
  const KeyPath path(trimmed(key));
  text = trimmed(text);
  if (text.size() >= 2 && text.front() == '"' && text.back() == '"')
    text = text.substr(1, text.size() - 2);
  const Field& field = *path.field;
  if (field.type == FieldType::point || field.type == FieldType::points)
    return {path.text(), std::string(text)};
  if (field.quantity.si.empty()) return {path.text(), path.read(text, {})};
  // The rest of the checking waits until the scene's [units] is known.
  if (has_unit(text)) {
    read_quantity(text, field.quantity, {}, field.name);
  } else {
    static_cast<void>(path.read(text, {}));
  }
  return {path.text(), std::string(text)};
}

}  // namespace ballpit::app
