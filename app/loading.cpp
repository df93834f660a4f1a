#include "app/loading.hpp"

#include <fmt/format.h>

#include <cmath>
#include <filesystem>

#include "ballpit/io/numbers.hpp"
#include "ballpit/io/scene_file.hpp"
#include "ballpit/io/text_file.hpp"
#include "ballpit/schema/key_path.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit::app {
namespace {

SceneFile load_with_advice(const std::string& name, const TableOptions& table) {
  try {
    return load_scene_file(name, table);
  } catch (Error& error) {
    if (!error.facts.needs_table_options) throw;
    error.facts.pieces.emplace_back(
        ". --columns names the columns in order, as in --columns x,y,-,r, and --radius gives a "
        "radius");
    throw Error(error.facts, {});
  }
}

}  // namespace

SceneFile load_scene_for(const std::string& name, const SceneOptions& options) {
  SceneFile file = load_with_advice(name, options.table);
  for (const auto& [key, value] : options.settings) {
    const auto* const text = std::get_if<std::string>(&value);
    try {
      if (text == nullptr || !(file.demands_units || KeyPath::has_name(key) || *text == "real"))
        continue;
      const KeyPath path(key, file.experiment.scene);
      if (path.field->is_real(*text) && !file.experiment.view.units)
        throw Error("\"real\" needs a scene with [units]");
      static_cast<void>(path.read(*text, file.scale().units, file.demands_units));
    } catch (const Error& error) {
      throw FileError(name, 0, fmt::format("--set {}={}: {}", key, *text, error.what()));
    }
  }
  return file;
}

bool preview_could_mend(const Error& error, const std::string& name, const SceneOptions& options) {
  std::error_code ignored;  // a pipe reads only once
  return error.facts.needs_table_options && std::filesystem::is_regular_file(name, ignored) &&
         options.settings.empty() && options.table.columns.empty() && options.table.radius.empty();
}

std::optional<double> parse_whole(std::string_view text, Interval allowed) {
  const double value = parse_number(text).value_or(NAN);
  const bool fits = value >= allowed.min && value <= allowed.max && value == std::floor(value);
  return fits ? std::optional(value) : std::nullopt;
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
  key = trimmed(key), text = trimmed(text);
  if (text.size() >= 2 && text.front() == '"' && text.back() == '"')
    text = text.substr(1, text.size() - 2);
  if (KeyPath::has_name(key)) return {std::string(key), std::string(text)};
  const KeyPath path(key);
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
