#include "ui/plots/pointing.hpp"

#include <algorithm>
#include <cmath>

namespace ballpit::ui {
namespace {

struct Spot {
  const Line* line;
  std::size_t index;
};

/// The nearest point of the lines, or of those alone that a click can seek along.
std::optional<Spot> spot_near(const Figure& figure, Vec2 place, bool of_present_run) {
  std::optional<Spot> best;
  double least = 0;
  for (const Line* line : figure.lines()) {
    if (of_present_run && line->role != Line::Role::present) continue;
    const auto index = line->series.nearest(figure.to_values(place), figure.pixels_per_unit());
    if (!index) continue;
    const double distance = length(figure.to_screen(line->series.at(*index)) - place);
    if (!best || distance < least) best = Spot{line, *index}, least = distance;
  }
  return best;
}

void seek_to(Vec2 place, const Chart& chart, const Figure& figure, const Status& status,
             Requests& requests) {
  std::optional<double> frame;
  if (chart.foot == Chart::Foot::time) frame = figure.to_values(place).x / chart.x.factor;
  if (chart.foot == Chart::Foot::probe) {
    if (const auto spot = spot_near(figure, place, true))
      frame = static_cast<double>(spot->line->series.frame_of(spot->index));
  }
  if (!frame) return;
  requests.add(ask::Seek{std::llround(std::clamp(*frame, static_cast<double>(status.first_frame),
                                                 static_cast<double>(status.last_frame)))});
}

void show_pointed_values(const std::string& name, const std::string& value, Color color) {
  ImGui::TextColored(tint(color), "%s  %s", name.c_str(), value.c_str());
}

void show_values_along(Vec2 place, const Chart& chart, const Figure& figure) {
  double x = figure.to_values(place).x;
  if (chart.foot == Chart::Foot::time) {
    x = std::round(x / chart.x.factor) * chart.x.factor;
  } else if (const Series& bars = chart.lines[0].series;
             const auto bin = bars.nearest({x, 0}, {1, 0})) {
    x = bars.at(*bin).x;
  }
  const double column = figure.to_screen({x, 0}).x;
  ImGui::GetWindowDrawList()->AddLine(to_imgui({column, figure.field().from.y}),
                                      to_imgui({column, figure.field().to.y}),
                                      ink(palette::text, 0.5F));
  ImGui::BeginTooltip();
  show_pointed_values(chart.x.name, figure.x_text(x), palette::quiet);
  for (const Line* line : figure.lines()) {
    if (const std::optional<double> y = line->series.y_at(x))
      show_pointed_values(line->name, figure.y_text(*y), line->color);
  }
  landmark("plot values");
  ImGui::EndTooltip();
}

void show_values_near(Vec2 place, const Chart& chart, const Figure& figure, const Scale& scale) {
  const std::optional<Spot> spot = spot_near(figure, place, false);
  if (!spot) return;
  const Line& line = *spot->line;
  const Vec2 point = line.series.at(spot->index);
  ImGui::GetWindowDrawList()->AddCircle(to_imgui(figure.to_screen(point)), em(0.3F),
                                        ink(palette::text));
  ImGui::BeginTooltip();
  show_pointed_values(line.name, figure.y_text(point.y), line.color);
  show_pointed_values(chart.x.name, figure.x_text(point.x), palette::text);
  if (line.role != Line::Role::theory) {
    const double time = scale.seconds(static_cast<double>(line.series.frame_of(spot->index)));
    show_pointed_values("time", reading_text(time, 0) + " s", palette::quiet);
  }
  landmark("plot values");
  ImGui::EndTooltip();
}

/// Stays as it is at the limits of what doubles can tell apart or hold.
Interval zoomed(Interval range, double about, double times) {
  const Interval result{about + (range.min - about) * times, about + (range.max - about) * times};
  const double size = result.max - result.min;
  return size > std::max(1e-9 * std::abs(about), 1e-30) && size < 1e30 ? result : range;
}

void zoom_and_pan(const Figure& figure, Viewing& viewing) {
  const ImGuiIO& io = ImGui::GetIO();
  Extent extent = figure.extent();
  const Vec2 place = from_imgui(io.MousePos);
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    const double times = std::pow(0.8, io.MouseWheel);
    const Vec2 about = figure.to_values(place);
    // Over an axis's numbers, only that axis.
    if (place.x >= figure.field().from.x) extent.x = zoomed(extent.x, about.x, times);
    if (place.y <= figure.field().to.y) extent.y = zoomed(extent.y, about.y, times);
    viewing.zoom = extent;
  }
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && !io.MouseDown[ImGuiMouseButton_Left] &&
      (io.MouseDown[ImGuiMouseButton_Right] || io.MouseDown[ImGuiMouseButton_Middle]) &&
      from_imgui(io.MouseDelta) != Vec2{}) {
    const Vec2 shift =
        figure.to_values(place - from_imgui(io.MouseDelta)) - figure.to_values(place);
    viewing.zoom = Extent{{extent.x.min + shift.x, extent.x.max + shift.x},
                          {extent.y.min + shift.y, extent.y.max + shift.y}};
  }
}

