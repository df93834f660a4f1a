#include "ui/widgets/widgets.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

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
  const bool is_column = right - left < em(21) && !is_compact();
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

/// ImGui would also break a line at the point in "1.2".
std::string broken_at_spaces(std::string_view text, float width) {
  std::string words(text);
  std::size_t line = 0;
  for (std::size_t gap = std::string::npos, at = 0; at <= words.size(); ++at) {
    if (at < words.size() && words[at] != ' ' && words[at] != '\n') continue;
    if (gap != std::string::npos && ImGui::CalcTextSize(&words[line], &words[at]).x > width) {
      words[gap] = '\n';
      line = gap + 1;
    }
    gap = at;
    if (words[at] == '\n') line = at + 1, gap = std::string::npos;
  }
  return words;
}

void write(std::string_view words, Color color) {
  ImGui::PushStyleColor(ImGuiCol_Text, tint(color));
  const float width = ImGui::CalcWrapWidthForPos(
      ImGui::GetCursorScreenPos(), std::max(ImGui::GetCurrentWindow()->DC.TextWrapPos, 0.0F));
  ImGui::TextWrapped("%s", broken_at_spaces(words, width).c_str());
  ImGui::PopStyleColor();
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
  write(words, color);
  offer({Control::Role::text, std::string(words)});
}

void heading(std::string_view words, Color color) {
  write(words, color);
  offer({Control::Role::heading, std::string(words)});
}

void hold_back_tooltips() { last_stir() = ImGui::GetTime(); }

void tooltip(std::string_view words, bool wants_tip) {
  // Only once the pointer has rested, so that tips do not chase it down the panel.
  constexpr double resting_seconds = 0.35;
  const ImGuiIO& io = ImGui::GetIO();
  if (io.MouseDelta.x != 0 || io.MouseDelta.y != 0 || ImGui::IsAnyItemActive())
    hold_back_tooltips();
  explain_last(words);
  const bool is_meant = wants_tip || last_use().wants_tip ||
                        ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled);
  if (words.empty() || ImGui::GetTime() - last_stir() < resting_seconds || !is_meant) return;
  // The pointer and the focus may be on two controls.
  static int last_frame = -1;
  if (std::exchange(last_frame, ImGui::GetFrameCount()) == ImGui::GetFrameCount()) return;
  const float wrap = std::min(em(19), io.DisplaySize.x * (is_compact() ? 0.85F : 0.45F));
  const std::string lines = broken_at_spaces(words, wrap);
  place_tooltip(from_imgui(ImGui::CalcTextSize(lines.c_str(), nullptr, false, wrap)) +
                from_imgui(ImGui::GetStyle().WindowPadding) * 2);
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + wrap);
  ImGui::TextUnformatted(lines.c_str());
  ImGui::PopTextWrapPos();
  landmark("tooltip");
  ImGui::EndTooltip();
}

void mark_as_lit() {
  const Vec2 inset{em(0.4F), 0};
  const ImVec2 end = ImGui::GetItemRectMax();
  ImGui::GetWindowDrawList()->AddRectFilled(
      to_imgui(Vec2{ImGui::GetItemRectMin().x, end.y - em(0.125F)} + inset),
      to_imgui(from_imgui(end) - inset), ink(palette::blue));
}

bool button(const std::string& label, std::string_view help, ButtonStyle style) {
  const bool is_bright = style.lit || style.is_main;
  const ImVec4* const colors = ImGui::GetStyle().Colors;
  ImGui::PushStyleColor(ImGuiCol_Button,
                        colors[is_bright ? ImGuiCol_ButtonActive : ImGuiCol_Button]);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                        colors[is_bright ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered]);
  ImGui::BeginDisabled(!style.enabled);
  const bool is_short = ImGui::CalcTextSize(label.c_str(), nullptr, true).x < em(2);
  const float width = style.width == 0 && is_short && is_compact() ? em(2.75F) : style.width;
  const bool pressed = ImGui::Button(label.c_str(), {width, 0});
  ImGui::EndDisabled();
  ImGui::PopStyleColor(2);
  if (style.lit) mark_as_lit();
  offer({.name = label, .is_on = style.lit, .enabled = style.enabled});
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
  offer({.role = Control::Role::checkbox,
         .name = label.substr(label.starts_with("##") ? 2 : 0),
         .is_on = value});
  landmark(label);
  tooltip(help);
  return changed;
}

