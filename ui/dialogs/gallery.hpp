// The built-in scenes, as pictures to choose from.
#pragma once

#include "ui/draw/thumbnails.hpp"
#include "ui/status.hpp"

namespace ballpit::ui {

/// Draws the contents of the dialog. Returns a scene's name once one is chosen.
std::optional<std::string> show_gallery(const Status& status, Thumbnails& thumbnails);

}  // namespace ballpit::ui
