// The files of scenes/, compiled in.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace ballpit {

struct BuiltinScene {
  std::string_view name;
  std::string_view text;
  std::string_view group;  ///< its heading in the gallery
};

/// In the gallery's order.
std::span<const BuiltinScene> builtin_scenes();

/// Throws Error with the nearest name.
std::string_view builtin_text(const std::string& name);

/// Whether load_scene_file() takes this name for a built-in scene. A file of that name wins.
bool is_builtin(std::string_view name);

}  // namespace ballpit
