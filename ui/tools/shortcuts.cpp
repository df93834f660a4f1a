#include "ui/tools/shortcuts.hpp"

#include <algorithm>

#include "ui/panels/panels.hpp"

namespace ballpit::ui {
namespace {

struct Shortcut {
  std::vector<std::string> keys;
  const char* help;
  void (*action)(PanelContext& context);  ///< null for a line that only explains
};

void seek_by(PanelContext& context, std::int64_t frames) {
  const Status& status = context.status;
  context.requests.add(ask::Seek{std::clamp(status.seeking.value_or(status.measures.frame) + frames,
                                            status.first_frame, status.last_frame)});
}

const std::vector<Shortcut>& shortcuts() {
  static const std::vector<Shortcut> all{
      {{"Space"},
       "Pause or play",
       [](PanelContext& context) { context.requests.add(ask::Pause{!context.status.paused}); }},
      {{"."}, "Run one frame", [](PanelContext& context) { context.requests.add(ask::Step{}); }},
      {{","}, "Go back one frame", [](PanelContext& context) { seek_by(context, -1); }},
      {{"Left"}, "Go back one second", [](PanelContext& context) { seek_by(context, -60); }},
      {{"Right"}, "Go forward one second", [](PanelContext& context) { seek_by(context, 60); }},
      {{"Home"},
       "Go to the first frame",
       [](PanelContext& context) { context.requests.add(ask::Seek{context.status.first_frame}); }},
      {{"End"},
       "Go to the last frame",
       [](PanelContext& context) { context.requests.add(ask::Seek{context.status.last_frame}); }},
      {{"R"}, "Restart", [](PanelContext& context) { context.requests.add(ask::Restart{}); }},
      {{"Ctrl+Z"}, "Undo", [](PanelContext& context) { context.requests.add(ask::Undo{}); }},
      {{"Ctrl+Shift+Z", "Ctrl+Y"},
       "Redo",
       [](PanelContext& context) { context.requests.add(ask::Redo{}); }},
      {{"Mouse wheel"}, "Zoom about the pointer", nullptr},
      {{"Right drag"}, "Pan", nullptr},
      {{"F"}, "Fit the box to the window", [](PanelContext& context) { context.stage.fit(); }},
      {{"Ctrl+O"}, "Open", [](PanelContext& context) { context.dialogs.open_file(); }},
      {{"Ctrl+S"},
       "Save",
       [](PanelContext& context) { context.dialogs.save(context.status, context.requests); }},
      {{"Ctrl+Shift+S"}, "Save as", [](PanelContext& context) { context.dialogs.save_as(); }},
      {{"F1"}, "This list", [](PanelContext& context) { context.dialogs.help(); }},
      {{"Ctrl+Q"}, "Quit", [](PanelContext& context) { context.requests.add(ask::Quit{}); }},
  };
  return all;
}

}  // namespace

void press_shortcut(const std::string& key, PanelContext& context) {
  if (context.stage.tools.press(key, context.status, context.requests)) return;
  for (const Shortcut& shortcut : shortcuts()) {
    if (shortcut.action != nullptr && std::ranges::count(shortcut.keys, key) > 0)
      shortcut.action(context);
  }
}

void show_shortcuts() {
  heading("Shortcuts");
  for (const Shortcut& shortcut : shortcuts()) {
    std::string keys;
    for (const std::string& key : shortcut.keys) keys += (keys.empty() ? "" : " or ") + key;
    ImGui::TextUnformatted(keys.c_str());
    ImGui::SameLine(em(12));
    ImGui::TextDisabled("%s", shortcut.help);
  }
  for (const ToolShortcut& shortcut : tool_shortcuts) {
    ImGui::TextUnformatted(shortcut.key);
    ImGui::SameLine(em(12));
    ImGui::TextDisabled("%s", shortcut.text);
  }
}

}  // namespace ballpit::ui
