// The tools' icons, drawn and not typed because no font has them all.
#include <algorithm>

#include "ballpit/support/turning.hpp"
#include "ui/tools/tool_panel.hpp"

namespace ballpit::ui {
namespace {

/// Draws on a square that runs from -10 to 10.
struct IconPen {
  ImDrawList& list;
  Vec2 centre;
  double scale;
  ImU32 color;

  [[nodiscard]] ImVec2 at(Vec2 point) const { return to_imgui(centre + point * scale); }
  [[nodiscard]] float size(double units) const { return static_cast<float>(units * scale); }
  void stroke(ImDrawFlags flags = 0) const {
    list.PathStroke(color, flags, std::max(1.2F, size(1.6)));
  }

  void line(std::initializer_list<Vec2> points, ImDrawFlags flags = 0) const {
    for (const Vec2 point : points) list.PathLineTo(at(point));
    stroke(flags);
  }
  void outline(std::initializer_list<Vec2> points) const { line(points, ImDrawFlags_Closed); }
  void disc(Vec2 middle, double r) const { list.AddCircleFilled(at(middle), size(r), color, 24); }
  void arc(Vec2 middle, double r, double from_turns = 0, double to_turns = 1) const {
    for (int i = 0; i <= 32; ++i)
      list.PathLineTo(at(middle + direction_at(from_turns + (to_turns - from_turns) * i / 32) * r));
    stroke();
  }
};

}  // namespace

void draw_tool_icon(Tool tool, ImDrawList& list, Area area, ImU32 color) {
  const IconPen pen{list, area.centre(), std::min(area.size().x, area.size().y) / 28, color};
  switch (tool) {
    case Tool::grab:
      return pen.outline({{-5, -9}, {7, 2}, {2, 2.5}, {4.5, 8}, {1.5, 9.3}, {-1, 4}, {-5, 7}});
    case Tool::ball:
      return pen.disc({}, 7);
    case Tool::paint:
      for (const Vec2 dot : {Vec2{-6, -4}, {0.5, -7}, {6.5, -2.5}, {0, 0}, {-5.5, 4.5}, {3, 6.5}})
        pen.disc(dot, 2.5);
      return;
    case Tool::erase:
      pen.outline({{-9, 3}, {2, -8}, {9, -1}, {0, 8}, {-4, 8}});
      return pen.line({{-4, -2}, {3, 5}});
    case Tool::segment:
      pen.disc({-7.5, 6}, 2.2);
      pen.disc({7.5, -6}, 2.2);
      return pen.line({{-7.5, 6}, {7.5, -6}});
    case Tool::peg:
      pen.disc({}, 2.4);
      return pen.arc({}, 6.5);
    case Tool::link:
      pen.disc({-7, -7}, 2);
      pen.disc({4.5, 4.5}, 4.5);
      return pen.line({{-7, -7}, {4.5, 4.5}});
    case Tool::emitter:
      pen.disc({2.5, 0}, 2);
      pen.disc({7.5, 5}, 2);
      return pen.arc({-4, -3}, 5, 0.17, 0.97);
    case Tool::range:
      for (int i = 0; i < 8; ++i) pen.arc({}, 8.5, i / 8.0, (i + 0.55) / 8);
      return pen.disc({}, 1.6);
    case Tool::push:
      for (const double side : {0.0, 0.5}) {
        for (const double r : {5.5, 9.5}) pen.arc({}, r, side - 0.11, side + 0.11);
      }
      return pen.disc({}, 2.2);
    case Tool::box:
      return pen.outline({{-8, -6.5}, {8, -6.5}, {8, 6.5}, {-8, 6.5}});
    case Tool::arc:
      pen.disc({-8, -3}, 2.2);
      pen.disc({8, -3}, 2.2);
      return pen.arc({0, -3}, 8, 0, 0.5);
    case Tool::curve:
      for (int i = -18; i <= 18; ++i)
        list.PathLineTo(pen.at({i / 2.0, i / 6.0 - 5.5 * direction_at(i / 36.0).y}));
      return pen.stroke();
    case Tool::wheel:
      for (int i = 0; i < 6; ++i) pen.line({{}, direction_at(i / 6.0 + 0.04) * 9.5});
      return pen.disc({}, 3);
    case Tool::field:
      for (const double y : {-6.5, 0.0, 6.5}) {
        pen.line({{-8, y}, {8, y}});
        pen.line({{5, y - 2.5}, {8, y}, {5, y + 2.5}});
      }
      return;
    case Tool::ruler:
      for (const double x : {-3.5, 0.0, 3.5}) pen.line({{x - 2.5, -x - 2.5}, {x, -x}});
      return pen.outline({{-10, 5}, {5, -10}, {10, -5}, {-5, 10}});
    case Tool::label:
      pen.line({{-7, -4.5}, {-7, -7.5}, {7, -7.5}, {7, -4.5}});
      pen.line({{-3, 8}, {3, 8}});
      return pen.line({{0, -7.5}, {0, 8}});
  }
}

}  // namespace ballpit::ui
