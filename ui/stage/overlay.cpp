#include "ui/stage/overlay.hpp"

#include <algorithm>

#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/turning.hpp"

namespace ballpit::ui {
namespace {

class Overlay {
 public:
  Overlay(const Moment& moment, const Camera& camera, Area area)
      : moment_(moment), camera_(camera), area_(area) {}

  void grid(double pitch) {
    while (pitch * camera_.zoom < em(0.5F)) pitch *= 2;
    const Vec2 first = camera_.to_world(area_.from);
    const Vec2 last = camera_.to_world(area_.to);
    for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
      const double end = std::min(last.*axis, moment_.box().*axis);
      for (auto i = static_cast<std::int64_t>(std::max(first.*axis, 0.0) / pitch);
           static_cast<double>(i) * pitch <= end; ++i) {
        Vec2 from{};
        Vec2 to = moment_.box();
        from.*axis = to.*axis = static_cast<double>(i) * pitch;
        list_.AddLine(at(from), at(to), ink(palette::quiet, i % 5 == 0 ? 0.22F : 0.1F));
      }
    }
  }

  void outline(const Scene& things, ImU32 color, double margin) {
    // ImGui's lists are not made for a crowd, so only some of one are marked.
    for (std::size_t i = 0; i < things.balls.size(); i += things.balls.size() / 1000 + 1)
      ring(things.balls[i].circle(), color, margin);
    for_each_thing(things, [&]<class Thing>(const Thing& thing) {
      if constexpr (IsArea<Thing>) ring({{thing.x, thing.y}, thing.r}, color);
    });
    for (const Emitter& emitter : things.emitters)
      ring({{emitter.x, emitter.y}, emitter.r}, color, 2.5 * margin);
    for_each_wall(things, [&](const auto& wall) { path(path_of(wall), color); });
    for (const ForceField& field : things.fields)
      path(path_of(field, moment_.scene.settings), color);
    for (const Link& link : things.links) {
      path(moment_.path(link), color);
      for (const Vec2 pulley : link.over) ring({pulley, 0}, color, em(0.6F));
    }
  }

  void ring(Circle circle, ImU32 color, double margin = 0) {
    const double r = circle.r * camera_.zoom + margin;
    list_.AddCircle(at(circle.centre), static_cast<float>(r), color,
                    static_cast<int>(std::clamp(r, 12.0, 96.0)), em(0.11F));
  }

  /// A line along it would not show, as a ruler is yellow already.
  void surround(const Ruler& ruler, ImU32 color) {
    const Vec2 along = unit(ruler.to - ruler.from) * (em(0.45F) / camera_.zoom);
    const Vec2 side = perpendicular(along);
    for (const Vec2 corner : {ruler.from - along - side, ruler.to + along - side,
                              ruler.to + along + side, ruler.from - along + side})
      list_.PathLineTo(at(corner));
    list_.PathStroke(color, ImDrawFlags_Closed, em(0.11F));
  }

  void frame(Area in_window, ImU32 color) {
    list_.AddRect(to_imgui(in_window.from), to_imgui(in_window.to), color, em(0.2F), 0, em(0.11F));
  }

  void band(Area bounds) {
    const ImVec2 from =
        at({std::min(bounds.from.x, bounds.to.x), std::min(bounds.from.y, bounds.to.y)});
    const ImVec2 to =
        at({std::max(bounds.from.x, bounds.to.x), std::max(bounds.from.y, bounds.to.y)});
    list_.AddRectFilled(from, to, ink(palette::blue, 0.12F));
    list_.AddRect(from, to, ink(palette::blue, 0.8F));
  }

  void handle(const Handle& handle) {
    using Role = Handle::Role;
    const Vec2 knob = camera_.to_screen(handle.at);
    const Vec2 origin = camera_.to_screen(handle.origin);
    const float r = em(0.33F);
    const bool is_motion =
        handle.role == Role::spin || handle.role == Role::velocity || handle.role == Role::pivot;
    const ImU32 color = ink(is_motion ? palette::driven : palette::yellow);
    if (handle.role == Role::spin) dial(origin, knob, color);
    if (handle.role == Role::velocity) arrow(origin, knob, color);
    if (handle.role == Role::turn)
      list_.AddLine(to_imgui(origin), to_imgui(knob), ink(palette::yellow, 0.25F));
    const bool is_round_arrow = handle.role == Role::turn;
    list_.AddCircleFilled(to_imgui(knob), is_round_arrow ? 1.8F * r : r, ink(palette::box), 20);
    if (is_round_arrow) {
      list_.PathArcTo(to_imgui(knob), 1.1F * r, 0.5F, 5.2F, 20);
      list_.PathStroke(color, 0, em(0.11F));
      return head(knob + Vec2{1.35, -0.35} * r, unit({1, 0.8}), 1.2 * r, color);
    }
    list_.AddCircle(to_imgui(knob), r, color, 20, em(0.12F));
    if (handle.role == Role::new_pulley) {
      for (const Vec2 arm : {Vec2{r, 0}, Vec2{0, r}})
        list_.AddLine(to_imgui(knob - arm), to_imgui(knob + arm), color);
    }
    if (handle.role == Role::pivot) list_.AddCircleFilled(to_imgui(knob), r / 2.5F, color);
  }

