// The log of range events.
#include <fmt/ranges.h>

#include <algorithm>

#include "ui/panels/panels.hpp"

namespace ballpit::ui {

void show_events_section(PanelContext& context) {
  constexpr std::ptrdiff_t most_listed = 100;
  const std::deque<RangeEvent>& events = context.status.record->events;
  const auto future = std::ranges::upper_bound(
      events, static_cast<double>(context.status.measures.frame), {}, &RangeEvent::time);
  if (future == events.begin()) {
    return note(context.status.moment.scene.ranges.empty()
                    ? "Balls entering and leaving ranges are listed here. Draw one with the "
                      "Range tool, or open the scene towers."
                    : "No ball has entered a range yet.");
  }
  if (!ImGui::BeginTable("events", 4, ImGuiTableFlags_SizingStretchProp | ImGuiTableFlags_ScrollY,
                         {0, em(13)}))
    return;
  const auto row = [](const std::vector<std::string>& cells, Color color) {
    for (const std::string& cell : cells) {
      ImGui::TableNextColumn();
      ImGui::TextColored(tint(color), "%s", cell.c_str());
    }
    offer({Control::Role::text, fmt::format("{}", fmt::join(cells, ", "))});
  };
  const Scale& scale = context.status.scale;
  row({scale.si ? "time" : "frame", "ball", "event", "range"}, palette::blue);
  for (auto event = std::make_reverse_iterator(future);
       event != events.rend() && future - event.base() < most_listed; ++event) {
    row({scale.si ? in_seconds(event->time, scale, 1) : fmt::format("{:.2f}", event->time),
         std::to_string(event->ball), event->enter ? "enters" : "leaves", event->name},
        event->enter ? palette::text : palette::quiet);
  }
  end_scrolling_list("events", ImGui::EndTable);
}

}  // namespace ballpit::ui
