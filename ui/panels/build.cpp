// The tools.
#include <fmt/format.h>

#include "ui/panels/panels.hpp"
#include "ui/tools/tool_panel.hpp"

namespace ballpit::ui {

void show_build_tab(PanelContext& context) {
  Tools& tools = context.stage.tools;
  constexpr int per_row = 4;
  const float width = share_of_row(per_row);
  for (std::size_t i = 0; i < tool_list.size(); ++i) {
    const ToolInfo& info = tool_list[i];
    if (button(info.name, fmt::format("{} ({})", info.hint, info.key),
               {width, tools.tool == info.tool}))
      tools.tool = info.tool;
    if ((i + 1) % per_row != 0) ImGui::SameLine();
  }
  if (button("Undo", "Take back the last edit, and go to when it was made (Ctrl+Z)",
             {width, false, context.status.can_undo}))
    context.requests.add(ask::Undo{});
  ImGui::SameLine();
  if (button("Redo", "Ctrl+Shift+Z", {width, false, context.status.can_redo}))
    context.requests.add(ask::Redo{});

  if (tools.selection.empty() || tools.tool != Tool::grab)
    note(tool_list[static_cast<std::size_t>(tools.tool)].hint);
  if (tools.selection.empty() || tools.tool != Tool::grab) show_tool_options(context);
  show_inspector(context);
}

}  // namespace ballpit::ui
