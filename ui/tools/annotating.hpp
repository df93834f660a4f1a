// Rulers, labels and marks, which belong to the view and leave the run alone.
#pragma once

#include <functional>

#include "ui/tools/drag.hpp"

namespace ballpit::ui {

/// The drag of Ruler or Label. With Grab, that of the label or ruler under the pointer, or
/// null if there is none.
std::unique_ptr<Drag> begin_annotating(Tool tool, const ToolContext& context);
/// The label under the pointer, or else the ruler.
Annotations annotation_at(const ToolContext& context);
void hover_ruler(ToolContext& context);
/// Removes the label under the pointer, or a ruler under the rubber.
void erase_annotation(Circle rubber, ToolContext& context);

/// A label that is left with no words goes.
View with_words(View view, const Writing& writing, const std::string& words);
/// A blank one if the ball has none.
Mark mark_of(const View& view, Id ball);
/// Adds the ball's mark if need be, and drops it if the change leaves it blank.
void change_mark(View& view, Id ball, const std::function<void(Mark&)>& change);

}  // namespace ballpit::ui
