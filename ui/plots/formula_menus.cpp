#include "ui/plots/formula_menus.hpp"

#include "ui/plots/probing.hpp"
#include "ui/widgets/entry.hpp"

namespace ballpit::ui {
namespace {

constexpr float formula_width = 24;  // em

/// On a phone the menu's width is given. Elsewhere it follows from what is in it.
float room_for(float width) {
  return is_compact() ? std::min(em(width), ImGui::GetContentRegionAvail().x) : em(width);
}

void edit_text(const std::string& name, std::string& text, float width, const char* help) {
  if (const auto typed = entry(name, text, room_for(width))) text = *typed;
  tooltip(help);
}

/// Empty unless one has just been typed.
std::string new_formula(const std::string& name, const char* heading, const char* example,
                        const View& view) {
  text(heading);
  // One that is refused stays in its box, to be put right.
  static std::map<std::string, std::string> drafts;
  std::string& draft = drafts[name];
  if (std::ranges::count(view.references, draft, &Reference::formula) > 0 ||
      std::ranges::count(view.probes, draft, &Probe::formula) > 0)
    draft.clear();
  const std::optional<std::string> typed = entry(name, draft, room_for(formula_width));
  draft = typed.value_or(draft);
  note(example);
  note(std::string("Numbers are in ") + (view.units ? "SI" : "px and frames") +
       ". Select a thing to give it a name.");
  return typed.value_or("");
}

}  // namespace

void show_theory_lines(const Chart& chart, PanelContext& context) {
  View view = context.status.view;
  for (std::size_t i = 0; i < view.references.size(); ++i) {
    Reference& line = view.references[i];
    const auto is_its_probe = [&](std::size_t index) {
      return view.probes[index].title() == line.probe;
    };
    if (line.formula.empty() || std::ranges::none_of(chart.probes, is_its_probe)) continue;
    edit_text("theory name " + std::to_string(i), line.name, 7, "Its name in the legend.");
    ImGui::SameLine();
    edit_text("theory " + std::to_string(i), line.formula, formula_width,
              "Empty it to remove the line.");
  }
  std::erase_if(view.references,
                [](const Reference& it) { return it.formula.empty() && it.points.empty(); });
  const std::string formula = new_formula(
      "new theory", "Add a line of theory, by its formula",
      chart.foot == Chart::Foot::time ? "As in: shot.height + shot.v_up * t - gravity * t^2 / 2"
                                      : "With x along the foot, as in: puck.mass * gravity * x",
      view);
  if (!formula.empty())
    view.references.push_back({.probe = view.probes[chart.probes[0]].title(), .formula = formula});
  if (view != context.status.view) context.requests.add(ask::SetView{std::move(view)});
}

void show_formula_probes(const Chart* chart, PanelContext& context) {
  View view = context.status.view;
  for (const std::size_t index : chart != nullptr ? chart->probes : std::vector<std::size_t>{}) {
    Probe& probe = view.probes[index];
    if (probe.formula.empty()) continue;
    const std::string title = probe.title();
    std::string name = title;
    std::string formula = probe.formula;
    edit_text("probe name " + std::to_string(index), name, 7, "Its name in the legend.");
    ImGui::SameLine();
    edit_text("formula " + std::to_string(index), formula, formula_width, "What it plots.");
    ImGui::SameLine();
    edit_text("unit " + std::to_string(index), probe.unit, 4, "Its unit, such as J.");
    if (name.empty() || formula.empty() || (name == title && formula == probe.formula)) continue;
    probe.name = name, probe.formula = formula;
    retitle(view, title, name);
  }
  Probe added;
  added.formula = new_formula("new formula", "Add a line from live measures",
                              "As in: bob.kinetic + bob.potential", view);
  if (!added.formula.empty() && chart != nullptr) {
    for (const std::size_t index : chart->probes) view.probes[index].plot = chart->title;
    added.plot = chart->title;
    added.against = view.probes[chart->probes[0]].against;
  }
  if (!added.formula.empty()) view = with_probes(view, {added});
  if (view != context.status.view) context.requests.add(ask::SetView{std::move(view)});
}

}  // namespace ballpit::ui
