#include "ui/widgets/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "physics/support/text.hpp"

namespace ballpit::ui {
namespace {

constexpr float label_width = 5.2F;  // em

/// A text box that gives its content once, on Enter or on leaving it.
std::optional<std::string> entry(const std::string& name, const std::string& shown, float width) {
  static std::string typed;  // only one box has the keyboard at a time
  std::array<char, 256> buffer{};
  shown.copy(buffer.data(), buffer.size() - 1);
  ImGui::SetNextItemWidth(width);
  if (ImGui::InputText(("##" + name).c_str(), buffer.data(), buffer.size(),
                       ImGuiInputTextFlags_AutoSelectAll))
    typed = buffer.data();
  landmark(name + " box");
  return ImGui::IsItemDeactivatedAfterEdit() && typed != shown ? std::optional(typed)
                                                               : std::nullopt;
}

/// Text that is no number is passed on as it is, for the field's own check to refuse.
Value typed_number(std::string typed, bool whole) {
  std::erase(typed, ' ');
  if (whole) std::erase(typed, ',');
  std::ranges::replace(typed, ',', '.');
  if (typed.empty()) return {};
  const auto number = parse_number(typed);
  return number ? Value(*number) : Value(typed);
}

std::optional<Value> edit_number(const Field& field, const Value& value, float width) {
  const std::string name(field.name);
  const auto* const number = std::get_if<double>(&value);
  const bool whole = field.type == FieldType::whole;
  std::optional<Value> result;
  if (field.slider.max > field.slider.min) {
    const float box = em(3.9F);
    auto place = static_cast<float>(number != nullptr ? *number : field.slider.max);
    ImGui::SetNextItemWidth(width - box - ImGui::GetStyle().ItemSpacing.x);
    // The format shows nothing, but tells a logarithmic slider how near zero to go.
    if (ImGui::SliderFloat("##slider", &place, static_cast<float>(field.slider.min),
                           static_cast<float>(field.slider.max), "##%.6f",
                           ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat |
                               (field.logarithmic ? ImGuiSliderFlags_Logarithmic : 0))) {
      const double span = field.logarithmic ? place : field.slider.max - field.slider.min;
      const double step = std::max(
          std::pow(10.0, std::floor(std::log10(span) + 1e-6) - (field.logarithmic ? 1 : 2)),
          whole ? 1.0 : 0.0);
      const double rounded =
          parse_number(brief(std::round(place / step) * step + 0.0, 9)).value_or(0);
      if (number == nullptr || rounded != *number) result = rounded;
    }
    landmark(name);
    ImGui::SameLine();
    width = box;
  }
  std::string shown;
  if (number != nullptr)
    shown = whole ? to_text(*number) : brief(*number, std::abs(*number) < 1 ? 3 : 5);
  if (const auto typed = entry(name, shown, width)) result = typed_number(*typed, whole);
  return result;
}

std::optional<Value> edit_point(const Field& field, Vec2 point, float width) {
  const float each = (width - ImGui::GetStyle().ItemSpacing.x) / 2;
  std::optional<Value> result;
  for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
    if (axis == &Vec2::y) ImGui::SameLine();
    if (const auto typed = entry(fmt::format("{} {}", field.name, axis == &Vec2::x ? 'x' : 'y'),
                                 brief(point.*axis, 6), each)) {
      result = typed_number(*typed, false);
      if (const auto* number = std::get_if<double>(&*result)) {
        point.*axis = *number;
        result = point;
      }
    }
  }
  return result;
}

std::optional<Value> edit_choice(const Field& field, const std::string& chosen, float width) {
  const auto count = static_cast<float>(field.choices.size());
  const float each = (width - (count - 1) * ImGui::GetStyle().ItemSpacing.x) / count;
  std::optional<Value> result;
  for (const std::string_view choice : field.choices) {
    if (choice != field.choices[0]) ImGui::SameLine();
    if (button(std::string(choice), "", {each, choice == chosen}) && choice != chosen)
      result = std::string(choice);
  }
  return result;
}

std::optional<Value> edit_color(const Value& value, float width) {
  const auto* const written = std::get_if<std::string>(&value);
  ImVec4 color = tint(written != nullptr ? parse_color(*written) : palette::quiet);
  std::optional<Value> result;
  if (ImGui::ColorEdit3("##swatch", &color.x,
                        ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoTooltip)) {
    const auto channel = [](float share) {
      return static_cast<std::uint32_t>(std::lround(share * 255));
    };
    result = to_text(Color{channel(color.x) << 16 | channel(color.y) << 8 | channel(color.z)});
  }
  ImGui::SameLine();
  const float rest = width - ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x;
  if (const auto typed = entry("color", written != nullptr ? *written : "", rest))
    result = typed->empty() ? Value{} : Value(*typed);
  return result;
}

std::optional<Value> edit_value(const Field& field, const Value& value, float width) {
  switch (field.type) {
    case FieldType::flag: {
      bool flag = std::get<bool>(value);
      return checkbox("##" + std::string(field.name), flag, "") ? std::optional<Value>(flag)
                                                                : std::nullopt;
    }
    case FieldType::text:
      return entry(std::string(field.name), std::get<std::string>(value), width);
    case FieldType::color:
      return edit_color(value, width);
    case FieldType::point:
      return edit_point(field, std::get<Vec2>(value), width);
    case FieldType::choice:
      return edit_choice(field, std::get<std::string>(value), width);
    default:
      return edit_number(field, value, width);
  }
}

/// A round arrow, drawn and not typed because few fonts have one.
bool reset_button(const std::string& name, const std::string& back_to, bool enabled) {
  const float side = ImGui::GetFrameHeight();
  const Vec2 centre = from_imgui(ImGui::GetCursorScreenPos()) + Vec2{side * 0.4, side / 2};
  const bool pressed = ImGui::InvisibleButton("##reset", {side * 0.8F, side});
  landmark(name + " reset");
  tooltip("Back to " + back_to);
  const ImU32 color = enabled ? ink(ImGui::IsItemHovered() ? palette::blue : palette::text)
                              : ink(palette::quiet, 0.35F);
  const double r = em(0.33F);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PathArcTo(to_imgui(centre), static_cast<float>(r), -2.3F, 2.7F, 20);
  list.PathStroke(color, 0, em(0.1F));
  list.AddTriangleFilled(to_imgui(centre + Vec2{-1.25, -1.35} * r),
                         to_imgui(centre + Vec2{-0.1, -0.2} * r),
                         to_imgui(centre + Vec2{-1.25, -0.2} * r), color);
  return pressed && enabled;
}

/// A field's name, and beside it what `control` draws in the width that it is given.
template <class Control>
std::optional<Value> labelled_row(const Field& field, bool room_for_reset, Control control) {
  const std::string name(field.name);
  ImGui::BeginGroup();
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(name.c_str());
  ImGui::SameLine(std::max(em(label_width), ImGui::GetItemRectSize().x + em(0.4F)));
  const float reset_width =
      room_for_reset ? ImGui::GetFrameHeight() * 0.8F + ImGui::GetStyle().ItemSpacing.x : 0;
  std::optional<Value> result = control(ImGui::GetContentRegionAvail().x - reset_width);
  ImGui::EndGroup();
  tooltip(field.quantity.plain.empty()
              ? std::string(field.help)
              : fmt::format("{}\nIn {}.", field.help, field.quantity.plain));
  return result;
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

void tooltip(std::string_view words) {
  // Only once the pointer has rested, so that tips do not chase it down the panel.
  static double last_move = 0;
  const ImGuiIO& io = ImGui::GetIO();
  if (io.MouseDelta.x != 0 || io.MouseDelta.y != 0 || ImGui::IsAnyItemActive())
    last_move = ImGui::GetTime();
  if (words.empty() || ImGui::GetTime() - last_move < 0.35 ||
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

std::optional<Value> edit_field(const Field& field, const Value& value,
                                const std::optional<Value>& standard) {
  const std::string name(field.name);
  ImGui::PushID(name.c_str());
  std::optional<Value> result = labelled_row(
      field, standard.has_value(), [&](float width) { return edit_value(field, value, width); });
  if (standard) {
    ImGui::SameLine();
    const auto* const number = std::get_if<double>(&*standard);
    if (reset_button(name, number != nullptr ? brief(*number, 6) : "the scene's own value",
                     value != *standard))
      result = standard;
  }
  ImGui::PopID();
  return result;
}

std::optional<Value> edit_optional(const Field& field, const Value& value,
                                   const Fallback& fallback) {
  const std::string name(field.name);
  const bool is_set = value != Value{};
  ImGui::PushID(name.c_str());
  std::optional<Value> result = labelled_row(field, true, [&](float width) {
    if (is_set) return edit_value(field, value, width);
    ImGui::PushStyleColor(ImGuiCol_Text, tint(palette::quiet));
    const bool pressed = ImGui::Button(fallback.words.c_str(), {width, 0});
    ImGui::PopStyleColor();
    landmark("set " + name);
    return pressed ? std::optional(fallback.value) : std::nullopt;
  });
  if (is_set) {
    ImGui::SameLine();
    if (reset_button("own " + name, fallback.words, true)) result = Value{};
  }
  ImGui::PopID();
  return result;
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
    ImGui::SameLine(em(label_width + 1.5F));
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
