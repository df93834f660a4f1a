#pragma once

#include <string>

#include "ui/draw/canvas.hpp"

namespace ballpit::app {

/// The bytes of a PNG file.
std::string encode_png(const ui::Canvas& canvas);

}  // namespace ballpit::app
