// The bar over the box: the tools, undo and redo, and what the tool in hand does.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ui/panels/panels.hpp"
#include "ui/tools/tool_panel.hpp"
#include "ui/widgets/icons.hpp"

namespace ballpit::ui {

void show_toolbar(Area area, PanelContext& context) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.6F), em(0.35F)});
  begin_area("toolbar", area);
  ImGui::PopStyleVar();
  Tools& tools = context.stage.tools;
  const float height = em(2);
  const float width = std::min(em(2.4F), std::floor(ImGui::GetContentRegionAvail().x /
                                                    (static_cast<float>(tool_list.size()) + 2.3F)));
  const auto next = [] { ImGui::SameLine(0, 0); };
  for (const ToolInfo& info : tool_list) {
    const auto paint = [&](ImDrawList& list, Area icon, ImU32 color) {
      draw_tool_icon(info.tool, list, icon, color);
    };
    if (icon_button(info.name, paint, fmt::format("{} ({})\n{}", info.name, info.key, info.hint),
                    {width, tools.tool == info.tool}, height))
      tools.tool = info.tool;
    next();
  }
  ImGui::SetCursorPosX(ImGui::GetWindowWidth() - em(0.6F) - 2 * width);
  if (icon_button("Undo", painter_of(Icon::undo), "Undo (Ctrl+Z)",
                  {width, false, context.status.can_undo}, height))
    context.requests.add(ask::Undo{});
  next();
  if (icon_button("Redo", painter_of(Icon::redo), "Redo (Ctrl+Shift+Z)",
                  {width, false, context.status.can_redo}, height))
    context.requests.add(ask::Redo{});

  const ToolInfo& chosen = *std::ranges::find(tool_list, tools.tool, &ToolInfo::tool);
  ImGui::SetCursorPos({em(0.9F), em(2.6F)});
  note(fmt::format("{}: {}", chosen.name, chosen.hint));
  landmark("hint");
  ImGui::End();
}

}  // namespace ballpit::ui
