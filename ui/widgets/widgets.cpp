#include "ui/widgets/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ballpit::ui {
namespace {

double& last_stir() {
  static double time = 0;
  return time;
}

/// Beside a column of controls, and above or below a bar, so that it covers none of them.
void place_tooltip(Vec2 size) {
  const Vec2 display = from_imgui(ImGui::GetIO().DisplaySize);
  const Area control{from_imgui(ImGui::GetItemRectMin()), from_imgui(ImGui::GetItemRectMax())};
  const double left = ImGui::GetWindowPos().x;
  const double right = left + ImGui::GetWindowWidth();
  const double gap = em(0.5F);
  Vec2 corner = control.from;
  const bool is_column = right - left < em(21);
  if (is_column && left < em(2)) {
    corner.x = right + 2 * gap;
  } else if (is_column && right > display.x - em(2)) {
    corner.x = left - gap - size.x;
  } else {
    corner.y = control.to.y < display.y / 2 ? control.to.y + gap : control.from.y - gap - size.y;
  }
  ImGui::SetNextWindowPos(to_imgui({std::max(0.0, std::min(corner.x, display.x - size.x)),
                                    std::max(0.0, std::min(corner.y, display.y - size.y))}));
}

}  // namespace

void landmark(const std::string& name) {
  if (auto* const landmarks = static_cast<Landmarks*>(ImGui::GetIO().UserData)) {
    (*landmarks)[name] = {from_imgui(ImGui::GetItemRectMin()), from_imgui(ImGui::GetItemRectMax())};
  }
}

void begin_area(const char* name, Area area, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(to_imgui(area.from));
  ImGui::SetNextWindowSize(to_imgui(area.size()));
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
}

void text(std::string_view words, Color color) {
  ImGui::PushStyleColor(ImGuiCol_Text, tint(color));
  ImGui::TextWrapped("%s", std::string(words).c_str());
  ImGui::PopStyleColor();
}

void heading(std::string_view words) {
  if (ImGui::GetCursorPosY() > em(1)) ImGui::Spacing();
  text(words, palette::blue);
}

void hold_back_tooltips() { last_stir() = ImGui::GetTime(); }

void tooltip(std::string_view words) {
  // Only once the pointer has rested, so that tips do not chase it down the panel.
  constexpr double resting_seconds = 0.35;
  const ImGuiIO& io = ImGui::GetIO();
  if (io.MouseDelta.x != 0 || io.MouseDelta.y != 0 || ImGui::IsAnyItemActive())
    hold_back_tooltips();
  if (words.empty() || ImGui::GetTime() - last_stir() < resting_seconds ||
      !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled))
    return;
  const float wrap = std::min(em(19), io.DisplaySize.x * 0.45F);
  const char* const end = words.data() + words.size();
  place_tooltip(from_imgui(ImGui::CalcTextSize(words.data(), end, false, wrap)) +
                from_imgui(ImGui::GetStyle().WindowPadding) * 2);
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + wrap);
  ImGui::TextUnformatted(words.data(), end);
  ImGui::PopTextWrapPos();
  landmark("tooltip");
  ImGui::EndTooltip();
}

bool button(const std::string& label, std::string_view help, ButtonStyle style) {
  const ImVec4* const colors = ImGui::GetStyle().Colors;
  ImGui::PushStyleColor(ImGuiCol_Button,
                        colors[style.lit ? ImGuiCol_ButtonActive : ImGuiCol_Button]);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                        colors[style.lit ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered]);
  ImGui::BeginDisabled(!style.enabled);
  const bool pressed = ImGui::Button(label.c_str(), {style.width, 0});
  ImGui::EndDisabled();
  ImGui::PopStyleColor(2);
  landmark(label);
  tooltip(help);
  return pressed;
}

float share_of_row(int count) {
  const auto shares = static_cast<float>(count);
  return std::floor(
      (ImGui::GetContentRegionAvail().x - (shares - 1) * ImGui::GetStyle().ItemSpacing.x) / shares);
}

bool checkbox(const std::string& label, bool& value, std::string_view help) {
  const bool changed = ImGui::Checkbox(label.c_str(), &value);
  landmark(label);
  tooltip(help);
  return changed;
}

bool menu_item(const std::string& label, const std::string& aside, std::string_view help,
               bool ticked, bool enabled) {
  const bool chosen = ImGui::MenuItem(label.c_str(), aside.c_str(), ticked, enabled);
  landmark("menu " + label);
  tooltip(help);
  return chosen;
}

bool begin_menu_below(const char* name) {
  const bool open = ImGui::IsPopupOpen(name);
  if (open)
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + em(0.2F)});
  return open && ImGui::BeginPopup(name);
}

void show_reading(const std::string& name, const std::string& value, std::string_view help) {
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::BeginGroup();
  ImGui::TextDisabled("%s", name.c_str());
  ImGui::SameLine(std::max(width - ImGui::CalcTextSize(value.c_str()).x,
                           ImGui::GetItemRectSize().x + em(0.4F)));
  ImGui::TextUnformatted(value.c_str());
  ImGui::EndGroup();
  landmark(name);
  landmark(name + " " + value);
  tooltip(help);
}

bool fold(const std::string& name, const std::string& summary, std::string_view help,
          bool open_at_first) {
  ImGui::SetNextItemOpen(open_at_first, ImGuiCond_Once);
  ImGui::PushStyleColor(ImGuiCol_Text, tint(palette::blue));
  const bool open = ImGui::TreeNodeEx(
      name.c_str(), ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth);
  ImGui::PopStyleColor();
  landmark(name);
  tooltip(help);
  if (!open) {
    ImGui::SameLine(em(6.7F));
    ImGui::TextDisabled("%s", summary.c_str());
  }
  return open;
}

bool close_popups() {
  if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return false;
  ImGui::SetWindowFocus(nullptr);  // a popup lasts only while it has the focus
  return true;
}

std::string brief(double number, int digits) {
  if (std::abs(number) >= std::pow(10.0, digits) && std::abs(number) < 1e7)
    return fmt::format("{:.0f}", number);
  return fmt::format("{:.{}g}", number, digits);
}

}  // namespace ballpit::ui
