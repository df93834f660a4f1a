// The row at the head of the panel: files, the gallery, help and the units.
#include <cmath>
#include <filesystem>

#include "ui/panels/panels.hpp"

namespace ballpit::ui {
namespace {

/// A phone has no such keys.
std::string chord(const char* keys) { return is_compact() ? "" : keys; }

void show_recent_files(PanelContext& context) {
  if (context.status.recent.empty()) return;
  ImGui::Separator();
  ImGui::TextDisabled("Recent");
  for (const std::string& path : context.status.recent) {
    ImGui::PushID(path.c_str());
    if (menu_item(std::filesystem::path(path).filename().string(), "", path))
      context.requests.add(ask::Open{path});
    ImGui::PopID();
  }
}

void show_sharing(PanelContext& context) {
  if (menu_item("Copy link", "", "An address that holds the scene as you have built it."))
    context.requests.add(ask::CopyLink{});
  if (menu_item("Save as page", "", "One HTML file with the program, which opens on this scene."))
    context.dialogs.save_page();
  ImGui::Separator();
}

void show_file_menu(PanelContext& context) {
  Dialogs& dialogs = context.dialogs;
  const bool is_page = context.status.host.is_page;
  if (menu_item("New scene", is_page ? "" : chord("Ctrl+N"), "An empty box."))
    context.requests.add(ask::NewScene{});
  if (menu_item("Open", chord("Ctrl+O"),
                "A .toml scene or a table of balls. You can also drop one on the window."))
    dialogs.open_file();
  if (is_page &&
      menu_item("Kept copies", "", "The browser keeps a copy of each scene that you save."))
    context.requests.add(ask::ShowCopies{});
  ImGui::Separator();
  if (menu_item("Save", chord("Ctrl+S"), "The scene as you have built it."))
    dialogs.save(context.status, context.requests);
  if (menu_item("Save as", chord("Ctrl+Shift+S"), "The scene, under another name."))
    dialogs.save_as();
  if (menu_item("Save as test", "", "The scene, this run and its pins, for ballpit check."))
    dialogs.save_test();
  if (menu_item("Export PNG", "", "The picture as it is shown."))
    dialogs.export_file({ask::Export::What::picture, "ballpit.png"});
  ImGui::Separator();
  if (is_page) show_sharing(context);
  if (menu_item("Start from here", "", "Make the present moment the start of the scene."))
    context.requests.add(ask::StartFromHere{});
  if (is_page) return;
  show_recent_files(context);
  ImGui::Separator();
  if (menu_item("Quit", chord("Ctrl+Q"), "")) context.requests.add(ask::Quit{});
}

}  // namespace

void show_menu(PanelContext& context) {
  const float for_units = em(is_compact() ? 5.5F : 3.7F);
  const int count = is_compact() ? 2 : 3;  // a phone has the gallery among its tabs
  const float width =
      share_of_row(count) -
      std::ceil((for_units + ImGui::GetStyle().ItemSpacing.x) / static_cast<float>(count));
  if (button("File", "New, open and save.", {width})) ImGui::OpenPopup("file");
  if (begin_menu_below("file")) {
    show_file_menu(context);
    end_menu();
  }
  if (!is_compact()) {
    ImGui::SameLine();
    if (button("Gallery", "Scenes to try (Ctrl+G)", {width})) context.dialogs.gallery();
  }
  ImGui::SameLine();
  if (button("Help", "The shortcuts (F1)", {width})) context.dialogs.help();
  ImGui::SameLine();
  show_units_switch(for_units, context);
}

}  // namespace ballpit::ui
