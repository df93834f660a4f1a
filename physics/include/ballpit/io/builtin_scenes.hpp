// The files of scenes/, compiled in.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

namespace ballpit {

struct BuiltinScene {
  std::string_view name;
  std::string_view text;
};

/// In the gallery's order.
std::span<const BuiltinScene> builtin_scenes();

/// Throws Error with the nearest name.
std::string_view builtin_text(const std::string& name);

inline bool is_builtin(std::string_view name) {
  return std::ranges::count(builtin_scenes(), name, &BuiltinScene::name) > 0;
}

}  // namespace ballpit
