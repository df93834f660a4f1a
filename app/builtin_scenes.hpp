// The files of scenes/, compiled in.
#pragma once

#include <span>
#include <string_view>

namespace ballpit::app {

struct BuiltinScene {
  std::string_view name;
  std::string_view text;
};

/// In the gallery's order.
std::span<const BuiltinScene> builtin_scenes();

}  // namespace ballpit::app