bool invisible_button(const std::string& name, Area area, ImGuiButtonFlags flags = 0) {
  ImGui::SetCursorScreenPos(to_imgui(area.from));
  const bool pressed = ImGui::InvisibleButton(name.c_str(), to_imgui(area.size()), flags);
  landmark(name);
  return pressed;
}

}  // namespace

void show_figure(const Chart& chart, Viewing& viewing, Area area, const Status& status,
                 Requests& requests) {
  const Figure figure(chart, viewing, status.scale, area);
  figure.draw(*ImGui::GetWindowDrawList());
  if (!viewing.zoom) viewing.top_of_bars = figure.extent().y.max;
  for (const Figure::Entry& entry : figure.legend()) {
    const std::string& name = entry.line->name;
    if (invisible_button("legend " + name, entry.area) && viewing.hidden.erase(name) == 0)
      viewing.hidden.insert(name);
    offer({.role = Control::Role::checkbox,
           .name = name,
           .value = entry.line->now ? figure.y_text(entry.line->now->y) : "",
           .is_on = !viewing.hidden.contains(name)});
    if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    tooltip("Click to hide or show this line.");
  }

  const Area field = figure.field();
  ImGui::SetCursorScreenPos(to_imgui(field.from));
  ImGui::Dummy(to_imgui(field.size()));
  offer({Control::Role::picture, "Plot of " + chart.y.label() + " against " + chart.x.label()});
  landmark("plot of " + chart.title);
  const bool released = invisible_button(
      "axes", {{area.from.x, field.from.y}, {field.to.x, std::max(area.to.y, field.to.y)}},
      ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
          ImGuiButtonFlags_MouseButtonMiddle);
  if (!ImGui::IsMousePosValid()) return;
  zoom_and_pan(figure, viewing);

  const ImGuiIO& io = ImGui::GetIO();
  const Vec2 place = from_imgui(io.MousePos);
  const bool is_in_field = place.x >= field.from.x && place.y <= field.to.y;
  const bool has_dragged = io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > em(0.3F) * em(0.3F);
  if (ImGui::IsItemActive() && io.MouseDown[ImGuiMouseButton_Left] && has_dragged &&
      chart.foot != Chart::Foot::bins) {
    const auto value_at = [&](double x) {
      return figure.to_values({std::clamp(x, field.from.x, field.to.x), 0}).x;
    };
    const double start = value_at(io.MouseClickedPos[ImGuiMouseButton_Left].x);
    viewing.span = Interval{std::min(start, value_at(place.x)), std::max(start, value_at(place.x))};
  } else if (released && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !has_dragged) {
    viewing.span.reset();
    if (is_in_field) seek_to(place, chart, figure, status, requests);
  } else if (ImGui::IsItemHovered() && !ImGui::IsItemActive() && is_in_field && !viewing.span) {
    chart.foot == Chart::Foot::probe ? show_values_near(place, chart, figure, status.scale)
                                     : show_values_along(place, chart, figure);
  }
}

}  // namespace ballpit::ui
