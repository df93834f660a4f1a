// Square buttons with a drawing on them. They are drawn and not typed, as fonts differ.
#pragma once

#include <functional>

#include "ui/widgets/widgets.hpp"

namespace ballpit::ui {

/// It is given the whole button, and leaves its own margin.
using IconPainter = std::function<void(ImDrawList& list, Area area, ImU32 color)>;

enum class Icon : std::uint8_t { play, pause, step, restart, undo, redo, sound, silence };
IconPainter painter_of(Icon icon);

bool icon_button(const std::string& name, const IconPainter& paint, std::string_view help,
                 ButtonStyle style, float height = 0);

}  // namespace ballpit::ui
