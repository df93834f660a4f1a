#include "ui/stage/stage.hpp"

#include <fmt/format.h>

#include <cmath>

#include "ui/stage/overlay.hpp"

namespace ballpit::ui {

bool Stage::show(Area area, const Status& status, Requests& requests) {
  area_ = area;
  line_scale_ = std::max(1.0, em(1) / 16.0);
  begin_area("stage", area, ImGuiWindowFlags_NoBackground);
  ImGui::SetCursorPos({0, 0});
  ImGui::PushClipRect(to_imgui(area.from), to_imgui(area.to), false);  // or its edge takes no press
  // As one big button it keeps a drag that leaves it, and ignores one that began elsewhere.
  ImGui::InvisibleButton("box", to_imgui(area.size()),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  landmark("stage");
  steer_camera(status);

  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsMousePosValid()) pointer_ = from_imgui(io.MousePos) - area.from;
  pressed_ = (pressed_ || ImGui::IsItemClicked()) && ImGui::IsMouseDown(ImGuiMouseButton_Left);
  const Pointer pointer{.spot = {camera_.to_world(pointer_), em(0.35F) / camera_.zoom},
                        .down = pressed_,
                        .held = io.MouseDownDuration[0],
                        .shift = io.KeyShift,
                        .ctrl = io.KeyCtrl,
                        .twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left),
                        .over_box = ImGui::IsItemHovered()};
  const bool inspect = tools.update(pointer, status, requests);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  label_ranges(status.moment, list);
  draw_overlay(tools, status.moment, {camera_.offset + area.from, camera_.zoom},
               pointer_ + area.from, area);
  if (look.coloring != Coloring::own) show_legend(list);
  ImGui::PopClipRect();
  ImGui::End();
  return inspect;
}

void Stage::steer_camera(const Status& status) {
  if (fitted_) camera_ = Camera::fitting(status.moment.box(), area_.size());
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    camera_.zoom_about(from_imgui(io.MousePos) - area_.from, std::pow(1.2, io.MouseWheel));
    fitted_ = false;
  }
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated() &&
      (ImGui::IsMouseDown(ImGuiMouseButton_Right) || ImGui::IsMouseDown(ImGuiMouseButton_Middle))) {
    camera_.offset += from_imgui(io.MouseDelta);
    fitted_ = false;
  }
}

void Stage::label_ranges(const Moment& moment, ImDrawList& list) const {
  if (moment.scene.ranges.size() > 100) return;
  for (std::size_t i = 0; i < moment.watches.size(); ++i) {
    const Range& range = moment.scene.ranges[i];
    const std::string label =
        range.remove ? range.name : fmt::format("{}: {}", range.name, moment.watches[i].count);
    const Vec2 size = from_imgui(ImGui::CalcTextSize(label.c_str()));
    if (range.r * camera_.zoom < em(1)) continue;
    Vec2 corner = to_window({range.x, range.y - range.r}) - Vec2{size.x / 2, size.y + em(0.25F)};
    // Away from the middle of the box, where the action tends to be.
    if (range.y > 0.55 * moment.box().y && range.y + range.r < 0.95 * moment.box().y)
      corner.y = to_window({range.x, range.y + range.r}).y + em(0.25F);
    if (fitted_) {
      corner.x =
          std::max(area_.from.x + em(0.3F), std::min(corner.x, area_.to.x - size.x - em(0.3F)));
      corner.y = std::max(area_.from.y, corner.y);
    }
    list.AddRectFilled(to_imgui(corner - Vec2{em(0.25F), 0}),
                       to_imgui(corner + size + Vec2{em(0.25F), 0}), ink(palette::box, 0.7F),
                       em(0.25F));
    list.AddText(to_imgui(corner), ink(palette::text, 0.85F), label.c_str());
  }
}

void Stage::show_legend(ImDrawList& list) const {
  const char* const title =
      look.coloring == Coloring::speed ? "speed, px/frame" : "pressure, force/px";
  const Vec2 corner{area_.to.x - em(11.4F), area_.from.y + em(1.2F)};
  const Vec2 bar = corner + Vec2{0, em(1.3F)};
  const double width = em(10);
  list.AddRectFilled(to_imgui(corner - Vec2{em(0.6F), em(0.5F)}),
                     to_imgui(bar + Vec2{width + em(0.6F), em(2.3F)}), ink(palette::panel, 0.92F),
                     em(0.4F));
  list.AddText(to_imgui(corner), ink(palette::text), title);
  constexpr int pieces = 4;
  for (int i = 0; i < pieces; ++i) {
    const ImU32 left = ink(palette::scale(1.0 * i / pieces));
    const ImU32 right = ink(palette::scale(1.0 * (i + 1) / pieces));
    list.AddRectFilledMultiColor(to_imgui(bar + Vec2{width * i / pieces, 0}),
                                 to_imgui(bar + Vec2{width * (i + 1) / pieces, em(0.6F)}), left,
                                 right, right, left);
  }
  const std::string top = brief(scale_top_) + " or more";
  list.AddText(to_imgui(bar + Vec2{0, em(0.8F)}), ink(palette::quiet), "0");
  list.AddText(to_imgui(bar + Vec2{width - ImGui::CalcTextSize(top.c_str()).x, em(0.8F)}),
               ink(palette::quiet), top.c_str());
}

bool Stage::paint(const Status& status, double density, Canvas& canvas) {
  const Vec2 size = area_.size() * density;
  const Camera camera =
      (fitted_ ? Camera::fitting(status.moment.box(), area_.size()) : camera_).scaled(density);
  const Painted wanted{status.moment_serial, camera.offset, size, camera.zoom, look};
  if (painted_ == wanted) return false;
  painted_ = wanted;
  if (look.trails || look.spin) trails_.follow(status.moment);
  canvas.resize(static_cast<int>(std::lround(size.x)), static_cast<int>(std::lround(size.y)));
  scale_top_ = draw({status.moment, camera, look, &trails_, status.ghost ? &*status.ghost : nullptr,
                     density * line_scale_},
                    canvas);
  return true;
}

}  // namespace ballpit::ui
