#include "ui/dialogs/file_browser.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "ballpit/io/text_file.hpp"
#include "ui/widgets/widgets.hpp"

namespace ballpit::ui {

namespace fs = std::filesystem;

namespace {

std::string ending_of(const fs::path& path) { return lowercase(path.extension().string()); }

/// The name is drawn as text, since ImGui would cut a label at "##".
bool list_row(int row, const std::string& name, bool selected) {
  const float left = ImGui::GetCursorPosX();
  ImGui::PushID(row);
  const bool clicked = ImGui::Selectable("##row", selected, ImGuiSelectableFlags_AllowDoubleClick);
  offer({.name = name, .is_on = selected});
  ImGui::PopID();
  ImGui::SameLine(left);
  ImGui::TextUnformatted(name.c_str());
  landmark("listed " + name);
  return clicked;
}

}  // namespace

void FileBrowser::start(Purpose purpose) {
  purpose_ = std::move(purpose);
  std::error_code ignored;
  enter(folder_.empty() ? fs::current_path(ignored) : folder_);
  set_name(purpose_.suggested_name);
}

void FileBrowser::set_name(const std::string& name) {
  name_ = {};
  name.copy(name_.data(), name_.size() - 1);
  replacing_.clear();
  wants_focus_ = true;
}

void FileBrowser::enter(const fs::path& folder) {
  folder_ = folder.lexically_normal();
  entries_ = {{false, "../"}};
  std::error_code error;
  for (fs::directory_iterator each(folder_, error); each != fs::directory_iterator();
       each.increment(error)) {
    const std::string name = each->path().filename().string();
    std::error_code ignored;
    if (name.starts_with('.')) continue;
    if (each->is_directory(ignored)) {
      entries_.push_back({false, name + "/"});
    } else if ((lists_all_ && is_opening()) ||
               std::ranges::count(purpose_.extensions, ending_of(name)) > 0) {
      entries_.push_back({true, name});
    }
  }
  std::ranges::sort(entries_.begin() + 1, entries_.end(), {}, [](const Entry& entry) {
    return std::tuple(entry.is_file, lowercase(entry.name), entry.name);
  });
  problem_ = error ? "This folder cannot be read: " + error.message() : "";
}

fs::path FileBrowser::with_ending(fs::path path) const {
  if (ending_of(path) != purpose_.extensions[0]) path += purpose_.extensions[0];
  return path;
}

std::optional<std::string> FileBrowser::accept(bool has_folders) {
  wants_focus_ = true;
  if (name_[0] == '\0') return std::nullopt;
  const std::string name = name_.data();
  if (!has_folders) return with_ending(name);
  const char* const home = std::getenv("HOME");
  fs::path path =
      folder_ / (name.starts_with("~/") && home != nullptr ? home + name.substr(1) : name);
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    enter(path);
    set_name(purpose_.suggested_name);
    return std::nullopt;
  }
  if (is_opening()) return path;
  path = with_ending(path);
  if (!fs::exists(path, ignored) || std::exchange(replacing_, path) == path) return path;
  problem_ = path.filename().string() + " exists. Replace it?";
  return std::nullopt;
}

/// Returns whether a file was double-clicked.
bool FileBrowser::show_folder() {
  note(folder_.string());
  bool accepted = false;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, tint(palette::box));
  ImGui::BeginChild("files", {0, em(14)}, 1);
  int row = 0;
  for (const Entry& entry : std::vector(entries_)) {
    if (!list_row(row++, entry.name, entry.name == name_.data())) continue;
    if (!entry.is_file) {
      if (!ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) enter(folder_ / entry.name);
    } else {
      set_name(entry.name);
      wants_focus_ = last_use().has_focus;  // so that Enter once more takes it
      accepted = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    }
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();
  if (is_opening() && checkbox("All files", lists_all_, "A table of balls may have any ending."))
    enter(folder_);
  return accepted;
}

std::optional<std::string> FileBrowser::show(bool has_folders) {
  heading(purpose_.title);
  bool accepted = has_folders && show_folder();
  if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  accepted |= ImGui::InputTextWithHint(
      "##name", has_folders ? "File name or path" : "File name", name_.data(), name_.size(),
      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  offer({Control::Role::entry, "File name", name_.data()});
  landmark("file name");
  if (!problem_.empty()) text(problem_, palette::orange);
  const char* verb = replacing_.empty() ? "Save##file" : "Replace##file";
  const float width = share_of_row(2);
  accepted |= button(is_opening() ? "Open##file" : verb, "", {.width = width, .is_main = true});
  ImGui::SameLine();
  if (button("Cancel", "", {width})) return "";
  return accepted ? accept(has_folders) : std::nullopt;
}

}  // namespace ballpit::ui
