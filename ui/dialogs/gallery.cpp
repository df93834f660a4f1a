#include "ui/dialogs/gallery.hpp"

#include <algorithm>
#include <cmath>

#include "ui/widgets/widgets.hpp"

namespace ballpit::ui {
namespace {

bool show_scene_card(const GalleryEntry& entry, std::pair<Vec2, Vec2> on_sheet, Vec2 size,
                     bool is_open) {
  const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
  const bool chosen = ImGui::InvisibleButton(entry.name.c_str(), to_imgui(size));
  offer({.name = entry.title, .is_on = is_open});
  landmark("scene " + entry.name);
  tooltip(entry.about + "\nIts short name is " + entry.name + ".");
  const bool lit = is_open || ImGui::IsItemHovered();
  const Vec2 end = corner + Vec2{size.x, std::floor(size.x * 9 / 16)};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddImage(thumbnails_texture(), to_imgui(corner), to_imgui(end), to_imgui(on_sheet.first),
                to_imgui(on_sheet.second));
  list.AddRect(to_imgui(corner), to_imgui(end), ink(lit ? palette::blue : palette::control), 0, 0,
               em(lit ? 0.13F : 0.07F));
  list.PushClipRect(to_imgui(corner), to_imgui(corner + size), true);
  list.AddText(nullptr, 0, to_imgui({corner.x, end.y + em(0.25F)}),
               ink(lit ? palette::blue : palette::text), entry.title.c_str(), nullptr,
               static_cast<float>(size.x));
  list.PopClipRect();
  return chosen;
}

}  // namespace

std::optional<std::string> show_gallery(const Status& status, Thumbnails& thumbnails) {
  const ImGuiIO& io = ImGui::GetIO();
  const std::vector<GalleryEntry>& entries = status.gallery;
  const float room = ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize;
  const float gap = em(0.75F);
  const float columns = std::clamp(std::floor(room / em(9)), 2.0F, 7.0F);
  const float width = std::floor((room - (columns - 1) * gap) / columns);
  const bool titles_wrap = std::ranges::any_of(entries, [&](const GalleryEntry& entry) {
    return ImGui::CalcTextSize(entry.title.c_str()).x > width;
  });
  const Vec2 card{width, std::floor(width * 9 / 16) + em(titles_wrap ? 2.3F : 1.5F)};
  thumbnails.prepare(entries.size(), static_cast<int>(width / io.FontGlobalScale),
                     status.preferences.light);
  using Clock = std::chrono::steady_clock;
  for (const auto deadline = Clock::now() + std::chrono::milliseconds(15);
       Clock::now() < deadline;) {
    const std::optional<std::size_t> index = thumbnails.wanted();
    if (!index) break;
    thumbnails.work_on(entries[*index].scene, entries[*index].view, deadline);
  }

  heading("Gallery");
  ImGui::BeginChild("scenes",
                    {0, io.DisplaySize.y - ImGui::GetFrameHeight() - em(is_compact() ? 3.5F : 5)});
  std::optional<std::string> chosen;
  for (std::size_t i = 0, place = 0; i < entries.size(); ++i, ++place) {
    if (i == 0 || entries[i].group != entries[i - 1].group) {
      heading(entries[i].group, palette::quiet);
      place = 0;
    }
    if (place % static_cast<std::size_t>(columns) != 0) ImGui::SameLine(0, gap);
    if (show_scene_card(entries[i], thumbnails.place_of(i), card, entries[i].name == status.source))
      chosen = entries[i].name;
  }
  ImGui::EndChild();
  return chosen;
}

}  // namespace ballpit::ui
