// The bar that scrubs through the run.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ui/panels/panels.hpp"

namespace ballpit::ui {

void show_timeline(PanelContext& context) {
  const Status& status = context.status;
  if (status.ghost) {
    if (button("Clear ghost", "The outlines are the run as it was before you changed the past."))
      context.requests.add(ask::DropGhost{});
    ImGui::SameLine();
  }
  const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
  const Vec2 size{std::max(ImGui::GetContentRegionAvail().x - em(6.5F), em(2)),
                  ImGui::GetFrameHeight()};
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

  ImGui::SameLine();
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%s", fmt::format("frame {}", status.measures.frame).c_str());
}

}  // namespace ballpit::ui
