#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "ballpit/io.hpp"
#include "ballpit/io/builtin_scenes.hpp"
#include "ballpit/io/numbers.hpp"
#include "ballpit/io/text_file.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit {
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

bool is_in_gallery(std::string_view name) {
  return std::ranges::count(builtin_scenes(), name, &BuiltinScene::name) > 0;
}

void refuse_table_options(const std::string& name, const TableOptions& options) {
  if (options.columns.empty() && options.radius.empty()) return;
  throw FileError(name, 0, "this is a scene, and only a table can be given columns or a radius");
}

/// Goes by the content, since a pipe has no name and tables have many endings.
SceneFile read_either(std::string_view text, const std::string& name, const TableOptions& options) {
  if (!starts_like_toml(text)) return parse_table(text, name, options);
  SceneFile scene;
  try {
    scene = parse_scene_file(text, name);
  } catch (const Error&) {
    // A table's title can look like TOML too, as in "dt = 0.1".
    if (is_table_name(name)) return parse_table(text, name, options);
    try {
      SceneFile table = parse_table(text, name, options);
      if (!table.experiment.scene.balls.empty()) return table;
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the scene's error says more
    }
    throw;
  }
  refuse_table_options(name, options);
  return scene;
}

/// Only here is it known on which line a thing that a World refuses stands.
Scene checked_scene(SceneFile file) {
  try {
    const World world(file.experiment.scene);
  } catch (const Error& error) {
    throw file.located(error);
  }
  return std::move(file.experiment.scene);
}

}  // namespace

Scale SceneFile::scale() const {
  const View& view = experiment.view;
  return {view.scale().units, view.display.si.value_or(view.units || !view.spellings.empty())};
}

void SceneFile::put_on_earth() {
  constexpr std::string_view gravity = "9.81 m/s2";
  const Field& field = schema_of<Settings>().field("gravity");
  try {
    experiment.scene.settings.gravity = Scale{scale().units}.read(field, gravity);
  } catch (const Error& error) {
    throw located(error.after("unless it is given, "));
  }
  experiment.view.spellings.note(field.name, experiment.scene.settings.gravity,
                                 std::string(gravity));
}

Error SceneFile::located(Error error) const {
  Error::Facts& facts = error.facts;
  facts.file = name;
  const auto table = lines.find(facts.table);
  if (table != lines.end() && facts.entry < table->second.size())
    facts.line = static_cast<std::size_t>(table->second[facts.entry]);
  if (facts.table == "edit" && facts.entry < experiment.edits.size())
    facts.line = static_cast<std::size_t>(experiment.edits[facts.entry].line);
  return scale().told(error, {}, experiment.view.spellings);
}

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

bool is_builtin(std::string_view name) {
  std::error_code ignored;
  return is_in_gallery(name) && !std::filesystem::is_regular_file(name, ignored);
}

SceneFile load_builtin_scene(const std::string& name) {
  return parse_scene_file(builtin_text(name), name);
}

SceneFile load_scene_file(const std::string& name, const TableOptions& table) {
  std::error_code ignored;
  if (is_builtin(name) ||
      (name.find_first_of("./") == std::string::npos && !std::filesystem::exists(name, ignored))) {
    SceneFile builtin = load_builtin_scene(name);
    refuse_table_options(name, table);
    return builtin;
  }
  const std::string text = decode_text(read_bytes(name), name);
  if (lowercase(name).ends_with(".toml") || (text.empty() && !is_table_name(name))) {
    refuse_table_options(name, table);
    return parse_scene_file(text, name);
  }
  try {
    return read_either(text, name, table);
  } catch (const Error& error) {
    if (!is_in_gallery(name)) throw;
    throw error.after("this file hides the built-in scene of its name: ");
  }
}

Scene load_scene(const std::string& name) { return checked_scene(load_scene_file(name)); }

Scene parse_scene(std::string_view text) {
  return checked_scene(parse_scene_file(decode_text(std::string(text), "scene"), "scene"));
}

std::string scene_text(const Scene& scene) { return experiment_text({.scene = scene}); }

}  // namespace ballpit
