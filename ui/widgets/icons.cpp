#include "ui/widgets/icons.hpp"

#include <algorithm>
#include <cmath>

namespace ballpit::ui {
namespace {

void draw_icon(Icon icon, ImDrawList& list, Area area, ImU32 color) {
  const double half = std::round(0.36 * std::min<double>({area.size().x, area.size().y, em(2)}));
  const double mirror = icon == Icon::redo ? -1 : 1;
  const auto at = [&](double x, double y) {
    return to_imgui(area.centre() + Vec2{mirror * x, y} * half);
  };
  const auto bar = [&](double x) { list.AddRectFilled(at(x, -0.65), at(x + 0.33, 0.65), color); };
  const auto line = static_cast<float>(half / 5);
  switch (icon) {
    case Icon::play:
      return list.AddTriangleFilled(at(-0.5, -0.7), at(0.7, 0), at(-0.5, 0.7), color);
    case Icon::pause:
      bar(-0.53);
      return bar(0.2);
    case Icon::step:
      bar(0.35);
      return list.AddTriangleFilled(at(-0.7, -0.65), at(0.3, 0), at(-0.7, 0.65), color);
    case Icon::restart:
      list.PathArcTo(at(0, 0), static_cast<float>(0.65 * half), -2.3F, 2.7F, 20);
      list.PathStroke(color, 0, line);
      return list.AddTriangleFilled(at(-0.85, -0.9), at(-0.05, -0.1), at(-0.85, -0.1), color);
    case Icon::sound:
    case Icon::silence:
      list.AddRectFilled(at(-0.95, -0.3), at(-0.5, 0.3), color);
      list.AddTriangleFilled(at(0, -0.75), at(0, 0.75), at(-0.9, 0), color);
      for (const double side : {-1.0, 1.0}) {
        if (icon == Icon::silence) {
          list.AddLine(at(0.25, -0.35 * side), at(0.95, 0.35 * side), color, line);
          continue;
        }
        list.PathArcTo(at(-0.1, 0), static_cast<float>((0.75 + 0.22 * side) * half), -0.8F, 0.8F);
        list.PathStroke(color, 0, 0.8F * line);
      }
      return;
    case Icon::undo:
    case Icon::redo:
      list.PathLineTo(at(-0.4, -0.3));
      for (int i = -6; i <= 6; ++i)
        list.PathLineTo(at(0.2 + 0.5 * std::cos(i * 0.26), 0.2 + 0.5 * std::sin(i * 0.26)));
      list.PathLineTo(at(-0.3, 0.7));
      list.PathStroke(color, 0, line);
      // ImGui smooths only a shape whose points run clockwise.
      return list.AddTriangleFilled(at(-0.9, -0.3), at(-0.25, -0.3 - mirror / 2),
                                    at(-0.25, -0.3 + mirror / 2), color);
  }
}

}  // namespace

IconPainter painter_of(Icon icon) {
  return [icon](ImDrawList& list, Area area, ImU32 color) { draw_icon(icon, list, area, color); };
}

bool icon_button(const std::string& name, const IconPainter& paint, std::string_view help,
                 ButtonStyle style, float height) {
  const Vec2 size{style.width, height > 0 ? height : ImGui::GetFrameHeight()};
  const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
  const bool pressed = ImGui::InvisibleButton(name.c_str(), to_imgui(size));
  offer({.name = name, .is_on = style.lit, .enabled = style.enabled});
  landmark(name);
  tooltip(help);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const bool is_bright = style.lit || style.is_main;
  if (is_bright || (style.enabled && ImGui::IsItemHovered())) {
    list.AddRectFilled(to_imgui(corner), to_imgui(corner + size),
                       ImGui::GetColorU32(is_bright ? ImGuiCol_ButtonActive : ImGuiCol_Button),
                       ImGui::GetStyle().FrameRounding);
  }
  if (style.lit) mark_as_lit();
  paint(list, {corner, corner + size},
        style.enabled ? ink(palette::text) : ink(palette::quiet, 0.4F));
  return pressed && style.enabled;
}

}  // namespace ballpit::ui
