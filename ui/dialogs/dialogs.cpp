#include "ui/dialogs/dialogs.hpp"

#include <algorithm>
#include <limits>

#include "ui/dialogs/gallery.hpp"
#include "ui/tools/shortcuts.hpp"

namespace ballpit::ui {
namespace {

constexpr double notice_seconds = 8;

/// Starts a strip across the top or the foot of the box, which leaves the window usable.
void begin_banner(const char* name, Area stage, bool at_foot) {
  const double y = at_foot ? stage.to.y - em(0.7F) : stage.from.y + em(0.7F);
  ImGui::SetNextWindowPos(to_imgui({stage.centre().x, y}), ImGuiCond_Always,
                          {0.5F, at_foot ? 1.0F : 0.0F});
  ImGui::SetNextWindowSize({std::min(em(32), static_cast<float>(stage.size().x) - em(1.4F)), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar();
}

void offer_recovery(const std::string& title, Area stage, Requests& requests) {
  begin_banner("recovery", stage, true);
  text("Unsaved work was kept from last time: " + title);
  const float width = share_of_row(2);
  if (button("Recover", "Open it as you left it.", {.width = width, .is_main = true}))
    requests.add(ask::Recover{});
  ImGui::SameLine();
  if (button("Discard it", "Delete it for good.", {width})) requests.add(ask::DiscardRecovered{});
  ImGui::End();
}

template <class Ask>
Request ask_to(std::string path) {
  return Ask{std::move(path)};
}

}  // namespace

void Dialogs::browse(RequestForPath request_for, FileBrowser::Purpose purpose) {
  open_ = Dialog::file;
  request_for_ = std::move(request_for);
  browser_.start(std::move(purpose));
}

void Dialogs::open_file() {
  browse(ask_to<ask::Open>,
         {"Open a scene or a table of balls",
          "",
          {".toml", ".csv", ".tsv", ".txt", ".dat", ".dump", ".lammpstrj", ".xyz", ".extxyz"}});
}

void Dialogs::save_as() { browse(ask_to<ask::Save>, {"Save the scene", "scene.toml", {".toml"}}); }

void Dialogs::save_test() {
  browse(ask_to<ask::SaveTest>,
         {"Save the scene, this run and its expectations", "experiment.toml", {".toml"}});
}

void Dialogs::save_page() {
  browse(ask_to<ask::SavePage>, {"Save a page that opens on this scene", "scene.html", {".html"}});
}

void Dialogs::save(const Status& status, Requests& requests) {
  if (status.file.empty()) return save_as();
  open_ = Dialog::none;
  requests.add(ask::Save{status.file});
}

void Dialogs::export_file(ask::Export request) {
  const bool is_picture = request.path.ends_with(".png");
  const FileBrowser::Purpose purpose{is_picture ? "Export the picture" : "Export the plotted data",
                                     request.path,
                                     {is_picture ? ".png" : ".csv"}};
  auto to_path = [request = std::move(request)](std::string path) mutable {
    request.path = std::move(path);
    return std::move(request);
  };
  browse(std::move(to_path), purpose);
}

void Dialogs::ask_before(Request request) {
  held_ = std::move(request);
  open_ = Dialog::unsaved;
}

void Dialogs::close() {
  open_ = Dialog::none;
  held_.reset();
}

void Dialogs::show_help(const Host& host, Requests& requests) {
  show_shortcuts(host);
  const float width = share_of_row(host.is_page ? 2 : 1);
  if (button("Close", "", {width})) close();
  if (!host.is_page) return;
  ImGui::SameLine();
  if (button("Licences", "The notices of the libraries and fonts in this page.", {width}))
    requests.add(ask::ShowLicences{});
}

void Dialogs::show_browser(const Host& host, Requests& requests) {
  const std::optional<std::string> path = browser_.show(!host.is_page);
  if (!path) return;
  if (path->empty()) return close();
  requests.add(request_for_(*path));
  open_ = Dialog::none;
}

std::optional<Request> Dialogs::show_unsaved(const Status& status, Requests& requests) {
  heading("Save your changes?");
  text("They will be lost otherwise.");
  ImGui::Spacing();
  const float width = share_of_row(3);
  if (button("Save##unsaved", "", {.width = width, .is_main = true})) save(status, requests);
  ImGui::SameLine();
  std::optional<Request> released;
  if (button("Discard", "", {width})) released = held_;
  ImGui::SameLine();
  if (button("Cancel", "", {width}) || released) close();
  return released;
}

void Dialogs::show_notice(const Notice& notice, Area stage) {
  if (std::exchange(notice_serial_, notice.serial) != notice.serial) {
    notice_ends_ =
        notice.is_error ? std::numeric_limits<double>::max() : ImGui::GetTime() + notice_seconds;
    if (notice.is_error && !is_open()) held_.reset();  // the save that it waited for has failed
  }
  if (notice.text.empty() || ImGui::GetTime() > notice_ends_) return;
  begin_banner("notice", stage, false);
  const float wrap = ImGui::GetWindowWidth() - em(4.2F);
  ImGui::PushTextWrapPos(wrap);
  ImGui::AlignTextToFramePadding();
  ImGui::TextColored(tint(notice.is_error ? palette::orange : palette::text), "%s",
                     notice.text.c_str());
  offer({Control::Role::text, notice.text});
  ImGui::PopTextWrapPos();
  ImGui::SameLine(wrap + em(0.45F));
  if (button("OK", "", {em(3)})) notice_ends_ = 0;
  ImGui::End();
}

float Dialogs::width() const {
  const float most = ImGui::GetIO().DisplaySize.x - em(is_compact() ? 0.5F : 1.5F);
  if (open_ == Dialog::help) return std::min(em(62), most);
  if (open_ == Dialog::table) return std::min(em(44), most);
  if (open_ == Dialog::gallery) return std::min(em(70), most);
  return std::min(em(open_ == Dialog::unsaved ? 22 : 32), most);
}

std::optional<Request> Dialogs::show(const Status& status, Area stage, Requests& requests) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em(0.5F));
  show_notice(status.notice, stage);
  if (status.recoverable) offer_recovery(*status.recoverable, stage, requests);
  std::optional<Request> released;
  if (held_ && !is_open() && !status.unsaved) released = std::exchange(held_, std::nullopt);