  void snap(const Snap& snap) {
    if (snap.to == Snap::To::nothing) return;
    const ImU32 color = ink(palette::green);
    if (snap.to == Snap::To::angle) {
      const Vec2 beyond = unit(snap.at - snap.from) * (em(3) / camera_.zoom);
      list_.AddLine(at(snap.from - beyond), at(snap.at + beyond), ink(palette::green, 0.7F));
    }
    if (snap.to == Snap::To::end || snap.to == Snap::To::side) ring({snap.at, 0}, color, em(0.55F));
    list_.AddCircleFilled(at(snap.at), em(0.18F), color);
  }

  void shot(const Shot& shot) {
    const Vec2 way = unit(shot.pull);
    const Vec2 tip = shot.ball.centre - way * shot.ball.r - shot.pull / 3;
    const double long_side = moment_.box().x * 0.4;
    const auto width = static_cast<float>(std::max(0.45 * shot.ball.r * camera_.zoom, 2.0));
    list_.AddLine(at(tip), at(tip - way * long_side), ink(palette::current.rope), width);
    list_.AddLine(at(tip), at(tip - way * (0.6 * shot.ball.r)), ink(palette::text), width);
    const ImU32 color = ink(palette::text, 0.7F);
    list_.AddLine(at(shot.ball.centre), at(shot.end), color, em(0.08F));
    ring({shot.end, shot.ball.r}, color);
    if (!shot.struck) return;
    const Vec2 onward = unit(shot.struck->centre - shot.end);
    list_.AddLine(at(shot.struck->centre),
                  at(shot.struck->centre + onward * (dot(onward, way) * long_side / 2)), color,
                  em(0.08F));
  }

  void reading(const std::string& words, Vec2 pointer) {
    const Vec2 size = from_imgui(ImGui::CalcTextSize(words.c_str()));
    const Vec2 pad{em(0.35F), em(0.15F)};
    const Vec2 corner{std::min(pointer.x + em(1.2F), area_.to.x - size.x - pad.x),
                      std::min(pointer.y + em(1.2F), area_.to.y - size.y - pad.y)};
    list_.AddRectFilled(to_imgui(corner - pad), to_imgui(corner + size + pad),
                        ink(palette::panel, 0.92F), em(0.25F));
    list_.AddText(to_imgui(corner), ink(palette::text), words.c_str());
  }

 private:
  [[nodiscard]] ImVec2 at(Vec2 world) const { return to_imgui(camera_.to_screen(world)); }

  void path(std::vector<Vec2> points, ImU32 color) {
    // ImGui makes a wedge of the line beside a point that comes twice.
    points.erase(std::unique(points.begin(), points.end()), points.end());
    for (const Vec2 point : points) list_.PathLineTo(at(point));
    list_.PathStroke(color, 0, em(0.14F));
  }

  void head(Vec2 tip, Vec2 along, double size, ImU32 color) {
    const Vec2 side = perpendicular(along) * (0.55 * size);
    list_.AddTriangleFilled(to_imgui(tip), to_imgui(tip - along * size + side),
                            to_imgui(tip - along * size - side), color);
  }

  void arrow(Vec2 from, Vec2 knob, ImU32 color) {
    if (from == knob) {  // four ways in which it could go
      for (int i = 0; i < 4; ++i)
        head(knob + direction_at(i / 4.0) * em(0.85F), direction_at(i / 4.0), em(0.3F), color);
      return;
    }
    list_.AddLine(to_imgui(from), to_imgui(knob), color, em(0.12F));
    head(knob + unit(knob - from) * em(0.95F), unit(knob - from), em(0.5F), color);
  }

  void dial(Vec2 centre, Vec2 knob, ImU32 color) {
    const auto r = static_cast<float>(length(knob - centre));
    constexpr float top = -std::numbers::pi_v<float> / 2;
    const auto angle =
        static_cast<float>(degrees_of(perpendicular(knob - centre)) * std::numbers::pi / 180);
    list_.AddCircle(to_imgui(centre), r, ink(palette::driven, 0.4F), 48, em(0.08F));
    list_.PathArcTo(to_imgui(centre), r, top, top + angle, 24);
    list_.PathStroke(color, 0, em(0.2F));
  }

  const Moment& moment_;
  Camera camera_;
  Area area_;
  ImDrawList& list_ = *ImGui::GetWindowDrawList();
};

}  // namespace

void draw_overlay(const Tools& tools, const Status& status, const Moment& moment,
                  std::span<const Area> plates, const Camera& camera, Vec2 pointer, Area area) {
  Overlay overlay(moment, camera, area);
  const Preview& preview = tools.preview();
  if (tools.options.snapping.to_grid) overlay.grid(tools.options.snapping.pitch);
  overlay.outline(gather(moment.scene, tools.selection), ink(palette::yellow), em(0.2F));
  for (const Ruler& ruler : copy_of(status.view, tools.annotations, {}).rulers)
    overlay.surround(ruler, ink(palette::yellow));
  for (const Area& plate : plates) overlay.frame(plate, ink(palette::yellow));
  overlay.outline(preview.things, ink(palette::text, 0.7F), 0);
  if (preview.brush) overlay.ring(*preview.brush, ink(palette::text, 0.7F));
  if (preview.band) overlay.band(*preview.band);
  for (const Handle& handle : preview.handles) overlay.handle(handle);
  if (preview.shot) overlay.shot(*preview.shot);
  if (preview.snap) overlay.snap(*preview.snap);
  if (!preview.reading.empty()) overlay.reading(preview.reading, pointer);
}

}  // namespace ballpit::ui
