// Names any key of a scene in one word: gravity, ball.0.vx, cue.vx or fill.0.count.
#pragma once

#include <optional>
#include <string>

#include "ballpit/schema/units.hpp"

namespace ballpit {

/// The kind of the thing that has this name, and the id that it has or will be given.
std::optional<std::pair<Kind, Id>> find_named(std::string_view name, const Scene& scene);
/// For an error: "there is nothing named 'cu'; did you mean 'cue'?"
std::string nothing_named(std::string_view name, const Scene& scene);

/// A value as typed on a command line, where a bare number is in the engine's units.
/// Throws Error, and with `demands_units` does so for a bare number that needs_unit().
Value read_value(const Field& field, std::string_view text, const Units& units, bool demands_units);

struct KeyPath {
  /// Throws Error with the nearest spelling.
  explicit KeyPath(std::string_view path);
  /// This one takes the names of the scene's things too.
  KeyPath(std::string_view path, const Scene& scene);
  /// Whether only a scene can tell what it means.
  static bool has_name(std::string_view path);

  const Schema* table = nullptr;
  std::optional<Kind> kind{};  ///< nothing for the world and for a fill
  Id id = 0;                   ///< a fill's is its place in the file, from 0
  const Field* field = nullptr;

  [[nodiscard]] bool is_world() const { return table == &schema_of<Settings>(); }
  [[nodiscard]] std::string text() const;

  [[nodiscard]] Value read(std::string_view text, const Units& units,
                           bool demands_units = false) const {
    return read_value(*field, text, units, demands_units);
  }
  /// Nothing if the scene does not list that thing. A fill's balls are not listed.
  [[nodiscard]] std::optional<Value> get(const Scene& scene) const;
  /// Returns whether the scene lists that thing. Throws Error for a bad value.
  bool put(Scene& scene, const Value& value) const;
};

}  // namespace ballpit
