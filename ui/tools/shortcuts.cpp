#include "ui/tools/shortcuts.hpp"

#include <algorithm>
#include <span>

#include "ui/panels/panels.hpp"

namespace ballpit::ui {
namespace {

struct Shortcut {
  std::vector<std::string> keys;
  const char* help;
  void (*action)(PanelContext& context);  ///< null for a line that only explains
};

const std::array<HelpLine, 4> gestures{{
    {"Drag in the box", "Throw a ball, or use a tool from Build"},
    {"Two fingers", "Zoom and pan"},
    {"Drag up or down", "Scroll the sheet"},
    {"Hold a control", "Its menu, or what it does"},
}};

const std::array<HelpLine, 8> pointerless_keys{{
    {"Tab, Shift+Tab", "Go to the next control, or back. The box is the last."},
    {"Enter or Space", "Press it"},
    {"Arrows", "Move a slider, or go through a menu"},
    {"Shift+Enter", "A number's menu"},
    {"N, Shift+N", "In the box: select the next thing, or the one before"},
    {"Arrow keys", "In the box: move the selection, or else the cross"},
    {"Shift+arrow", "In the box: throw the selected balls"},
    {"Enter, twice", "In the box: press at the cross, and let go"},
}};

template <class Ask>
void ask_for(PanelContext& context) {
  context.requests.add(Ask{});
}

template <std::int64_t Frames>
void seek_by(PanelContext& context) {
  const Status& status = context.status;
  context.requests.add(ask::Seek{std::clamp(status.seeking.value_or(status.measures.frame) + Frames,
                                            status.first_frame, status.last_frame)});
}

const std::vector<Shortcut>& shortcuts() {
  static const std::vector<Shortcut> all{
      {{"Space"},
       "Pause or play",
       [](PanelContext& context) { context.requests.add(ask::Pause{!context.status.paused}); }},
      {{"."}, "Run one frame", ask_for<ask::Step>},
      {{","}, "Go back one frame", seek_by<-1>},
      {{"Left"}, "Go back 60 frames", seek_by<-60>},
      {{"Right"}, "Go forward 60 frames", seek_by<60>},
      {{"Home"},
       "Go to the first frame",
       [](PanelContext& context) { context.requests.add(ask::Seek{context.status.first_frame}); }},
      {{"End"},
       "Go to the last frame",
       [](PanelContext& context) { context.requests.add(ask::Seek{context.status.last_frame}); }},
      {{"R"}, "Restart", ask_for<ask::Restart>},
      {{"Ctrl+Z"}, "Undo", ask_for<ask::Undo>},
      {{"Ctrl+Shift+Z", "Ctrl+Y"}, "Redo", ask_for<ask::Redo>},
      {{"Mouse wheel"}, "Zoom about the pointer", nullptr},
      {{"Right drag"}, "Pan", nullptr},
      {{"F"}, "Fit the box to the window", [](PanelContext& context) { context.stage.fit(); }},
      {{"Ctrl+P"},
       "Show or hide the plots",
       [](PanelContext& context) {
         PanelState& state = context.state;
         state.shows_plots = !state.shows_plots;
         state.tab = state.tab == Tab::plots ? Tab::scene : Tab::plots;
       }},
      {{"Ctrl+G"}, "The gallery", [](PanelContext& context) { context.dialogs.gallery(); }},
      {{"Ctrl+N"}, "New scene", ask_for<ask::NewScene>},
      {{"Ctrl+O"}, "Open", [](PanelContext& context) { context.dialogs.open_file(); }},
      {{"Ctrl+S"},
       "Save",
       [](PanelContext& context) { context.dialogs.save(context.status, context.requests); }},
      {{"Ctrl+Shift+S"}, "Save as", [](PanelContext& context) { context.dialogs.save_as(); }},
      {{"F1"}, "This list", [](PanelContext& context) { context.dialogs.help(); }},
      {{"Ctrl+Q"}, "Quit", ask_for<ask::Quit>},
  };
  return all;
}

void show_help_lines(const char* title, std::span<const HelpLine> lines, float width) {
  ImGui::BeginGroup();
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width - em(1));
  heading(title);
  for (const HelpLine& line : lines) {
    ImGui::TextUnformatted(line.keys.c_str());
    landmark("help " + line.keys);
    ImGui::SameLine(em(10.5F));
    ImGui::TextDisabled("%s", line.help.c_str());
    offer({Control::Role::text, line.keys, line.help});
  }
  ImGui::PopTextWrapPos();
  ImGui::Spacing();
  ImGui::EndGroup();
}

}  // namespace

void press_shortcut(const std::string& key, PanelContext& context) {
  if (context.stage.tools.press(key, context.status, context.requests)) return;
  for (const Shortcut& shortcut : shortcuts()) {
    if (shortcut.action != nullptr && std::ranges::count(shortcut.keys, key) > 0)
      shortcut.action(context);
  }
}

void show_shortcuts(const Host& host) {
  std::vector<HelpLine> general;
  for (const Shortcut& shortcut : shortcuts()) {
    std::string keys;
    for (const std::string& key : shortcut.keys) keys += (keys.empty() ? "" : " or ") + key;
    if (host.is_page && (keys == "Ctrl+N" || keys == "Ctrl+Q")) continue;  // the browser's own
    general.push_back({keys, shortcut.help});
  }
  const float width = share_of_row(2);
  const bool side_by_side = width > em(22);
  const float column = side_by_side ? width : 2 * width;
  const auto rows = static_cast<float>(tool_shortcuts.size() + pointerless_keys.size() + 8);
  const float room = ImGui::GetIO().DisplaySize.y - ImGui::GetFrameHeight() - em(3);
  ImGui::BeginChild("shortcuts", {0, std::min(rows * ImGui::GetTextLineHeightWithSpacing(), room)});
  ImGui::Indent(em(0.3F));  // clear of the focus's ring
  ImGui::BeginGroup();
  if (is_compact()) show_help_lines("Fingers", gestures, column);
  show_help_lines("Playing and files", general, column);
  ImGui::EndGroup();
  if (side_by_side) ImGui::SameLine(width);
  ImGui::BeginGroup();
  show_help_lines("Building", tool_shortcuts, column);
  show_help_lines("Without a pointer", pointerless_keys, column);
  ImGui::EndGroup();
  if (host.is_page) note(host.stated_limits);
  end_scrolling_list("shortcuts", ImGui::EndChild);
}

}  // namespace ballpit::ui
