#include "ui/lab.hpp"

#include <algorithm>
#include <cmath>

#include "ui/panels/panels.hpp"
#include "ui/tools/shortcuts.hpp"

namespace ballpit::ui {
namespace {

struct Tab {
  const char* name;
  const char* help;
  void (*show)(PanelContext& context);
};
constexpr std::array<Tab, 8> tabs{{
    {"Run", "Ball count, seed and speed.", show_run_tab},
    {"Build", "Add balls, walls, links and ranges, and inspect them.", show_build_tab},
    {"World", "The other parameters.", show_world_tab},
    {"View", "Colours, overlays and the camera.", show_view_tab},
    {"Plots", "Energy over time, and the spread of speeds.", show_plots_tab},
    {"Events", "Balls entering and leaving ranges.", show_events_tab},
    {"Test", "Theory against measurement, and saving a run as a test.", show_test_tab},
    {"Scenes", "The gallery, and your own files.", show_scenes_tab},
}};
constexpr std::size_t run_tab = 0;
constexpr std::size_t build_tab = 1;
constexpr std::size_t test_tab = 6;

bool loses_work(const Request& request) {
  return std::holds_alternative<ask::Quit>(request) || std::holds_alternative<ask::Open>(request) ||
         std::holds_alternative<ask::NewScene>(request);
}

}  // namespace

Area Lab::stage_area(Vec2 window) const {
  const Vec2 from{std::round(320 * scale_), 0};
  return {from,
          {std::max(window.x, from.x + 100), std::max(window.y - std::round(44 * scale_), 100.0)}};
}

std::vector<Request> Lab::show(const Status& status, Input input) {
  Requests requests;
  PanelContext context{status, requests, stage_, dialogs_, count_being_dragged_};
  if (std::exchange(source_, status.source) != status.source) {
    stage_.fit();
    stage_.tools.selection.clear();
    tab_ = run_tab;  // where the scene says what to try
  }
  stage_.tools.follow_selection(status);
  const Tool tool = stage_.tools.tool;
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) ||
      (!input.keys.empty() && !stage_.tools.dragging()))
    ++gesture_;
  for (Request& request : input.requests) requests.add(std::move(request));
  for (const std::string& key : input.keys) {
    if (dialogs_.is_open() && (key == "Escape" || (key == "F1" && dialogs_.shows_help()))) {
      dialogs_.close();
    } else if (!ImGui::GetIO().WantTextInput && (!dialogs_.is_open() || key == "Ctrl+Q") &&
               (!stage_.tools.dragging() || key == "Space")) {
      press_shortcut(key, context);
    }
  }
  if (stage_.tools.tool != tool) tab_ = build_tab;

  const Vec2 window = from_imgui(ImGui::GetIO().DisplaySize);
  const Area area = stage_area(window);
  if (stage_.show(area, status, requests) && tab_ != test_tab) tab_ = build_tab;
  show_panel({{}, {area.from.x, window.y}}, context);
  begin_area("timeline", {{area.from.x, area.to.y}, {area.to.x, window.y}});
  show_timeline(context);
  ImGui::End();

  const std::optional<Request> released = dialogs_.show(status, area, requests);
  std::vector<Request> result = sort_out(requests.take(), status);
  if (released) result.push_back(*released);
  return result;
}

std::vector<Request> Lab::sort_out(std::vector<Request> requests, const Status& status) {
  std::vector<Request> result;
  for (Request& request : requests) {
    if (auto* const insert = std::get_if<ask::Insert>(&request)) insert->gesture = gesture_;
    if (auto* const apply = std::get_if<ask::Apply>(&request)) apply->gesture = gesture_;
    if (auto* const drag = std::get_if<ask::DragWall>(&request)) drag->gesture = gesture_;
    if (status.unsaved && loses_work(request)) {
      dialogs_.ask_before(std::move(request));
    } else {
      result.push_back(std::move(request));
    }
  }
  return result;
}

void Lab::show_panel(Area area, PanelContext& context) {
  begin_area("panel", area);
  ImGui::AlignTextToFramePadding();
  text("Ballpit", palette::blue);
  ImGui::SameLine(ImGui::GetWindowWidth() - ImGui::GetStyle().WindowPadding.x - em(4));
  if (button("Help", "The shortcuts (F1)", {em(4)})) dialogs_.help();
  show_header(context);
  ImGui::Spacing();
  ImGui::Separator();
  show_tabs(context);
  ImGui::Separator();
  show_footer(context.status);
  ImGui::End();
}

void Lab::show_tabs(PanelContext& context) {
  constexpr std::size_t per_row = 4;
  const float width = share_of_row(per_row);
  ImGui::PushStyleColor(ImGuiCol_Button, tint(palette::panel));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, em(0.1F)});
  for (std::size_t i = 0; i < tabs.size(); ++i) {
    if (i % per_row != 0) ImGui::SameLine();
    if (i + 1 == tabs.size()) ImGui::PopStyleVar();
    if (button(tabs[i].name, tabs[i].help, {width, i == tab_})) tab_ = i;
  }
  ImGui::PopStyleColor();
  ImGui::Separator();

  const float footer = 3 * ImGui::GetTextLineHeightWithSpacing() + ImGui::GetStyle().ItemSpacing.y;
  ImGui::BeginChild(tabs[tab_].name, {0, -footer});
  tabs[tab_].show(context);
  ImGui::EndChild();
}

}  // namespace ballpit::ui
