// The bar under the box, which plays the run and scrubs through it.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ui/panels/panels.hpp"
#include "ui/widgets/icons.hpp"

namespace ballpit::ui {
namespace {

float icon_width() { return is_compact() ? ImGui::GetFrameHeight() : em(1.8F); }

/// At either end of a run it is the one thing to do, so it stands out and says so.
void show_play_button(PanelContext& context) {
  const Status& status = context.status;
  const bool paused = status.paused;
  const bool beckons = status.is_at_stop() || (paused && status.last_frame == status.first_frame);
  const std::string name = status.is_at_stop() ? "Play again" : paused ? "Play" : "Pause";
  const auto paint = [&](ImDrawList& list, Area area, ImU32 color) {
    if (beckons) {
      list.AddRectFilled(to_imgui(area.from), to_imgui(area.to), ink(palette::blue),
                         ImGui::GetStyle().FrameRounding);
      color = ink(palette::box);
      const char* const word = status.is_at_stop() ? "Again" : "Play";
      list.AddText(to_imgui({area.from.x + em(1.4F), area.centre().y - em(0.5F)}), color, word);
      area = {{area.from.x, area.centre().y - em(0.7F)},
              {area.from.x + em(1.5F), area.centre().y + em(0.7F)}};
    }
    painter_of(paused ? Icon::play : Icon::pause)(list, area, color);
  };
  if (icon_button(name, paint, name + " (Space)", {.width = em(4), .is_main = true}))
    context.requests.add(ask::Pause{!paused});
}

void show_play_buttons(PanelContext& context) {
  show_play_button(context);
  ImGui::SameLine();
  if (icon_button("Step", painter_of(Icon::step), "Run one frame (.)", {icon_width()}))
    context.requests.add(ask::Step{});
  ImGui::SameLine();
  if (icon_button("Restart", painter_of(Icon::restart),
                  "Restart: play the scene as it now stands from the start (R)", {icon_width()}))
    context.requests.add(ask::Restart{});
}

void show_mute_button(PanelContext& context) {
  Preferences wanted = context.status.preferences;
  const bool muted = std::exchange(wanted.muted, !wanted.muted);
  if (icon_button(muted ? "Unmute" : "Mute", painter_of(muted ? Icon::silence : Icon::sound),
                  muted ? "Turn the sound on" : "Turn the sound off", {icon_width()}))
    context.requests.add(ask::Prefer{wanted});
}

std::string time_of(const Status& status) {
  return in_seconds(static_cast<double>(status.measures.frame), status.scale);
}

void show_timeline(float width, PanelContext& context) {
  const Status& status = context.status;
  const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
  const Vec2 size{std::max(width, em(2)), ImGui::GetFrameHeight()};
  ImGui::InvisibleButton("timeline", to_imgui(size));
  const double knob = em(0.4F);
  const double length = size.x - 2 * knob;
  const auto span =
      static_cast<double>(std::max<std::int64_t>(status.last_frame - status.first_frame, 1));
  const auto at = [&](std::int64_t frame) {
    return corner +
           Vec2{std::round(
                    knob +
                    length * std::min(static_cast<double>(frame - status.first_frame) / span, 1.0)),
                size.y * (is_compact() ? 0.68 : 0.5)};
  };
  const std::int64_t shown = status.seeking.value_or(status.measures.frame);
  const Use use = offer({Control::Role::slider, "Time", time_of(status),
                         static_cast<double>(shown - status.first_frame) / span});
  landmark("timeline");
  tooltip(
      "Drag to rewind. Change something in the past to see what would have happened. Marks are "
      "edits, grey if skipped.");
  if (use.steps != 0)
    context.requests.add(
        ask::Seek{shown + use.steps * std::llround(std::ceil(span / slider_steps))});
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

/// With the time, and the buttons that a phone has in its sheet.
void show_wide_timeline(float width, PanelContext& context) {
  const Status& status = context.status;
  const float right = ImGui::GetCursorPosX() + width;
  const float plots = em(3.6F);
  const float clock = em(status.scale.units.frame < 0.01 ? 5.4F : 4.4F);
  const float ghost = status.ghost ? em(6.2F) : 0;
  const bool has_clock = width - clock - ghost - plots > em(2);
  show_timeline(width - (has_clock ? clock : ImGui::GetStyle().ItemSpacing.x) - ghost - plots,
                context);
  if (has_clock) {
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", time_of(status).c_str());
    landmark("time " + time_of(status));
    tooltip(
        fmt::format("Frame {}. Each is {}.", status.measures.frame, frame_length(status.scale)));
  }
  if (status.ghost) {
    ImGui::SameLine(right - plots - ghost);
    show_ghost_button(ghost - ImGui::GetStyle().ItemSpacing.x, context);
  }
  ImGui::SameLine(right - plots);
  bool& shown = context.state.shows_plots;
  if (button("Plots", "Show or hide the graphs (Ctrl+P)", {plots, shown})) shown = !shown;
}

}  // namespace

void show_ghost_button(float width, PanelContext& context) {
  if (button("Clear ghost", "Remove the other run's outlines and dashed lines.", {width}))
    context.requests.add(ask::DropGhost{});
}

void show_transport(Area area, PanelContext& context) {
  const Status& status = context.status;
  const ImGuiStyle& style = ImGui::GetStyle();
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                      {style.WindowPadding.x, is_compact() ? em(0.25F) : style.WindowPadding.y});
  begin_area("transport", area);
  ImGui::PopStyleVar();
  show_play_buttons(context);
  ImGui::SameLine();
  const float mute = icon_width() + style.ItemSpacing.x;
  const std::string time = time_of(status);
  if (is_compact()) {
    ImGui::GetWindowDrawList()->AddText(
        to_imgui(from_imgui(ImGui::GetCursorScreenPos()) + Vec2{em(0.3F), em(0.2F)}),
        ink(palette::quiet), time.c_str());
    show_timeline(ImGui::GetContentRegionAvail().x - mute, context);
  } else {
    show_wide_timeline(ImGui::GetContentRegionAvail().x - mute, context);
  }
  ImGui::SameLine();
  show_mute_button(context);
  ImGui::End();
}

}  // namespace ballpit::ui
