// Colours that tie a plot's lines to their balls, and still tell them apart.
#pragma once

#include "ui/draw/palette.hpp"
#include "ui/status.hpp"

namespace ballpit::ui {

/// One for each of these probes of the view, which share a plot.
std::vector<Color> line_colors(const std::vector<std::size_t>& probes, const Status& status);

}  // namespace ballpit::ui
