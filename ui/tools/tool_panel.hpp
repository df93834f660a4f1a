// The tools' part of the interface.
#pragma once

#include "ui/tools/tool_list.hpp"
#include "ui/widgets/widgets.hpp"

namespace ballpit::ui {

struct PanelContext;

/// Draws it in the largest square that fits the area, with a margin of its own.
void draw_tool_icon(Tool tool, ImDrawList& list, Area area, ImU32 color);
/// The options of the tool in hand, and snapping, as a list about 16 em wide.
void show_tool_options(PanelContext& context);

}  // namespace ballpit::ui
