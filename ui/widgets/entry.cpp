#include "ui/widgets/entry.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "ballpit/instruments/formula.hpp"

namespace ballpit::ui {
namespace {

constexpr float unit_size = 0.875F;  // of the text's
constexpr float stacked_size = 0.69F;
constexpr float unit_gap = 0.2F;  // em

/// Only one box has the keyboard at a time.
struct Typing {
  std::string text;
  ImGuiID box = 0;
  std::string refusal;
  double refused_at = 0;
};
Typing& typing() {
  static Typing state;
  return state;
}

float width_of(const std::string& words, float size = 1) {
  return ImGui::CalcTextSize(words.c_str()).x * size;
}

/// The long units, such as px/frame², are set as fractions.
bool is_stacked(const std::string& unit) { return unit.find("/frame") != std::string::npos; }

float width_of_unit(const std::string& unit) {
  return is_stacked(unit) ? width_of(unit.substr(unit.find('/') + 1), stacked_size)
                          : width_of(unit, unit_size);
}

void draw_unit(const std::string& unit, const std::string& after) {
  const ImVec2 from = ImGui::GetItemRectMin();
  const ImVec2 to = ImGui::GetItemRectMax();
  const float middle = std::round((from.y + to.y) / 2);
  const float width = width_of_unit(unit);
  const float left = from.x + ImGui::GetStyle().FramePadding.x + width_of(after) +
                     (unit == "°" ? 0 : em(unit_gap));
  if (left + width > to.x) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImU32 color = ink(mix(palette::quiet, palette::text, 0.3));
  const auto draw = [&](const std::string& words, float size, float x, float top) {
    list.AddText(ImGui::GetFont(), em(size), {std::round(x), std::round(top)}, color,
                 words.c_str());
  };
  if (unit == "°") return draw(unit, 1, left, middle - em(0.5F));
  if (!is_stacked(unit)) return draw(unit, unit_size, left, middle - em(0.39F));
  const std::size_t slash = unit.find('/');
  const std::string above = unit.substr(0, slash);
  const float x = std::max(left, to.x - width - em(0.25F));
  draw(above, stacked_size, x + (width - width_of(above, stacked_size)) / 2, middle - em(0.75F));
  draw(unit.substr(slash + 1), stacked_size, x, middle + em(0.04F));
  list.AddLine({x, middle}, {x + width, middle}, ink(palette::quiet, 0.6F));
}

void draw_refusal(const std::string& why) {
  const Vec2 display = from_imgui(ImGui::GetIO().DisplaySize);
  const Vec2 padding{em(0.5F), em(0.35F)};
  const float wrap = em(17);
  const Vec2 size =
      from_imgui(ImGui::CalcTextSize(why.c_str(), nullptr, false, wrap)) + padding * 2;
  const Vec2 box_end = from_imgui(ImGui::GetItemRectMax());
  Vec2 corner{std::max<double>(box_end.x - size.x, em(0.25F)), box_end.y + em(0.25F)};
  if (corner.y + size.y > display.y) corner.y = ImGui::GetItemRectMin().y - em(0.25F) - size.y;
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  const float rounding = ImGui::GetStyle().FrameRounding;
  const ImU32 color = ink(palette::orange);
  list.AddRect(ImGui::GetItemRectMin(), to_imgui(box_end), color, rounding);
  list.AddRectFilled(to_imgui(corner), to_imgui(corner + size), ink(palette::panel), rounding);
  list.AddRect(to_imgui(corner), to_imgui(corner + size), color, rounding);
  list.AddText(ImGui::GetFont(), em(1), to_imgui(corner + padding), ink(palette::text), why.c_str(),
               nullptr, wrap);
  hold_back_tooltips();
  offer({Control::Role::alert, why});
  landmark("refusal");
  landmark("refusal: " + why);
}

}  // namespace

std::optional<std::string> entry(const std::string& name, const std::string& shown, float width,
                                 const std::string& unit) {
  Typing& state = typing();
  const std::string label = "##" + name;
  std::array<char, Formula::longest + 1> buffer{};
  shown.copy(buffer.data(), buffer.size() - 1);
  ImGui::SetNextItemWidth(width);
  if (ImGui::InputText(label.c_str(), buffer.data(), buffer.size(),
                       ImGuiInputTextFlags_AutoSelectAll)) {
    state.text = buffer.data();
    state.box = ImGui::GetID(label.c_str());
    state.refusal.clear();
  }
  offer({Control::Role::entry, name, unit.empty() || shown.empty() ? shown : shown + " " + unit});
  landmark(name + " box");
  if (!ImGui::IsItemActive() && !shown.empty()) draw_unit(unit, shown);
  if (ImGui::IsAnyMouseDown() && ImGui::GetIO().MouseClickedTime[0] > state.refused_at)
    state.refusal.clear();
  const bool is_last_typed = state.box == ImGui::GetID(label.c_str());
  if (is_last_typed && !state.refusal.empty()) draw_refusal(state.refusal);
  return ImGui::IsItemDeactivatedAfterEdit() && state.text != shown ? std::optional(state.text)
                                                                    : std::nullopt;
}

bool fits_in_entry(const std::string& shown, const std::string& unit, float width) {
  return ImGui::GetStyle().FramePadding.x + width_of(shown) + em(unit_gap) + width_of_unit(unit) +
             em(0.15F) <=
         width;
}

void refuse_entry(std::string why) {
  typing().refusal = std::move(why);
  typing().refused_at = ImGui::GetTime();
}

}  // namespace ballpit::ui
