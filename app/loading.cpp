#include "app/loading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "app/builtin_scenes.hpp"
#include "app/files/numbers.hpp"
#include "app/files/scene_reader.hpp"
#include "app/files/table_reader.hpp"
#include "app/files/text_file.hpp"
#include "physics/kinds.hpp"
#include "physics/playback.hpp"
#include "physics/text.hpp"

namespace ballpit::app {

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

SceneFile load_scene(const std::string& name) {
  std::error_code ignored;
  const bool builtin = std::ranges::count(builtin_scenes(), name, &BuiltinScene::name) > 0;
  if (builtin ||
      (name.find_first_of("./") == std::string::npos && !std::filesystem::exists(name, ignored))) {
    return read_scene(builtin_text(name), name);
  }
  const std::string text = decode_text(read_bytes(name), name);
  if (is_table_name(name)) return read_table(text, name);
  // A pipe has no extension.
  if (lowercase(name).ends_with(".toml") || !std::filesystem::path(name).has_extension())
    return read_scene(text, name);
  throw FileError(name, 0, "a scene must be a .toml file, or a .csv or .tsv table of balls");
}

Assignment parse_setting(std::string_view key, std::string_view text) {
  const Field& field = schema_of<Settings>().field(trimmed(key));
  text = trimmed(text);
  if (text.size() >= 2 && text.front() == '"' && text.back() == '"')
    text = text.substr(1, text.size() - 2);
  const auto number = field.type == FieldType::choice ? std::nullopt : parse_number(text);
  const Value value = number ? Value(*number) : Value(std::string(text));
  field.check(value);
  return {std::string(field.name), value};
}

void rethrow_located(const SceneFile& file) {
  const auto located = [&](int line, const Error& error) {
    return FileError(file.name, static_cast<std::size_t>(line), error.what());
  };
  try {
    throw;
  } catch (const EntryError& error) {
    const auto lines = file.lines.find(error.table);
    throw located(lines != file.lines.end() && error.index < lines->second.size()
                      ? lines->second[error.index]
                      : 0,
                  error);
  } catch (const EditError& error) {
    throw located(file.experiment.edits[error.index].line, error);
  } catch (const Error& error) {
    throw located(0, error);
  }
}

}  // namespace ballpit::app
