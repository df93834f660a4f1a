// The keyboard.
#pragma once

#include <string>

#include "ui/host.hpp"

namespace ballpit::ui {

struct PanelContext;

/// Does what a key stands for. Keys have SDL's names, as in "Space", "R" and "Ctrl+Shift+Z".
void press_shortcut(const std::string& key, PanelContext& context);
void show_shortcuts(const Host& host);

}  // namespace ballpit::ui
