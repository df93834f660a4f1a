#include "ui/stage/stage.hpp"

#include <cmath>

#include "ballpit/schema/kinds.hpp"
#include "ui/draw/captions.hpp"
#include "ui/draw/ticks.hpp"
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

/// What has the eye of those who can see the picture.
void offer_news(const std::vector<Selection>& selection, const Status& status) {
  const char* const state = status.is_at_stop() ? "has ended"
                            : status.paused     ? "is paused"
                                                : "is playing";
  offer({Control::Role::news, status.title + " " + state});
  std::string selected = selection.empty() ? "" : "Several things are selected";
  if (selection.size() == 1) {
    selected = name_of(selection[0].kind) + " " + std::to_string(selection[0].id) + " is selected";
    const Ball* const ball = status.moment.ball(selection[0].id);
    if (selection[0].kind == Kind::ball && ball != nullptr && status.paused) {
      const auto size = [&](double value) { return status.scale.text(value, quantities::length); };
      selected += ", " + size(ball->x) + " from the left and " +
                  size(status.moment.box().y - ball->y) + " up, at " +
                  status.scale.text(length(ball->velocity()), quantities::speed);
    }
  }
  offer({Control::Role::news, selected});
  for (const Label& label : status.shown_view.labels) offer({Control::Role::news, label.text});
}

void draw_cross(Vec2 at, bool is_down) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const auto& [color, width] : {std::pair(palette::box, 0.3F), {palette::text, 0.125F}}) {
    for (const Vec2 arm : {Vec2{em(0.7F), 0}, Vec2{0, em(0.7F)}})
      list.AddLine(to_imgui(at - arm), to_imgui(at + arm), ink(color), em(width));
  }
  if (is_down) list.AddCircleFilled(to_imgui(at), em(0.35F), ink(palette::text));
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
  has_focus_ =
      offer({.role = Control::Role::stage, .name = "The box", .help = KeyPointer::hint}).has_focus;
  offer_news(tools.selection, status);
  landmark("stage");
  steer_camera(status);

  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsMousePosValid()) pointer_ = from_imgui(io.MousePos) - area.from;
  if (has_focus_ || key_pointer_.is_down()) pointer_ = camera_.to_screen(key_pointer_.at(status));
  if (!has_focus_) key_pointer_.let_go();
  pressed_ = (pressed_ || ImGui::IsItemClicked()) && ImGui::IsMouseDown(ImGuiMouseButton_Left);
  const float reach = em(0.35F) + 2 * ImGui::GetStyle().TouchExtraPadding.x;  // more for a finger
  const Pointer pointer{.spot = {camera_.to_world(pointer_), reach / camera_.zoom},
                        .down = pressed_ || key_pointer_.is_down(),
                        .held = io.MouseDownDuration[0],
                        .shift = io.KeyShift && !has_focus_,
                        .ctrl = io.KeyCtrl,
                        .twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left),
                        .over_box = has_focus_ || ImGui::IsItemHovered(),
                        .label = label_under_pointer()};
  tools.update(pointer, status, requests);

  std::vector<Area> plates;
  for (const std::size_t i : tools.annotations.labels) {
    if (i < labels_.size() && labels_[i])
      plates.push_back(
          {area.from + labels_[i]->from / density_, area.from + labels_[i]->to / density_});
  }
  const Camera in_window{camera_.offset + area.from, camera_.zoom};
  sparks_.show(status, in_window);
  const Moment& drawn =
      tools.selection.empty() ? status.moment : glide_.behind(status.moment, status.lag);
  draw_overlay(tools, status, drawn, plates, in_window, pointer_ + area.from, area);
  if (has_focus_) draw_cross(pointer_ + area.from, key_pointer_.is_down());
  ImGui::PopClipRect();
  if (const std::optional<Writing>& writing = tools.preview().writing)
    label_box_.open(*writing, to_window(writing->at));
  label_box_.show(status, requests);
  ImGui::End();
}

bool Stage::press(const std::string& key, const Status& status, Requests& requests) {
  const double step = round_step(em(0.6F) / camera_.zoom);
  if (!has_focus_ || !key_pointer_.press(key, step, tools, status, requests)) return false;
  if (!area_.holds(to_window(key_pointer_.at(status)))) fit();
  return true;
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
                 status.lag,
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
  Picture picture{.moment = glide_.behind(status.moment, status.lag),
                  .camera = wanted.camera,
                  .view = status.shown_view,
                  .light = wanted.light,
                  .ghost = status.ghost ? &ghost_glide_.behind(*status.ghost, status.lag) : nullptr,
                  .density = wanted.line_width,
                  .measures = &status.measures,
                  .exact = &status.moment};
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
