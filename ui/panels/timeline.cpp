// The bar under the box, which plays the run and scrubs through it.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ui/panels/panels.hpp"
#include "ui/widgets/icons.hpp"

namespace ballpit::ui {
namespace {

void show_play_buttons(PanelContext& context) {
  const bool paused = context.status.paused;
  if (icon_button(paused ? "Play" : "Pause", painter_of(paused ? Icon::play : Icon::pause),
                  paused ? "Play (Space)" : "Pause (Space)", {em(2.8F), true}))
    context.requests.add(ask::Pause{!paused});
  ImGui::SameLine();
  if (icon_button("Step", painter_of(Icon::step), "Run one frame (.)", {em(1.8F)}))
    context.requests.add(ask::Step{});
  ImGui::SameLine();
  if (icon_button("Restart", painter_of(Icon::restart),
                  "Restart: play the scene as it now stands from the start (R)", {em(1.8F)}))
    context.requests.add(ask::Restart{});
}

void show_timeline(float width, PanelContext& context) {
  const Status& status = context.status;
  const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
  const Vec2 size{std::max(width, em(2)), ImGui::GetFrameHeight()};
  ImGui::InvisibleButton("timeline", to_imgui(size));
  landmark("timeline");
  tooltip(
      "Drag to rewind. Change something in the past to see what would have happened. Marks are "
      "edits, grey if skipped.");

  const double knob = em(0.4F);
  const double length = size.x - 2 * knob;
  const auto span =
      static_cast<double>(std::max<std::int64_t>(status.last_frame - status.first_frame, 1));
  const auto at = [&](std::int64_t frame) {
    return corner +
           Vec2{std::round(
                    knob +
                    length * std::min(static_cast<double>(frame - status.first_frame) / span, 1.0)),
                size.y / 2};
  };
  const std::int64_t shown = status.seeking.value_or(status.measures.frame);
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
    const double share =
        std::clamp((ImGui::GetIO().MousePos.x - corner.x - knob) / length, 0.0, 1.0);
    const std::int64_t frame =
        std::min<std::int64_t>(status.first_frame + std::llround(share * span), status.last_frame);
    if (frame != shown || !status.paused) context.requests.add(ask::Seek{frame});
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddLine(to_imgui(at(status.first_frame)), to_imgui(at(status.first_frame) + Vec2{length, 0}),
               ink(palette::control), em(0.25F));
  list.AddLine(to_imgui(at(status.first_frame)), to_imgui(at(status.measures.frame)),
               ink(palette::blue, 0.5F), em(0.25F));
  double last_mark = -1;
  for (const LoggedEdit& edit : *status.edits) {
    const Vec2 mark = at(edit.frame);
    if (edit.frame > status.last_frame || std::exchange(last_mark, mark.x) == mark.x) continue;
    list.AddLine(to_imgui(mark - Vec2{0, knob}), to_imgui(mark + Vec2{0, knob}),
                 ink(edit.played_whole() ? palette::orange : palette::quiet), em(0.09F));
  }
  list.AddCircleFilled(to_imgui(at(shown)), static_cast<float>(knob), ink(palette::blue), 24);
}

}  // namespace

void show_transport(Area area, PanelContext& context) {
  const Status& status = context.status;
  begin_area("transport", area);
  show_play_buttons(context);
  ImGui::SameLine();
  const float plots = em(3.6F);
  const float clock = em(status.scale.units.frame < 0.01 ? 5.4F : 4.4F);
  const float ghost = status.ghost ? em(6.2F) : 0;
  show_timeline(ImGui::GetContentRegionAvail().x - clock - ghost - plots, context);
  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  const std::string time = in_seconds(static_cast<double>(status.measures.frame), status.scale);
  ImGui::TextDisabled("%s", time.c_str());
  landmark("time " + time);
  tooltip(fmt::format("Frame {}. Each is {}.", status.measures.frame, frame_length(status.scale)));
  const float right = ImGui::GetWindowWidth() - ImGui::GetStyle().WindowPadding.x;
  if (status.ghost) {
    ImGui::SameLine(right - plots - ghost);
    if (button("Clear ghost", "Remove the other run's outlines and dashed lines.",
               {ghost - ImGui::GetStyle().ItemSpacing.x}))
      context.requests.add(ask::DropGhost{});
  }
  ImGui::SameLine(right - plots);
  bool& shown = context.state.shows_plots;
  if (button("Plots", "Show or hide the graphs (Ctrl+P)", {plots, shown})) shown = !shown;
  ImGui::End();
}

}  // namespace ballpit::ui
