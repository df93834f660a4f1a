#include "ui/stage/stage.hpp"

#include <cmath>

#include "ui/draw/captions.hpp"
#include "ui/stage/overlay.hpp"
#include "ui/stage/window_typeface.hpp"

namespace ballpit::ui {
namespace {

std::span<const Path> paths_in(const Record* record) {
  return record != nullptr ? std::span<const Path>(record->paths) : std::span<const Path>();
}

std::int64_t frames_of_paths(const Status& status) {
  std::int64_t total = 0;
  for (const Record* record : {status.record, status.ghost_record}) {
    for (const Path& path : paths_in(record)) total += path.x.end();
  }
  return total;
}

}  // namespace

void Stage::show(Area area, const Status& status, Requests& requests) {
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
  const float reach = em(0.35F) + 2 * ImGui::GetStyle().TouchExtraPadding.x;  // more for a finger
  const Pointer pointer{.spot = {camera_.to_world(pointer_), reach / camera_.zoom},
                        .down = pressed_,
                        .held = io.MouseDownDuration[0],
                        .shift = io.KeyShift,
                        .ctrl = io.KeyCtrl,
                        .twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left),
                        .over_box = ImGui::IsItemHovered(),
                        .label = label_under_pointer()};
  tools.update(pointer, status, requests);

  std::vector<Area> plates;
  for (const std::size_t i : tools.annotations.labels) {
    if (i < labels_.size() && labels_[i])
      plates.push_back(
          {area.from + labels_[i]->from / density_, area.from + labels_[i]->to / density_});
  }
  draw_overlay(tools, status, plates, {camera_.offset + area.from, camera_.zoom},
               pointer_ + area.from, area);
  ImGui::PopClipRect();
  if (const std::optional<Writing>& writing = tools.preview().writing)
    label_box_.open(*writing, to_window(writing->at));
  label_box_.show(status, requests);
  ImGui::End();
}

void Stage::steer_camera(const Status& status) {
  constexpr double zoom_per_notch = 1.2;
  if (fitted_) camera_ = fitted_camera(status);
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated() &&
      (ImGui::IsMouseDown(ImGuiMouseButton_Right) || ImGui::IsMouseDown(ImGuiMouseButton_Middle))) {
    camera_.offset += from_imgui(io.MouseDelta);
    fitted_ = false;
  }
  // After the pan, so that a pinch keeps what is between the fingers there.
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    camera_.zoom_about(from_imgui(io.MousePos) - area_.from,
                       std::pow(zoom_per_notch, io.MouseWheel));
    fitted_ = false;
  }
}

Camera Stage::fitted_camera(const Status& status) const {
  if (!status.view.display.grid) return Camera::fitting(status.moment.box(), area_.size());
  // Room for the grid's numbers on the left and at the foot.
  const double font = line_scale_ * font_height;
  const Vec2 before = Vec2{3.6, 0.5} * font;
  const Vec2 room = area_.size() - before - Vec2{0.8, 1.4} * font;
  Camera camera =
      Camera::fitting(status.moment.box(), {std::max(room.x, 1.0), std::max(room.y, 1.0)});
  camera.offset += before;
  return camera;
}

std::optional<std::size_t> Stage::label_under_pointer() const {
  for (std::size_t i = 0; i < labels_.size(); ++i) {
    const std::optional<Area>& plate = labels_[i];
    if (plate && plate->holds(pointer_ * density_)) return i;
  }
  return std::nullopt;
}

bool Stage::paint(const Status& status, double density, Canvas& canvas) {
  Painted wanted{status.opening,
                 status.moment_serial,
                 frames_of_paths(status),
                 (fitted_ ? fitted_camera(status) : camera_).scaled(density),
                 area_.size() * density,
                 density * line_scale_,
                 status.preferences.light,
                 status.shown_view,
                 {}};
  for (const Selection each : tools.selection) {
    if (each.kind == Kind::ball) wanted.selected.push_back(each.id);
  }
  if (painted_ == wanted) return false;
  if (painted_ && painted_->opening != status.opening) easel_ = {};
  Picture picture{.moment = status.moment,
                  .camera = wanted.camera,
                  .view = status.shown_view,
                  .light = wanted.light,
                  .ghost = status.ghost ? &*status.ghost : nullptr,
                  .density = wanted.line_width,
                  .measures = &status.measures};
  canvas.resize(wanted.size);
  easel_.follow(status.moment, status.view.display,
                status.moment.scene.progress.frame == status.first_frame);
  const double top = easel_.draw(picture, paths_in(status.record), paths_in(status.ghost_record),
                                 canvas, wanted.selected);
  labels_ = write_captions(picture, top, WindowTypeface(), canvas);
  density_ = density;
  painted_ = std::move(wanted);
  return true;
}

}  // namespace ballpit::ui
