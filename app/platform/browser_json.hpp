// Values as the page's scripts read them.
#pragma once

#include <fmt/format.h>

#include "ballpit/geometry.hpp"

namespace ballpit::app::platform {

inline std::string as_json(std::string_view text) {
  std::string result = "\"";
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    const bool is_plain = code >= ' ' && letter != '"' && letter != '\\';
    result += is_plain ? std::string(1, letter) : fmt::format("\\u{:04x}", code);
  }
  return result + '"';
}

inline std::string as_json(Vec2 point) {
  return fmt::format(R"({{"x":{},"y":{}}})", point.x, point.y);
}

}  // namespace ballpit::app::platform
