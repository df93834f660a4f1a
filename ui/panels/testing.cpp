// Expectations beside their measured values, and pinning new ones.
#include <fmt/format.h>

#include "ballpit/schema/kinds.hpp"
#include "ui/panels/panels.hpp"

namespace ballpit::ui {
namespace {

/// Only SI has units short enough to repeat on every line.
std::string measured(double value, const Quantity& quantity, const Scale& scale) {
  return scale.si ? scale.text(value, quantity, 6) : brief(value, 6);
}

void show_pinning(PanelContext& context) {
  const float width = share_of_row(2);
  if (button("Pin measure", "Expect a measure to have its present value at this frame.", {width}))
    ImGui::OpenPopup("measures");
  if (begin_menu_below("measures")) {
    for (const Measure& measure : column_measures().subspan(1)) {
      const std::string name(measure.name);
      const std::string now = measured(measure.of_sums(context.status.measures), measure.quantity,
                                       context.status.scale);
      if (menu_item(name, now, "")) context.requests.add(ask::Pin{{{}, name}});
      landmark("pin " + name);
    }
    end_menu();
  }
  ImGui::SameLine();
  const std::vector<Selection>& selected = context.stage.tools.selection;
  const bool has_ball = selected.size() == 1 && selected[0].kind == Kind::ball;
  if (button("Pin ball", "Expect the selected ball to be where it is now. Click a ball first.",
             {width, false, has_ball})) {
    for (const char* axis : {"x", context.status.scale.si ? "height" : "y"})
      context.requests.add(ask::Pin{{Subject{Kind::ball, selected[0].id}, axis}});
  }
  if (button("Save as test",
             "Write the scene, its edits and these expectations to a file for ballpit check.",
             {share_of_row(1)}))
    context.dialogs.save_test();
}

void show_check(const Check& check, std::size_t index, const Scale& scale, Requests& requests) {
  const std::optional<bool> passed = check.passed();
  const std::optional<double> so_far = check.reading.value();
  const std::optional<double> value = so_far || passed ? so_far : check.now;
  ImGui::Separator();
  ImGui::PushID(static_cast<int>(index));
  text(check.expectation.subject(scale));
  const char* verb = so_far ? "so far" : "now";
  Color color = palette::quiet;
  if (passed) {
    verb = *passed ? "Passed:" : "Failed:";
    color = *passed ? palette::green : palette::red;
  }
  if (check.lost_subject()) {
    text(fmt::format("Its {} is not there at that frame.",
                     name_of(check.expectation.kind().value_or(Kind::ball))),
         palette::orange);
  } else {
    text(fmt::format("{} {}, wanted {}", verb,
                     value ? measured(*value, check.expectation.quantity(), scale) : "nothing",
                     check.expectation.wanted(scale)),
         color);
  }
  if (!check.expectation.why.empty()) note(check.expectation.why);
  if (check.source != Check::Source::gallery && button("Remove", ""))
    requests.add(ask::Unpin{index});
  ImGui::PopID();
}

}  // namespace

void show_test_section(PanelContext& context) {
  show_pinning(context);
  const Status& status = context.status;
  note(status.hash ? fmt::format("Hash at frame {}: {:016x}", status.measures.frame, *status.hash)
                   : "Pause to see this frame's hash.");
  const std::vector<Check>& checks = status.record->checks;
  if (checks.empty())
    note("Pin a value, then save as test: ballpit check will replay the run and compare.");
  for (const bool pinned : {true, false}) {
    for (std::size_t i = 0; i < checks.size(); ++i) {
      if ((checks[i].source == Check::Source::pinned) == pinned)
        show_check(checks[i], i, status.scale, context.requests);
    }
  }
}

}  // namespace ballpit::ui
