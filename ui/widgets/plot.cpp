#include "ui/widgets/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ui/draw/ticks.hpp"
#include "ui/widgets/widgets.hpp"

namespace ballpit::ui {
namespace {

double bar_width(const Curve& curve) {
  return curve.shape == Curve::Shape::bars && curve.points.size() > 1
             ? curve.points[1].x - curve.points[0].x
             : 0;
}

/// Maps the data onto the screen.
struct Axes {
  Axes(const Plot& plot, Area screen) : screen(screen) {
    bool first = true;
    for (const Curve& curve : plot.curves) {
      for (const Vec2 point : curve.points) {
        const double half = bar_width(curve) / 2;
        low = {first ? point.x - half : std::min(low.x, point.x - half), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x + half), std::max(high.y, point.y)};
        first = false;
      }
    }
    if (high.x - low.x < 1e-9) high.x = low.x + 1;
    if (high.y - low.y < 1e-12) high.y = low.y + 1;
    const Vec2 ticks{std::clamp(screen.size().x / em(4), 2.0, 6.0),
                     std::clamp(screen.size().y / em(2), 2.0, 6.0)};
    step = {round_step((high.x - low.x) / ticks.x), round_step((high.y - low.y) / ticks.y)};
    high.y = std::ceil(high.y / step.y) * step.y;
  }

  [[nodiscard]] ImVec2 at(Vec2 point) const {
    return to_imgui({screen.from.x + (point.x - low.x) / (high.x - low.x) * screen.size().x,
                     screen.to.y - (point.y - low.y) / (high.y - low.y) * screen.size().y});
  }

  Area screen;
  Vec2 low;
  Vec2 high;
  Vec2 step;
};

std::string tick_text(double value) {
  if (std::abs(value) >= 1e6) return brief(value / 1e6, 3) + "M";
  return std::abs(value) >= 1e4 ? brief(value / 1e3, 3) + "k" : brief(value + 0.0);
}

void draw_axes(const Axes& axes, ImDrawList& list) {
  const auto label = [&](ImVec2 at, ImVec2 align, double value) {
    const std::string words = tick_text(value);
    const ImVec2 size = ImGui::CalcTextSize(words.c_str());
    list.AddText({at.x - size.x * align.x, at.y - size.y * align.y}, ink(palette::quiet),
                 words.c_str());
  };
  list.AddRectFilled(to_imgui(axes.screen.from), to_imgui(axes.screen.to), ink(palette::box));
  for (int i = 0; i < 8; ++i) {
    const double y = (std::ceil(axes.low.y / axes.step.y) + i) * axes.step.y;
    if (y <= axes.high.y + axes.step.y / 100) {
      const ImVec2 left = axes.at({axes.low.x, y});
      list.AddLine(left, axes.at({axes.high.x, y}), ink(palette::control));
      label({left.x - em(0.3F), left.y}, {1, 0.5F}, y);
    }
    const double x = (std::ceil(axes.low.x / axes.step.x - 1e-9) + i) * axes.step.x;
    if (x <= axes.high.x) {
      list.AddLine(axes.at({x, axes.low.y}), axes.at({x, axes.high.y}), ink(palette::control));
      label(axes.at({x, axes.low.y}), {0.5F, -0.2F}, x);
    }
  }
}

void draw_curve(const Curve& curve, const Axes& axes, ImDrawList& list) {
  if (curve.shape == Curve::Shape::bars) {
    const double half = bar_width(curve) * 0.44;
    for (const Vec2 point : curve.points)
      list.AddRectFilled(axes.at({point.x - half, point.y}), axes.at({point.x + half, 0}),
                         ink(curve.color, 0.75F));
    return;
  }
  const std::size_t stride =
      curve.points.size() / 400 + 1;  // more would overflow ImGui's 16-bit indices
  for (std::size_t i = stride; i < curve.points.size(); i += stride) {
    const ImVec2 to = axes.at(curve.points[i]);
    const bool dashed = curve.shape == Curve::Shape::dashed;
    if (dashed && curve.points.size() > 40 && static_cast<int>(to.x / em(0.25F)) % 2 == 0) continue;
    list.AddLine(axes.at(curve.points[i - stride]), to, ink(curve.color, dashed ? 0.8F : 1),
                 em(dashed ? 0.07F : 0.1F));
  }
}

void show_values(const Plot& plot, const Axes& axes, ImDrawList& list) {
  const double x = axes.low.x + (ImGui::GetIO().MousePos.x - axes.screen.from.x) /
                                    axes.screen.size().x * (axes.high.x - axes.low.x);
  if (x < axes.low.x || x > axes.high.x) return;
  list.AddLine(axes.at({x, axes.low.y}), axes.at({x, axes.high.y}), ink(palette::text, 0.5F));
  ImGui::BeginTooltip();
  ImGui::TextUnformatted(fmt::format("{}: {}", plot.x_label, brief(x, 3)).c_str());
  for (const Curve& curve : plot.curves) {
    if (curve.points.empty() || x > curve.points.back().x + axes.step.x / 4) continue;
    const Vec2 nearest =
        std::ranges::min(curve.points, {}, [&](Vec2 point) { return std::abs(point.x - x); });
    ImGui::TextColored(tint(curve.color), "%s  %s", curve.name.c_str(), brief(nearest.y).c_str());
  }
  ImGui::EndTooltip();
}

void show_legend(const Plot& plot) {
  float room = 0;
  for (const Curve& curve : plot.curves) {
    if (!curve.in_legend) continue;
    const float width = ImGui::CalcTextSize(curve.name.c_str()).x + em(1.4F);
    if (width <= room) {
      ImGui::SameLine();
    } else {
      room = ImGui::GetContentRegionAvail().x;
    }
    room -= width;
    const ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled(
        {at.x, at.y + em(0.42F)}, {at.x + em(0.7F), at.y + em(0.62F)}, ink(curve.color));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + em(0.95F));
    ImGui::TextUnformatted(curve.name.c_str());
  }
}

}  // namespace

void show_plot(const Plot& plot) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ImGui::GetStyle().ItemSpacing.x, em(0.1F)});
  show_legend(plot);
  ImGui::PopStyleVar();
  const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
  const Vec2 size{std::max(ImGui::GetContentRegionAvail().x, em(6)),
                  std::max(ImGui::GetContentRegionAvail().y, em(5))};
  ImGui::InvisibleButton(plot.y_label.c_str(), to_imgui(size));
  landmark("plot of " + plot.y_label);
  const Axes axes(plot,
                  {corner + Vec2{em(2.9F), em(0.5F)}, corner + size - Vec2{em(0.9F), em(2.3F)}});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  draw_axes(axes, list);
  const float label_width = ImGui::CalcTextSize(plot.x_label.c_str()).x;
  list.AddText(to_imgui({(axes.screen.from.x + axes.screen.to.x - label_width) / 2,
                         corner.y + size.y - em(1)}),
               ink(palette::quiet), plot.x_label.c_str());
  for (const Curve& curve : plot.curves) draw_curve(curve, axes, list);
  if (plot.cursor && *plot.cursor < axes.high.x) {
    list.AddLine(axes.at({*plot.cursor, axes.low.y}), axes.at({*plot.cursor, axes.high.y}),
                 ink(palette::text, 0.4F));
  }
  if (ImGui::IsItemHovered()) show_values(plot, axes, list);
}

}  // namespace ballpit::ui
