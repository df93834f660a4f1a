#include "ui/plots/menus.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "ballpit/schema/kinds.hpp"
#include "ui/plots/formula_menus.hpp"
#include "ui/plots/probing.hpp"
#include "ui/plots/snapshot.hpp"
#include "ui/widgets/field_row.hpp"

namespace ballpit::ui {
namespace {

constexpr std::size_t most_at_once = 16;

/// `mark` goes before the label in its landmark.
bool plot_menu_item(const std::string& mark, const std::string& label, bool ticked = false,
                    std::string_view aside = {}, std::string_view help = {}) {
  ImGui::PushID(mark.c_str());
  const bool chosen = menu_item(label, std::string(aside), help, ticked);
  ImGui::PopID();
  landmark(mark + " " + label);
  return chosen;
}

template <class Contents>
void submenu(const std::string& label, Contents contents) {
  if (is_compact()) {  // there is no room beside it
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const bool is_open = fold(label, "", "", false);
    ImGui::PopStyleVar();
    landmark("menu " + label);
    ImGui::PushID(label.c_str());
    if (is_open) ImGui::Dummy({}), contents();
    return ImGui::PopID();
  }
  const ImGuiID id = ImGui::GetID(label.c_str());
  const bool is_open = ImGui::BeginMenu(label.c_str());
  if (is_open) {
    contents();
    ImGui::EndMenu();
  }
  offer({.role = Control::Role::fold, .name = label, .is_on = is_open, .id = id});
  if (!is_open) landmark("menu " + label);
}

void set_plots(View view, PanelContext& context) {
  // Or the ledger and the speeds would take the place of the last plot to go.
  if (!has_plots(view)) context.state.shows_plots = false;
  context.requests.add(ask::SetView{std::move(view)});
}

/// The measures that the world sums over its balls.
bool adds_up(std::string_view measure) {
  return measure == "momentum_x" || measure == "momentum_y" || measure == "momentum_up" ||
         measure == "kinetic" || measure == "potential";
}

/// In SI up is positive, so a measure that points down gives way to its twin.
bool is_on_menu(std::string_view measure, std::optional<Kind> kind, const Scale& scale) {
  constexpr std::array downward{"y", "vy", "momentum_y", "fy", "ay"};
  constexpr std::array only_in_si{"momentum_up", "f_up", "a_up"};
  if (kind.value_or(Kind::ball) != Kind::ball) return true;
  return measure != "frame" && (scale.si ? std::ranges::count(downward, measure)
                                         : std::ranges::count(only_in_si, measure)) == 0;
}

/// The signals are of one kind of thing, and have no measure yet. A second click takes the plot
/// away.
void list_measures(std::vector<Signal> signals, bool with_total, PanelContext& context) {
  const View& view = context.status.view;
  for (const Measure& info : measures_of(signals[0].kind())) {
    const std::string measure(info.name);
    if (!is_on_menu(measure, signals[0].kind(), context.status.scale)) continue;
    std::vector<Probe> probes;
    std::vector<std::size_t> there;
    for (Signal& signal : signals) {
      signal.measure = measure;
      probes.push_back(probe_for(signal));
    }
    if (with_total && adds_up(measure)) probes.push_back({{{}, measure}, "total " + measure});
    for (const Probe& probe : probes) {
      if (const auto index = plotted(view, probe)) there.push_back(*index);
    }
    const bool ticked = there.size() == probes.size();
    if (!plot_menu_item("plot", measure, ticked, context.status.scale.unit(info.quantity),
                        info.help))
      continue;
    set_plots(ticked ? without_probes(view, there) : with_probes(view, probes), context);
  }
}

void list_feet(const Chart& chart, PanelContext& context) {
  const View& view = context.status.view;
  const Probe& first = view.probes[chart.probes[0]];
  const Probe* const foot = foot_of(first, view);
  if (plot_menu_item("against", "time", foot == nullptr))
    set_plots(against_probe(view, chart.probes, ""), context);
  ImGui::Separator();
  const auto has_measure = [&](std::size_t index, std::string_view name) {
    return find_measure(view.probes[index].kind(), name) != nullptr;
  };
  for (const Measure& info : measures_of(first.kind())) {
    if (info.name == first.measure || !is_on_menu(info.name, first.kind(), context.status.scale) ||
        !std::ranges::all_of(chart.probes,
                             [&](std::size_t i) { return has_measure(i, info.name); }))
      continue;
    Signal own = first;
    own.measure = info.name;
    if (plot_menu_item("against", own.measure, foot != nullptr && reads_just(*foot, own),
                       context.status.scale.unit(info.quantity), info.help))
      set_plots(against_measure(view, chart.probes, own.measure), context);
  }
  bool is_first = true;
  for (const ProbeGroup& group : groups_of(view)) {
    if (group.key == chart.key) continue;
    for (const std::size_t index : group.probes) {
      if (std::exchange(is_first, false)) ImGui::Separator();
      const Probe& other = view.probes[index];
      if (plot_menu_item("against probe", other.title(), &other == foot))
        set_plots(against_probe(view, chart.probes, other.title()), context);
    }
  }
}

void list_smoothings(const Chart& chart, PanelContext& context) {
  const View& view = context.status.view;
  const std::int64_t present = view.probes[chart.probes[0]].smooth;
  for (const std::int64_t frames : std::set<std::int64_t>{1, 6, 15, 30, 60, 180, 600, present}) {
    const double seconds = context.status.scale.seconds(static_cast<double>(frames));
    if (!plot_menu_item("smooth", frames == 1 ? "none" : brief(seconds, 3) + " s",
                        frames == present))
      continue;
    // A foot that is there only for these lines has to lag as they do.
    std::vector<std::size_t> probes = chart.probes;
    for (const std::size_t index : chart.probes) {
      const Probe* const foot = foot_of(view.probes[index], view);
      if (foot != nullptr && foot->plot.empty())
        probes.push_back(static_cast<std::size_t>(foot - view.probes.data()));
    }
    set_plots(with_smoothing(view, probes, frames), context);
  }
}

void list_takes(const Chart& chart, PanelContext& context) {
  const View& view = context.status.view;
  for (const auto& [take, label] :
       {std::pair(Take::value, "the value"), std::pair(Take::max, "its greatest so far"),
        std::pair(Take::min, "its least so far"),
        std::pair(Take::period, "the period of its swings")}) {
    if (plot_menu_item("take", label, view.probes[chart.probes[0]].take == take))
      set_plots(with_take(view, chart.probes, take), context);
  }
  const Probe& first = view.probes[chart.probes[0]];
  const Field bound{.name = "below",
                    .help = "Plots the time since which it has stayed under this.",
                    .quantity = first.measured(),
                    .allowed = {-1e300, 1e300},
                    .optional = true};
  ImGui::Separator();
  ImGui::Dummy({em(14), 0});  // rows take the width that there is
  if (const auto below = edit_row(bound, first.below ? Value(*first.below) : Value{},
                                  {.label = "settles under"})) {
    const auto* const number = std::get_if<double>(&*below);
    set_plots(number != nullptr ? with_take(view, chart.probes, Take::settle, *number)
                                : with_take(view, chart.probes, Take::value),
              context);
  }
}

void list_exports(const Chart& chart, const Viewing& viewing, PanelContext& context) {
  using enum ask::Export::What;
  std::string stem = chart.built_in == &Display::ledger ? "measures" : chart.title;
  for (char& c : stem) {
    const auto code = static_cast<unsigned char>(c);
    if (code < 128) c = std::isalnum(code) != 0 ? static_cast<char>(std::tolower(code)) : '-';
  }
  if (plot_menu_item("plot", "Export CSV", false, "",
                     "All of its data, frame by frame or bin by bin.")) {
    ask::Export request{chart.built_in == &Display::ledger   ? measures
                        : chart.built_in == &Display::speeds ? speeds
                                                             : plot_data,
                        stem + ".csv"};
    if (request.what == plot_data) request.table = table_of(chart, context.status);
    context.dialogs.export_file(std::move(request));
  }
  if (plot_menu_item("plot", "Export PNG", false, "", "The plot, with its axes and legend.")) {
    context.dialogs.export_file(
        {plot_picture, stem + ".png", {}, snapshot_of(chart, viewing, context.status.scale)});
  }
}

}  // namespace

void show_plot_button(const Scene& selected, PanelContext& context) {
  std::map<Kind, std::vector<Signal>> kinds;
  for_each_kind([&](auto info) {
    for (const auto& thing : selected.*info.list) {
      Subject subject{info.kind, thing.id};
      if constexpr (decltype(info)::kind == Kind::range) subject = {Kind::range, no_id, thing.name};
      if (!measures_of(info.kind).empty()) kinds[info.kind].push_back({subject});
    }
  });
  // A box drawn round balls takes in their links too, which must not make them too many to plot.
  if (kinds.contains(Kind::ball)) kinds.erase(Kind::link);
  std::size_t count = 0;
  for (const auto& entry : kinds) count += entry.second.size();
  if (count == 0) return;
  const bool has_few = count <= most_at_once;
  if (button("Plot",
             has_few ? "Graph a measure of what is selected."
                     : fmt::format("Select up to {} things to plot.", most_at_once),
             {share_of_row(1), false, has_few}))
    ImGui::OpenPopup("measures");
  if (!has_few || !begin_menu_below("measures")) return;
  const bool has_all_balls = selected.balls.size() > 1 &&
                             selected.balls.size() == context.status.moment.scene.balls.size();
  for (const auto& entry : kinds) {
    const Kind kind = entry.first;
    const std::vector<Signal>& signals = entry.second;
    const auto list = [&] { list_measures(signals, has_all_balls && kind == Kind::ball, context); };
    // Balls come first and whole, as a box drawn round them often takes in a wall too.
    if (signals.size() == count || kind == Kind::ball) {
      list();
    } else {
      submenu("of the " + name_of(kind) + (signals.size() > 1 ? "s" : ""), list);
    }
  }
  end_menu();
}

void show_world_plots_menu(PanelContext& context) {
  const View& view = context.status.view;
  const auto built_in = [&](const char* label, bool Display::*plot, const char* help) {
    const bool shown = shows_built_in(view, plot);
    if (plot_menu_item("plot", label, shown, "", help))
      set_plots(with_built_in(view, plot, !shown), context);
  };
  built_in("Energy ledger", &Display::ledger, "Where the energy is, and where it has gone.");
  built_in("Speeds", &Display::speeds, "The balls' speeds beside Maxwell's curve.");
  built_in("Density", &Display::density, "The balls' heights beside the exponential.");
  submenu("By formula", [&] { show_formula_probes({}, context); });
  ImGui::Separator();
  list_measures({Signal{}}, false, context);
  ImGui::Separator();
  note("For one thing, select it and press Plot.");
}

void show_chart_menu(const Chart& chart, const Viewing& viewing, PanelContext& context) {
  const View& view = context.status.view;
  if (!chart.probes.empty()) {
    submenu("Against", [&] { list_feet(chart, context); });
    submenu("Running mean", [&] { list_smoothings(chart, context); });
    submenu("Take", [&] { list_takes(chart, context); });
    submenu("Theory", [&] { show_theory_lines(chart, context); });
    submenu("By formula", [&] { show_formula_probes(&chart, context); });
    ImGui::Separator();
  }
  list_exports(chart, viewing, context);
  ImGui::Separator();
  if (chart.probes.size() > 1) {
    submenu("Remove a line", [&] {
      for (const std::size_t index : chart.probes) {
        if (plot_menu_item("remove", view.probes[index].title()))
          set_plots(without_probes(view, {index}), context);
      }
    });
  }
  if (plot_menu_item("plot", "Remove the plot")) {
    set_plots(chart.built_in != nullptr ? with_built_in(view, chart.built_in, false)
                                        : without_probes(view, chart.probes),
              context);
  }
}

}  // namespace ballpit::ui
