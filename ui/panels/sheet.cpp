#include "ui/panels/sheet.hpp"

#include <cmath>

namespace ballpit::ui {
namespace {

struct TabInfo {
  Tab tab;
  const char* name;
  const char* help;
};
constexpr std::array<TabInfo, 4> tabs{{
    {Tab::scene, "Scene", "The question and its sliders."},
    {Tab::plots, "Plots", "Graphs of the run."},
    {Tab::build, "Build", "Tools, and the keys of what is selected."},
    {Tab::more, "More", "Files, help, and the other settings."},
}};

void show_tabs(PanelContext& context) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  const float width = share_of_row(tabs.size() + 1);
  for (const TabInfo& info : tabs) {
    if (button(info.name, info.help, {width, context.state.tab == info.tab})) {
      context.state.tab = info.tab;
      // A tool that cannot be seen would be a surprise.
      if (info.tab != Tab::build) context.stage.tools.tool = Tool::grab;
    }
    ImGui::SameLine();
  }
  if (button("Gallery", "Scenes to try.", {width})) context.dialogs.gallery();
  ImGui::PopStyleVar();
}

// A tap on the question must not bring up a keyboard, so it is edited under Build.
void show_scene_tab(PanelContext& context) {
  const Status& status = context.status;
  heading(status.title);
  landmark("title");
  if (!status.about.empty()) text(status.keys.filled_in(status.about, status.scale));
  landmark("instructions");
  ImGui::Spacing();
  show_main_sliders(context);
  if (status.ghost) show_ghost_button(share_of_row(1), context);
  show_footer(context);
}

void show_build_tab(PanelContext& context) {
  const double room = ImGui::GetContentRegionAvail().x;
  const double side = ImGui::GetFrameHeight();
  const double in_row = std::floor(room / side);
  const Vec2 size{std::floor(room / in_row), side};
  show_tools(static_cast<std::size_t>(in_row), size, context);
  const double used = std::fmod(static_cast<double>(tool_list.size()), in_row);
  if (used > 0 && used + 2 <= in_row) ImGui::SameLine(static_cast<float>((in_row - 2) * size.x));
  show_undo_buttons(size, context);
  show_hint(context);
  ImGui::Separator();
  show_inspector(context);
  show_options_of_tool(context);
  show_description(context);
}

}  // namespace

void show_sheet(Area area, Drawer& drawer, PanelContext& context) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.5F), em(0.25F)});
  begin_area("sheet", area);
  ImGui::PopStyleVar();
  show_tabs(context);
  const Tab tab = context.state.tab;
  // Each tab keeps its own place.
  ImGui::BeginChild(tabs.at(static_cast<std::size_t>(tab)).name);
  if (tab == Tab::scene) show_scene_tab(context);
  if (tab == Tab::plots) drawer.show_stacked(context);
  if (tab == Tab::build) show_build_tab(context);
  if (tab == Tab::more) show_menu(context), show_sections(context);
  ImGui::EndChild();
  landmark("sheet");
  ImGui::End();
}

}  // namespace ballpit::ui
