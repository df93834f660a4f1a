// The panels' controls for marks, rulers and labels.
#include <fmt/format.h>

#include "ui/draw/measuring.hpp"
#include "ui/panels/panels.hpp"
#include "ui/tools/annotating.hpp"

namespace ballpit::ui {
namespace {

constexpr std::int64_t usual_strobe = 12;
constexpr double usual_cue = 25;

template <class Entry, class Describe>
void show_removable(std::vector<Entry> View::*list, Describe describe, PanelContext& context) {
  const std::vector<Entry>& entries = context.status.view.*list;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    if (button("Remove", "Or click it with Erase.")) {
      View view = context.status.view;
      erase_at(view.*list, i);
      context.requests.add(ask::SetView{std::move(view)});
    }
    landmark(fmt::format("remove {} {}", schema_of<Entry>().name, i));
    ImGui::SameLine();
    text(describe(entries[i]));
    ImGui::PopID();
  }
}

}  // namespace

void show_marks(const std::vector<Ball>& balls, PanelContext& context) {
  if (balls.empty() || balls.size() > View::most_of_each) return;
  const View& view = context.status.view;
  const auto change_each = [&](const std::function<void(Mark&)>& change) {
    View changed = view;
    for (const Ball& ball : balls) change_mark(changed, ball.id, change);
    context.requests.add(ask::SetView{std::move(changed)});
  };
  const auto all_have = [&](auto Mark::*key) {
    return std::ranges::all_of(balls,
                               [&](const Ball& ball) { return mark_of(view, ball.id).*key != 0; });
  };

  ImGui::PushID("marks");
  ImGui::PushID(static_cast<int>(balls[0].id));
  bool path = all_have(&Mark::path);
  if (checkbox("Path", path, "Draw all of the way that it has come."))
    change_each([&](Mark& mark) { mark.path = path; });
  ImGui::SameLine(0, em(1));
  const bool had_strobe = all_have(&Mark::strobe);
  bool strobe = had_strobe;
  if (checkbox("Strobe", strobe, "Leave its outline at even times, as a flashing lamp would."))
    change_each([&](Mark& mark) { mark.strobe = strobe ? usual_strobe : 0; });
  ImGui::SameLine(0, em(1));
  const bool had_cue = all_have(&Mark::cue);
  bool cue = had_cue;
  if (checkbox("Cue", cue, "Drag back from any empty spot, and let go to shoot it."))
    change_each([&](Mark& mark) { mark.cue = cue ? usual_cue : 0; });

  const Mark first = mark_of(view, balls[0].id);
  for (const char* name : {"strobe", "cue", "label"}) {
    Field field = schema_of<Mark>().field(name);
    if (field.name != "label") {
      if (!(field.name == "cue" ? had_cue : had_strobe)) continue;
      field.slider.min = 1;  // at 0 the slider would vanish under the pointer
    }
    if (const std::optional<Value> value = edit_row(field, field.get(&first)))
      change_each([&](Mark& mark) { field.put(&mark, *value); });
  }
  ImGui::PopID();
  ImGui::PopID();
}

void show_annotations(Tool tool, PanelContext& context) {
  if (tool == Tool::ruler) {
    show_removable(
        &View::rulers,
        [&](const Ruler& ruler) { return ruler_reading(ruler, context.status.scale); }, context);
  }
  if (tool == Tool::label)
    show_removable(
        &View::labels, [](const Label& label) { return label.text; }, context);
}

}  // namespace ballpit::ui
