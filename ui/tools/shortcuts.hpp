// The keyboard.
#pragma once

#include <string>

namespace ballpit::ui {

struct PanelContext;

/// Does what a key stands for. Keys have SDL's names, as in "Space", "R" and "Ctrl+Shift+Z".
void press_shortcut(const std::string& key, PanelContext& context);
void show_shortcuts();

}  // namespace ballpit::ui
