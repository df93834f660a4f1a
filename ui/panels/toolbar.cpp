// The bar over the box: the tools, undo and redo, and what the tool in hand does.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ui/panels/panels.hpp"
#include "ui/tools/tool_panel.hpp"
#include "ui/widgets/icons.hpp"

namespace ballpit::ui {

void show_tools(std::size_t in_row, Vec2 size, PanelContext& context) {
  Tools& tools = context.stage.tools;
  const auto [width, height] = to_imgui(size);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  for (std::size_t i = 0; i < tool_list.size(); ++i) {
    const ToolInfo& info = tool_list[i];
    const auto paint = [&](ImDrawList& list, Area icon, ImU32 color) {
      draw_tool_icon(info.tool, list, icon, color);
    };
    if (i % in_row != 0) ImGui::SameLine();
    if (icon_button(info.name, paint, fmt::format("{} ({})\n{}", info.name, info.key, info.hint),
                    {width, tools.tool == info.tool}, height))
      tools.tool = info.tool;
  }
  ImGui::PopStyleVar();
}

void show_undo_buttons(Vec2 size, PanelContext& context) {
  const auto [width, height] = to_imgui(size);
  if (icon_button("Undo", painter_of(Icon::undo), "Undo (Ctrl+Z)",
                  {width, false, context.status.can_undo}, height))
    context.requests.add(ask::Undo{});
  ImGui::SameLine(0, 0);
  if (icon_button("Redo", painter_of(Icon::redo), "Redo (Ctrl+Shift+Z)",
                  {width, false, context.status.can_redo}, height))
    context.requests.add(ask::Redo{});
}

void show_hint(PanelContext& context) {
  const ToolInfo& chosen = info_of(context.stage.tools.tool);
  const bool by_keys = context.stage.has_focus();
  const char* hint = by_keys ? KeyPointer::hint : chosen.hint;
  if (chosen.tool == Tool::grab && context.status.view.has_cue()) {
    hint = by_keys
               ? "Enter takes the cue, arrows draw it back (finely with Shift), and Enter shoots."
               : "Drag back and let go to shoot. Pause to select and move things.";
  }
  note(fmt::format("{}: {}", chosen.name, hint));
  landmark("hint");
}

void show_toolbar(Area area, PanelContext& context) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.6F), em(0.35F)});
  begin_area("toolbar", area);
  ImGui::PopStyleVar();
  const std::size_t rows = area.size().y > em(6) ? 2 : 1;
  const std::size_t in_row = (tool_list.size() + rows - 1) / rows;
  // In whole pixels, or rounding would let neighbours overlap.
  const float height = std::floor(em(rows > 1 ? 2.25F : 2));
  const float width =
      std::floor(std::min(em(rows > 1 ? 3 : 2.4F),
                          ImGui::GetContentRegionAvail().x / (static_cast<float>(in_row) + 2.3F)));
  const float top = std::floor(ImGui::GetCursorPosY());
  show_tools(in_row, {width, height}, context);
  ImGui::SetCursorPos({ImGui::GetWindowWidth() - em(0.6F) - 2 * width, top});
  show_undo_buttons({width, height}, context);
  ImGui::SetCursorPos({em(0.9F), em(0.6F) + static_cast<float>(rows) * height});
  show_hint(context);
  ImGui::End();
}

}  // namespace ballpit::ui
