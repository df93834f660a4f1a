// The row at the head of the panel: files, the gallery and help.
#include <filesystem>

#include "ui/panels/panels.hpp"

namespace ballpit::ui {
namespace {

bool menu_item(const std::string& label, const char* keys, std::string_view help) {
  const bool chosen = ImGui::MenuItem(label.c_str(), keys);
  landmark("menu " + label);
  tooltip(help);
  return chosen;
}

void show_recent_files(PanelContext& context) {
  if (context.status.recent.empty()) return;
  ImGui::Separator();
  ImGui::TextDisabled("Recent");
  for (const std::string& path : context.status.recent) {
    ImGui::PushID(path.c_str());
    if (menu_item(std::filesystem::path(path).filename().string(), nullptr, path))
      context.requests.add(ask::Open{path});
    ImGui::PopID();
  }
}

void show_file_menu(PanelContext& context) {
  Dialogs& dialogs = context.dialogs;
  if (menu_item("New scene", "Ctrl+N", "An empty box.")) context.requests.add(ask::NewScene{});
  if (menu_item("Open", "Ctrl+O",
                "A .toml scene or a table of balls. You can also drop one on the window."))
    dialogs.open_file();
  ImGui::Separator();
  if (menu_item("Save", "Ctrl+S", "The scene as you have built it."))
    dialogs.save(context.status, context.requests);
  if (menu_item("Save as", "Ctrl+Shift+S", "The scene, under another name.")) dialogs.save_as();
  if (menu_item("Save as test", nullptr, "The scene, this run and its pins, for ballpit check."))
    dialogs.save_test();
  if (menu_item("Export PNG", nullptr, "The picture as it is shown."))
    dialogs.export_file(ask::Export::What::picture);
  ImGui::Separator();
  if (menu_item("Start from here", nullptr, "Make the present moment the start of the scene."))
    context.requests.add(ask::StartFromHere{});
  show_recent_files(context);
  ImGui::Separator();
  if (menu_item("Quit", "Ctrl+Q", "")) context.requests.add(ask::Quit{});
}

}  // namespace

void show_menu(PanelContext& context) {
  const float width = share_of_row(3);
  if (button("File", "New, open and save.", {width})) ImGui::OpenPopup("file");
  ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + em(0.2F)});
  if (ImGui::BeginPopup("file")) {
    show_file_menu(context);
    ImGui::EndPopup();
  }
  ImGui::SameLine();
  if (button("Gallery", "Scenes to try (Ctrl+G)", {width})) context.dialogs.gallery();
  ImGui::SameLine();
  if (button("Help", "The shortcuts (F1)", {width})) context.dialogs.help();
}

}  // namespace ballpit::ui
