// The plots and the log of range events.
#include <fmt/format.h>

#include <algorithm>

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
  constexpr std::array entries{Entry{"kinetic", &Measures::kinetic, palette::orange},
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

}  // namespace

void show_plots_tab(PanelContext& context) {
  const auto title = [&](const char* words, const char* id, ask::Export::What what) {
    ImGui::AlignTextToFramePadding();
    text(words, palette::blue);
    ImGui::SameLine(ImGui::GetContentRegionAvail().x - em(6));
    if (button(std::string("Export CSV##") + id, "Save the plotted data.", {em(6)}))
      context.dialogs.export_file(what);
  };
  title("Energy ledger", "ledger", ask::Export::What::measures);
  show_plot(ledger_plot(context.status));
  if (context.status.ghost) note("Dashed lines are the earlier run.");
  ImGui::Separator();
  title("Speeds", "speeds", ask::Export::What::speeds);
  show_plot(speeds_plot(context.status));
}

void show_events_tab(PanelContext& context) {
  const std::deque<RangeEvent>& events = context.status.record->events;
  const auto future = std::ranges::upper_bound(
      events, static_cast<double>(context.status.measures.frame), {}, &RangeEvent::time);
  if (future == events.begin()) {
    return note(context.status.moment.scene.ranges.empty()
                    ? "Balls entering and leaving ranges are listed here. Draw a range under "
                      "Build, or open the scene towers."
                    : "No ball has entered a range yet.");
  }
  if (!ImGui::BeginTable("events", 4, ImGuiTableFlags_SizingStretchProp)) return;
  const auto row = [](std::initializer_list<std::string> cells, Color color) {
    for (const std::string& cell : cells) {
      ImGui::TableNextColumn();
      ImGui::TextColored(tint(color), "%s", cell.c_str());
    }
  };
  row({"frame", "ball", "event", "range"}, palette::blue);
  for (auto event = std::make_reverse_iterator(future);
       event != events.rend() && future - event.base() < 100; ++event) {
    row({fmt::format("{:.2f}", event->time), std::to_string(event->ball),
         event->enter ? "enters" : "leaves", event->name},
        event->enter ? palette::text : palette::quiet);
  }
  ImGui::EndTable();
}

}  // namespace ballpit::ui