bool menu_item(const std::string& label, const std::string& aside, std::string_view help,
               bool ticked, bool enabled) {
  const bool chosen = ImGui::MenuItem(label.c_str(), aside.c_str(), ticked, enabled);
  offer({.name = label, .value = aside, .is_on = ticked, .enabled = enabled});
  landmark("menu " + label);
  tooltip(help);
  return chosen;
}

bool begin_menu_below(const char* name) {
  if (!ImGui::IsPopupOpen(name)) return false;
  const ImGuiContext& imgui = *ImGui::GetCurrentContext();
  const ImGuiWindow* const menu = imgui.OpenPopupStack[imgui.BeginPopupStack.Size].Window;
  const Vec2 display = from_imgui(imgui.IO.DisplaySize);
  const Vec2 room = display - (menu != nullptr ? from_imgui(menu->Size) : Vec2{});
  const Vec2 below{ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + em(0.2F)};
  ImGui::SetNextWindowPos(to_imgui(
      {std::max(std::min(below.x, room.x), 0.0), std::max(std::min(below.y, room.y), 0.0)}));
  const float least_width =
      is_compact() ? std::min(static_cast<float>(display.x) - ImGui::GetFrameHeight(), em(21)) : 0;
  ImGui::SetNextWindowSizeConstraints(
      {least_width, 0},
      {is_compact() ? least_width : static_cast<float>(display.x), static_cast<float>(display.y)});
  if (!ImGui::BeginPopup(name)) return false;
  // The gap between the items of a menu is part of them.
  const ImGuiStyle& style = ImGui::GetStyle();
  const float gap = is_compact() ? 2 * style.FramePadding.y : style.ItemSpacing.y;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {style.ItemSpacing.x, gap});
  if (is_compact()) ImGui::SetCursorPosY(ImGui::GetCursorPosY() + gap / 2);
  return true;
}

bool begin_context_menu(const char* name, bool is_asked_for) {
  if (is_asked_for) ImGui::OpenPopup(name);
  ImGui::OpenPopupOnItemClick(name);
  return begin_menu_below(name);
}

void end_menu() {
  ImGui::PopStyleVar();
  if (is_compact()) ImGui::Dummy({});
  ImGui::EndPopup();
}

void show_reading(const std::string& name, const std::string& value, std::string_view help) {
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::BeginGroup();
  ImGui::TextDisabled("%s", name.c_str());
  ImGui::SameLine(std::max(width - ImGui::CalcTextSize(value.c_str()).x,
                           ImGui::GetItemRectSize().x + em(0.4F)));
  ImGui::TextUnformatted(value.c_str());
  ImGui::EndGroup();
  offer({Control::Role::text, name, value});
  landmark(name);
  landmark(name + " " + value);
  tooltip(help);
}

bool fold(const std::string& name, const std::string& summary, std::string_view help,
          bool open_at_first) {
  ImGui::SetNextItemOpen(open_at_first, ImGuiCond_Once);
  ImGui::PushStyleColor(ImGuiCol_Text, tint(palette::blue));
  const bool open = ImGui::TreeNodeEx(
      name.c_str(), ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth |
                        (is_compact() ? ImGuiTreeNodeFlags_FramePadding : 0));
  ImGui::PopStyleColor();
  offer({.role = Control::Role::fold, .name = name, .value = summary, .is_on = open});
  landmark(name);
  tooltip(help);
  if (!open) {
    ImGui::SameLine(em(6.7F));
    ImGui::TextDisabled("%s", summary.c_str());
  }
  return open;
}

void end_scrolling_list(const std::string& name, void (*end)()) {
  ImGuiWindow* const list = ImGui::GetCurrentWindow();
  end();
  if (list->ScrollMax.y == 0) return;
  // As on a slider, Up raises it.
  const Use use = offer({.role = Control::Role::slider,
                         .name = "Scroll the " + name,
                         .share = 1 - list->Scroll.y / list->ScrollMax.y,
                         .id = list->ID});
  if (use.steps != 0)
    ImGui::SetScrollY(list, list->Scroll.y - em(3) * static_cast<float>(use.steps));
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
