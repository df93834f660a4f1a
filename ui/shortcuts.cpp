#include "ui/shortcuts.hpp"

#include <algorithm>

#include "ui/panels/panels.hpp"

namespace ballpit::ui {
namespace {

struct Shortcut {
  std::vector<std::string> keys;
  const char* help;
  void (*action)(Desk& desk);  ///< null for a line that only explains
};

void seek_by(Desk& desk, std::int64_t frames) {
  const Status& status = desk.status;
  desk.requests.add(ask::Seek{std::clamp(status.seeking.value_or(status.measures.frame) + frames,
                                         status.first_frame, status.last_frame)});
}

void remove_selection(Desk& desk) {
  if (const auto selection = desk.stage.tools.selection)
    desk.requests.edit(Remove{selection->kind, {selection->id}});
}

const std::vector<Shortcut>& shortcuts() {
  static const std::vector<Shortcut> all{
      {{"Space"},
       "Pause or play",
       [](Desk& desk) { desk.requests.add(ask::Pause{!desk.status.paused}); }},
      {{"."}, "Run one frame", [](Desk& desk) { desk.requests.add(ask::Step{}); }},
      {{","}, "Go back one frame", [](Desk& desk) { seek_by(desk, -1); }},
      {{"Left"}, "Go back one second", [](Desk& desk) { seek_by(desk, -60); }},
      {{"Right"}, "Go forward one second", [](Desk& desk) { seek_by(desk, 60); }},
      {{"Home"},
       "Go to the first frame",
       [](Desk& desk) { desk.requests.add(ask::Seek{desk.status.first_frame}); }},
      {{"End"},
       "Go to the last frame",
       [](Desk& desk) { desk.requests.add(ask::Seek{desk.status.last_frame}); }},
      {{"R"}, "Restart", [](Desk& desk) { desk.requests.add(ask::Restart{}); }},
      {{"1 to 9", "0"}, "Choose a tool", nullptr},
      {{"Escape"},
       "Back to the grab tool, with nothing selected",
       [](Desk& desk) { desk.stage.tools.tool = Tool::grab, desk.stage.tools.selection.reset(); }},
      {{"Delete", "Backspace"}, "Remove the selected thing", remove_selection},
      {{"Ctrl+Z"}, "Undo", [](Desk& desk) { desk.requests.add(ask::Undo{}); }},
      {{"Ctrl+Shift+Z", "Ctrl+Y"}, "Redo", [](Desk& desk) { desk.requests.add(ask::Redo{}); }},
      {{"Mouse wheel"}, "Zoom about the pointer", nullptr},
      {{"Right drag"}, "Pan", nullptr},
      {{"F"}, "Fit the box to the window", [](Desk& desk) { desk.stage.fit(); }},
      {{"Ctrl+O"}, "Open", [](Desk& desk) { desk.dialogs.open_file(); }},
      {{"Ctrl+S"}, "Save", [](Desk& desk) { desk.dialogs.save(desk.status, desk.requests); }},
      {{"Ctrl+Shift+S"}, "Save as", [](Desk& desk) { desk.dialogs.save_as(); }},
      {{"F1"}, "This list", [](Desk& desk) { desk.dialogs.help(); }},
      {{"Ctrl+Q"}, "Quit", [](Desk& desk) { desk.requests.add(ask::Quit{}); }},
  };
  return all;
}

}  // namespace

void press_shortcut(const std::string& key, Desk& desk) {
  if (key.size() == 1 && key[0] >= '0' && key[0] <= '9') {
    desk.stage.tools.tool = tool_list[static_cast<std::size_t>(key[0] - '0' + 9) % 10].tool;
    return;
  }
  for (const Shortcut& shortcut : shortcuts()) {
    if (shortcut.action != nullptr && std::ranges::count(shortcut.keys, key) > 0)
      shortcut.action(desk);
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
}

}  // namespace ballpit::ui
