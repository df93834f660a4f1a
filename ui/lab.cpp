#include "ui/lab.hpp"

#include <imgui_internal.h>

#include "ui/panels/sheet.hpp"
#include "ui/tools/shortcuts.hpp"

namespace ballpit::ui {
namespace {

bool loses_work(const Request& request) {
  return is_one_of<ask::Quit, ask::Open, ask::NewScene, ask::Recover>(request);
}

bool needs_whole_scene(const Request& request) {
  return loses_work(request) ||
         is_one_of<ask::Save, ask::SaveTest, ask::SavePage, ask::CopyLink>(request);
}

bool double_click_may_follow() {
  const ImGuiIO& io = ImGui::GetIO();
  return length(from_imgui(io.MousePos) - from_imgui(io.MouseClickedPos[0])) <
             io.MouseDoubleClickMaxDist &&
         ImGui::GetTime() - io.MouseClickedTime[0] < io.MouseDoubleClickTime;
}

void show_inspector_column(Area area, bool takes_clicks, PanelContext& context) {
  const ImGuiWindowFlags flags = takes_clicks ? 0 : ImGuiWindowFlags_NoMouseInputs;
  ImGui::SetNextWindowPos(to_imgui(area.from));
  ImGui::SetNextWindowSize(to_imgui(area.size()));
  // Unlike begin_area()'s windows, it lies over the stage.
  ImGui::Begin("inspector", nullptr,
               flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::BeginChild("fields", {}, 0, flags);
  show_inspector(context);
  ImGui::EndChild();
  landmark("inspector");
  ImGui::End();
}

}  // namespace

std::vector<Request> Lab::show(const Status& status, Input input) {
  Requests requests;
  PanelContext context{status, requests, stage_, dialogs_, panels_};
  controls_.begin();
  if (std::exchange(opening_, status.opening) != status.opening) {
    controls_.let_go();  // so that Space plays it
    panels_.tab = count_of(status.moment.scene) == 0 ? Tab::build : Tab::scene;
    panels_.title = panels_.about = {};
    stage_.fit();
    stage_.tools.selection.clear();
    stage_.tools.annotations = {};
  }
  set_units_of_rows(status.scale, status.moment.box().y);
  stage_.tools.follow_selection(status);
  drawer_.follow(status, panels_);
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) ||
      (!input.keys.empty() && !stage_.tools.dragging()))
    ++gesture_;
  // What is being typed goes into the scene first, so that it counts as unsaved.
  for (Request& request : std::exchange(after_typing_, {})) requests.add(std::move(request));
  const bool is_typing = ImGui::GetIO().WantTextInput;
  if (is_typing && (input.ends_typing || std::ranges::any_of(input.requests, loses_work))) {
    ImGui::ClearActiveID();
    after_typing_ = std::exchange(input.requests, {});
  }
  for (Request& request : input.requests) requests.add(std::move(request));
  for (const std::string& key : input.keys) press(key, context);

  // The picture must not shift under a drag.
  if (!stage_.tools.dragging()) inspecting_ = !stage_.tools.selection.empty();
  const Vec2 window = from_imgui(ImGui::GetIO().DisplaySize);
  const WindowLayout layout(form, window, em(1),
                            {inspecting_, drawer_.height(panels_, window), status.moment.box()});
  show_parts(layout, context);
  const std::optional<Request> released = dialogs_.show(status, layout.stage, requests);
  controls_.end();
  keep_spellings(status, requests);
  std::vector<Request> result = sort_out(requests.take(), status, input.ends_typing);
  if (released) result.push_back(*released);
  return result;
}

void Lab::show_parts(const WindowLayout& layout, PanelContext& context) {
  stage_.show(place_stage(layout), context.status, context.requests);
  controls_.put_off();
  if (is_compact()) {
    show_sheet(layout.panel, drawer_, context);
  } else {
    show_side_panel(layout.panel, inspecting_ && !layout.inspector, context);
  }
  show_transport(layout.transport, context);
  if (layout.drawer) drawer_.show(*layout.drawer, context);
  if (layout.toolbar) show_toolbar(*layout.toolbar, context);
  if (layout.inspector) show_inspector_column(*layout.inspector, made_way_, context);
}

// The picture makes way for the inspector only once the pointer has left it. Otherwise the second
// half of a double click, or the next thing to be selected, would be missed.
Area Lab::place_stage(const WindowLayout& layout) {
  const bool is_at_work =
      stage_.tools.dragging() || double_click_may_follow() ||
      ImGui::IsMouseHoveringRect(to_imgui(layout.stage.from), to_imgui(layout.stage.to), false);
  made_way_ = layout.inspector && (made_way_ || !is_at_work);
  return {layout.stage.from,
          layout.inspector && !made_way_ ? layout.inspector->to : layout.stage.to};
}

void Lab::press(const std::string& key, PanelContext& context) {
  if (controls_.press(key)) return;
  if (dialogs_.is_open()) {
    if (key == "Escape" || (key == "F1" && dialogs_.shows_help())) return dialogs_.close();
    if (key != "Ctrl+Q") return;
  }
  if (ImGui::GetIO().WantTextInput || (key == "Escape" && close_popups())) return;
  // In the box, Escape first puts down the tool and the selection.
  const Tools& tools = stage_.tools;
  const bool has_work = tools.tool != Tool::grab || !tools.selection.empty() || tools.dragging();
  if (key == "Escape" && !(stage_.has_focus() && has_work)) controls_.let_go();
  if (key == "Escape") stage_.tools.call_off_shot();
  if (stage_.press(key, context.status, context.requests)) return;
  if (!stage_.tools.dragging() || key == "Space") press_shortcut(key, context);
}

std::vector<Request> Lab::sort_out(std::vector<Request> requests, const Status& status,
                                   bool may_close) {
  // A chain of walls that is still being drawn goes into the scene first.
  Requests chain;
  if (may_close || std::ranges::any_of(requests, needs_whole_scene))
    stage_.tools.finish_chain(chain);
  const std::vector<Request> walls = chain.take();
  requests.insert(requests.begin(), walls.begin(), walls.end());
  const bool is_unsaved = status.unsaved || !walls.empty();

  std::vector<Request> result;
  for (Request& request : requests) {
    std::visit(
        [&](auto& ask) {
          if constexpr (requires { ask.gesture; }) ask.gesture = gesture_;
        },
        request);
    if (status.host.is_page && std::holds_alternative<ask::Quit>(request)) continue;
    if (is_unsaved && loses_work(request)) {
      dialogs_.ask_before(std::move(request));
    } else {
      result.push_back(std::move(request));
    }
  }
  return result;
}

}  // namespace ballpit::ui
