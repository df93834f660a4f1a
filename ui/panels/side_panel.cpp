// The column on the left: the sliders and instructions stay put, and the rest scrolls under them.
#include <algorithm>

#include "ui/panels/panels.hpp"
#include "ui/tools/tool_panel.hpp"

namespace ballpit::ui {
namespace {

struct Section {
  const char* name;
  const char* help;
  void (*show)(PanelContext& context);
};
constexpr std::array<Section, 6> sections{{
    {"Run", "Ball count, seed and speed.", show_run_section},
    {"World", "Friction, the size of the box, and the other parameters.", show_world_section},
    {"View", "Colours, overlays, the theme, motion and the size of text.", show_view_section},
    {"Events", "Balls entering and leaving ranges.", show_events_section},
    {"Test", "Theory against measurement, and saving a run as a test.", show_test_section},
    {"Details", "How exact this run is.", show_details_section},
}};

/// It scrolls if it would leave less than `below` for the sections.
void show_description_above(float below, PanelContext& context) {
  PanelState& state = context.state;
  const float room = std::min(ImGui::GetWindowHeight() * 0.42F,
                              ImGui::GetContentRegionAvail().y - state.footer_height - below);
  ImGui::BeginChild("description",
                    {0, std::clamp(state.about_height, em(1), std::max(room, em(3)))});
  show_description(context);
  state.about_height = ImGui::GetCursorPosY();
  ImGui::EndChild();
  landmark("description");
}

void show_section(const Section& section, PanelContext& context) {
  const bool was_open = ImGui::GetStateStorage()->GetBool(ImGui::GetID(section.name));
  ImGui::PushStyleColor(ImGuiCol_Text, tint(was_open ? palette::blue : palette::quiet));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});  // so that no click falls between two
  const bool open = ImGui::TreeNodeEx(section.name, ImGuiTreeNodeFlags_NoTreePushOnOpen |
                                                        ImGuiTreeNodeFlags_SpanAvailWidth |
                                                        ImGuiTreeNodeFlags_FramePadding);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  offer({.role = Control::Role::fold, .name = section.name, .is_on = open});
  landmark(section.name);
  tooltip(section.help);
  if (!open) return;
  // One that opens near the foot of the panel would otherwise open out of sight.
  if (!was_open && ImGui::GetCursorPosY() - ImGui::GetScrollY() > ImGui::GetWindowHeight() - em(8))
    ImGui::SetScrollHereY(0);
  ImGui::Spacing();
  ImGui::PushID(section.name);
  section.show(context);
  ImGui::PopID();
  ImGui::Separator();
}

}  // namespace

void show_description(PanelContext& context) {
  const Status& status = context.status;
  auto title = context.state.title.show("title", status.title, true, "Add a title");
  const auto about = context.state.about.show("instructions", status.about, false,
                                              "Add instructions: what should one try?",
                                              status.keys.filled_in(status.about, status.scale));
  if (title) std::ranges::replace(*title, '\n', ' ');
  if (title || about) {
    context.requests.add(ask::Describe{title.value_or(status.title), about.value_or(status.about)});
  }
}

void show_options_of_tool(PanelContext& context) {
  const Tool tool = context.stage.tools.tool;
  if (tool == Tool::grab && context.stage.tools.selection.empty()) return;  // a calm first screen
  heading(std::string(info_of(tool).name) + " tool");
  show_tool_options(context);
  ImGui::Separator();
}

void show_sections(PanelContext& context) {
  for (const Section& section : sections) show_section(section, context);
}

void show_side_panel(Area area, bool with_inspector, PanelContext& context) {
  begin_area("panel", area);
  ImGui::GetWindowDrawList()->AddLine(to_imgui({area.to.x - 1, 0}), to_imgui(area.to - Vec2{1, 0}),
                                      ink(palette::control));
  show_menu(context);
  ImGui::Spacing();
  show_main_sliders(context);
  ImGui::Spacing();
  show_description_above(em(with_inspector ? 15 : 7), context);
  ImGui::Separator();

  // A new tool or selection scrolls up into view.
  const int contents = 2 * static_cast<int>(context.stage.tools.tool) + (with_inspector ? 1 : 0);
  ImGui::BeginChild("more", {0, -context.state.footer_height});
  if (std::exchange(context.state.contents, contents) != contents) ImGui::SetScrollY(0);
  if (with_inspector) {
    show_inspector(context);
    ImGui::Separator();
  }
  show_options_of_tool(context);
  show_sections(context);
  ImGui::EndChild();
  landmark("sections");

  const float top = ImGui::GetCursorPosY();
  show_footer(context);
  context.state.footer_height = ImGui::GetCursorPosY() - top;
  ImGui::End();
}

}  // namespace ballpit::ui
