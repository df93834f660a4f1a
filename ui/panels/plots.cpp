// The drawer of plots under the box.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ui/draw/speeds.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/plot.hpp"

namespace ballpit::ui {
namespace {

Plot ledger_plot(const Status& status) {
  struct Entry {
    const char* name;
    double Measures::*value;
    Color color;
  };
  const std::array entries{Entry{"kinetic", &Measures::kinetic, palette::orange},
                           Entry{"potential", &Measures::potential, palette::blue},
                           Entry{"elastic", &Measures::elastic, palette::green},
                           Entry{"dissipated", &Measures::dissipated, palette::purple},
                           Entry{"work", &Measures::work, palette::yellow},
                           Entry{"error", &Measures::error, palette::red},
                           Entry{"energy", &Measures::energy, palette::text}};
  Plot plot{
      "time, s", "energy, mass px²/frame²", {}, static_cast<double>(status.measures.frame) / 60};
  for (const Record* record : {status.ghost_record, status.record}) {
    if (record == nullptr) continue;
    const bool earlier = record != status.record;
    for (const Entry& entry : entries) {
      Curve curve{std::string(entry.name) + (earlier ? ", earlier run" : ""),
                  entry.color,
                  earlier ? Curve::Shape::dashed : Curve::Shape::line,
                  {},
                  !earlier};
      for (const Measures& sample : record->samples)
        curve.points.push_back({static_cast<double>(sample.frame) / 60, sample.*entry.value});
      plot.curves.push_back(std::move(curve));
    }
  }
  return plot;
}

Plot speeds_plot(const Status& status) {
  const auto curve_of = [](const std::vector<SpeedBin>& bins, double SpeedBin::*value,
                           Curve curve) {
    for (const SpeedBin& bin : bins) curve.points.push_back({bin.speed, bin.*value});
    return curve;
  };
  const std::vector<SpeedBin> bins = speed_histogram(status.moment.scene.balls);
  Plot plot{"speed, px/frame",
            "number of balls",
            {curve_of(bins, &SpeedBin::balls, {"balls", palette::blue, Curve::Shape::bars}),
             curve_of(bins, &SpeedBin::maxwell, {"Maxwell", palette::orange})}};
  if (status.ghost) {
    plot.curves.push_back(curve_of(speed_histogram(status.ghost->scene.balls, 2 * bins[0].speed),
                                   &SpeedBin::balls,
                                   {"earlier run", palette::text, Curve::Shape::dashed}));
  }
  return plot;
}

/// The drawer's top edge, which can be dragged.
void show_grip(Area area, PanelState& state) {
  ImGui::SetCursorPos({0, 0});
  ImGui::InvisibleButton("grip", {static_cast<float>(area.size().x), em(0.6F)});
  landmark("drawer grip");
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
  if (ImGui::IsItemActive() && ImGui::IsMousePosValid())
    state.drawer_height = std::max((area.to.y - ImGui::GetIO().MousePos.y) / em(1) + 0.3, 12.0);
  const Vec2 middle{(area.from.x + area.to.x) / 2, area.from.y + em(0.3F)};
  ImGui::GetWindowDrawList()->AddLine(to_imgui(middle - Vec2{em(1.5F), 0}),
                                      to_imgui(middle + Vec2{em(1.5F), 0}),
                                      ink(lit ? palette::blue : palette::quiet), em(0.15F));
}

void show_card(const char* id, const Plot& plot, ask::Export::What what, float width,
               Dialogs& dialogs) {
  ImGui::BeginChild(id, {width, 0}, 0, ImGuiWindowFlags_NoScrollbar);
  ImGui::AlignTextToFramePadding();
  ImGui::TextColored(tint(palette::blue), "%s", plot.y_label.c_str());
  ImGui::SameLine(width - em(3.6F));
  if (button(std::string("CSV##") + id, "Export the plotted data.", {em(2.8F)}))
    dialogs.export_file(what);
  show_plot(plot);
  ImGui::EndChild();
}

}  // namespace

void show_plots(Area area, PanelContext& context) {
  begin_area("plots", area);
  show_grip(area, context.state);
  const float width = share_of_row(2);
  const float extra = std::floor(width / 6);  // for the ledger's long legend
  show_card("ledger", ledger_plot(context.status), ask::Export::What::measures, width + extra,
            context.dialogs);
  ImGui::SameLine();
  show_card("speeds", speeds_plot(context.status), ask::Export::What::speeds, width - extra,
            context.dialogs);
  ImGui::End();
}

}  // namespace ballpit::ui
