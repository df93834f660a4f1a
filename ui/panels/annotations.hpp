// The panels' controls for marks, rulers and labels.
#pragma once

#include "ui/panels/panels.hpp"

namespace ballpit::ui {

/// For the inspector: the path, strobe and label of the selected balls.
void show_marks(const std::vector<Ball>& balls, PanelContext& context);
/// What Ruler or Label has made, each with a button that removes it. Nothing for another tool.
void show_annotations(Tool tool, PanelContext& context);

}  // namespace ballpit::ui