  if (std::exchange(table_serial_, status.unread_table.serial) != status.unread_table.serial) {
    table_questions_.start(status.unread_table);
    open_ = Dialog::table;
  }
  if (open_ == Dialog::file && browser_.is_opening() && status.host.is_page) {
    requests.add(ask::PickFile{});
    close();
  }
  if (is_open() && !ImGui::IsPopupOpen("dialog")) ImGui::OpenPopup("dialog");
  ImGui::SetNextWindowPos(to_imgui(from_imgui(ImGui::GetIO().DisplaySize) / 2), ImGuiCond_Always,
                          {0.5F, 0.5F});
  ImGui::SetNextWindowSize({width(), 0});
  ImGui::SetNextWindowSizeConstraints({}, ImGui::GetIO().DisplaySize);
  if (ImGui::BeginPopupModal(
          "dialog", nullptr,
          ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) {
    if (open_ == Dialog::help) {
      show_help(status.host, requests);
    } else if (open_ == Dialog::gallery) {
      const std::optional<std::string> scene = show_gallery(status, thumbnails_);
      if (scene) requests.add(ask::Open{.scene = *scene, .is_from_gallery = true});
      if (button("Close", "", {share_of_row(1)}) || scene) close();
    } else if (open_ == Dialog::unsaved) {
      released = show_unsaved(status, requests);
    } else if (open_ == Dialog::table) {
      bool is_cancelled = false;
      // Unsaved work has been asked about already.
      if (const auto request = table_questions_.show(is_cancelled)) released = *request;
      if (released || is_cancelled) close();
    } else if (is_open()) {
      show_browser(status.host, requests);
    }
    if (!is_open()) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar();
  return released;
}

}  // namespace ballpit::ui
