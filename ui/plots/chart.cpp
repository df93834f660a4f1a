#include "ui/plots/chart.hpp"

#include <algorithm>
#include <cmath>

#include "ui/plots/line_colors.hpp"
#include "ui/plots/probing.hpp"

namespace ballpit::ui {
namespace {

std::string ghost_name_in(const Display& display) {
  if (!display.ghost_name.empty()) return display.ghost_name;
  return display.ghost.empty() ? "earlier run" : display.ghost;
}

Chart chart_in_time(const std::string& key, const std::string& title, const Status& status) {
  Chart chart{key, title, Chart::Foot::time, Axis("time", quantities::time, status.scale)};
  const std::int64_t end = std::max({status.last_frame, status.first_frame + 1,
                                     status.view.display.stop.value_or(status.first_frame + 60)});
  chart.duration = Interval{static_cast<double>(status.first_frame) * chart.x.factor,
                            static_cast<double>(end) * chart.x.factor};
  chart.now = static_cast<double>(status.measures.frame) * chart.x.factor;
  return chart;
}

/// Adds the ghost's twins of all the chart's lines. Many of them share one entry in the legend.
void add_ghosts(Chart& chart, std::vector<Line> ghosts, const Display& display) {
  const std::string run = ghost_name_in(display);
  const std::size_t count = ghosts.size();
  const bool share_entry = count > (display.ghost.empty() ? 1U : 3U);
  const auto in_run = [&](const std::string& line, const std::string& name) {
    return count == 1 ? name : line + ", " + name;
  };
  for (std::size_t i = 0; i < count; ++i) {
    Line& ghost = ghosts[i];
    std::string& twin = chart.lines[i].name;
    ghost.role = Line::Role::ghost;
    ghost.name = in_run(twin, run);
    if (!display.name.empty() && !share_entry) twin = in_run(twin, display.name);
    if (share_entry) ghost.goes_with = {twin, run};
    chart.lines.push_back(std::move(ghost));
  }
  if (share_entry) chart.lines.push_back({run, palette::quiet, {}, Line::Role::ghost});
}

Axis axis_of_probes(const std::vector<const Probe*>& probes, const Scale& scale) {
  Axis axis(common_name(probes), probes[0]->quantity(), scale);
  axis.from_zero = std::ranges::none_of(probes, [](const Probe* probe) {
    return probe->take == Take::period || probe->measure == "x" || probe->measure == "y";
  });
  // A title can bring unlike measures together.
  std::vector<std::string> units{axis.unit};
  for (const Probe* probe : probes) {
    if (probe->quantity() == probes[0]->quantity()) continue;
    axis.quantity = {};
    const std::string unit = Axis("", probe->quantity(), scale).unit;
    if (unit.empty() || std::ranges::count(units, unit) > 0) continue;
    units.push_back(unit);
    axis.unit += (axis.unit.empty() ? "" : ", ") + unit;
  }
  return axis;
}

const Trace* trace_in(const Record* record, const Probe* probe, const View& view) {
  if (record == nullptr || probe == nullptr) return nullptr;
  const auto index = static_cast<std::size_t>(probe - view.probes.data());
  return index < record->traces.size() ? &record->traces[index] : nullptr;
}

Vec2 factors_of(const Probe& probe, const Chart& chart, const Scale& scale) {
  const Quantity quantity = probe.quantity();
  return {chart.x.factor,
          quantity == chart.y.quantity ? chart.y.factor : Axis("", quantity, scale).factor};
}

std::vector<Line> lines_of_probes(const Chart& chart, const Record* record, const Status& status) {
  const View& view = status.view;
  const std::vector<Color> colors = line_colors(chart.probes, status);
  std::vector<Line> lines;
  for (const std::size_t index : chart.probes) {
    const Probe& probe = view.probes[index];
    Line line{probe.title(), colors[lines.size()]};
    const Vec2 factor = factors_of(probe, chart, status.scale);
    const Trace* const x = trace_in(record, foot_of(probe, view), view);
    const Trace* const y = trace_in(record, &probe, view);
    if (y != nullptr && chart.foot == Chart::Foot::time) {
      // A force is a mean over the frame before, which the start does not have.
      const bool is_mean = probe.needs() == Reports::balls || probe.measure == "tension";
      line.series = Series(*y, factor, is_mean ? 1 : 0);
      line.now = line.series.at_frame(status.measures.frame);
    } else if (y != nullptr && x != nullptr) {
      // A running mean swings wildly over its first few frames, which would look like a path.
      line.series =
          Series(*x, *y, factor,
                 std::max<std::int64_t>(probe.smooth / 3, probe.needs() == Reports::balls ? 1 : 0));
      line.now = Series(*x, *y, factor).at_frame(status.measures.frame);
    }
    lines.push_back(std::move(line));
  }
  return lines;
}

/// A formula runs as far along as the plot's own lines do.
std::vector<Vec2> points_of(const Reference& reference, const Chart& chart, const Status& status) {
  constexpr int count = 800;
  if (reference.formula.empty()) return reference.points;
  std::optional<Interval> along = chart.duration;
  for (const Line& line : chart.lines) {
    const auto own = line.role != Line::Role::theory ? line.series.extent() : std::nullopt;
    if (!own) continue;
    const Interval known = along.value_or(own->x);
    along = {std::min(known.min, own->x.min), std::max(known.max, own->x.max)};
  }
  if (!along) return {};
  try {
    return status.keys.curve(reference, status.view,
                             {along->min / chart.x.factor, along->max / chart.x.factor}, count);
  } catch (const Error&) {
    return {};  // what it names has been erased
  }
}

void add_references(Chart& chart, const Status& status) {
  for (std::size_t i = 0; i < chart.probes.size(); ++i) {
    const Probe& probe = status.view.probes[chart.probes[i]];
    for (const Reference& reference : status.view.references) {
      if (reference.probe != probe.title()) continue;
      const std::array colors{palette::text, palette::purple, palette::yellow, palette::quiet};
      const auto count = std::ranges::count(chart.lines, Line::Role::theory, &Line::role);
      const Color color = colors[static_cast<std::size_t>(count) % colors.size()];
      Line line{reference.name, color,
                Series(points_of(reference, chart, status), factors_of(probe, chart, status.scale)),
                Line::Role::theory};
      if (const auto namesake = std::ranges::find(chart.lines, line.name, &Line::name);
          namesake != chart.lines.end())
        line.goes_with = {line.name}, line.color = namesake->color;
      chart.lines.push_back(std::move(line));
    }
  }
}

Chart chart_of_probes(const ProbeGroup& group, const Status& status) {
  Chart chart = chart_in_time(group.key, group.title, status);
  chart.probes = group.probes;
  chart.y = axis_of_probes(group.up, status.scale);
  if (!group.along.empty()) {
    chart.foot = Chart::Foot::probe;
    chart.x = axis_of_probes(group.along, status.scale);
    chart.duration.reset();
  }
  chart.lines = lines_of_probes(chart, status.record, status);
  if (status.ghost_record != nullptr)
    add_ghosts(chart, lines_of_probes(chart, status.ghost_record, status),
               status.shown_view.display);
  add_references(chart, status);
  return chart;
}

Chart ledger_chart(const Status& status) {
  const std::vector<std::pair<std::string, Color>> entries{
      {"kinetic", palette::orange},    {"potential", palette::blue}, {"elastic", palette::green},
      {"dissipated", palette::purple}, {"work", palette::yellow},    {"error", palette::red},
      {"energy", palette::text}};
  Chart chart = chart_in_time("ledger", "Energy ledger", status);
  chart.built_in = &Display::ledger;
  chart.y = Axis("energy", quantities::energy, status.scale);
  const auto lines_in = [&](const Record& record) {
    std::vector<Line> lines;
    for (const auto& [name, color] : entries) {
      const auto value_in = find_measure({}, name)->of_sums;
      std::vector<Vec2> points;
      for (const Measures& sample : record.samples)
        points.push_back({static_cast<double>(sample.frame), value_in(sample)});
      lines.push_back({name, color, Series(points, {chart.x.factor, chart.y.factor})});
      if (&record == status.record)
        lines.back().now = Vec2{chart.now, value_in(status.measures) * chart.y.factor};
    }
    return lines;
  };
  if (status.record != nullptr) chart.lines = lines_in(*status.record);
  if (status.record != nullptr && status.ghost_record != nullptr)
    add_ghosts(chart, lines_in(*status.ghost_record), status.shown_view.display);
  return chart;
}

std::vector<Bin> heights_in(const Status& status, bool of_ghost) {
  if (of_ghost && !status.ghost) return {};
  const Scene& scene = of_ghost ? status.ghost->scene : status.moment.scene;
  const bool has_mean = !of_ghost && status.temperature > 0;
  return height_histogram(scene, has_mean ? status.temperature : temperature_of(scene.balls));
}

/// Bars, the curve that theory gives, and the ghost's counts.
Chart histogram(Chart chart, const std::vector<Bin>& bins, const std::vector<Bin>& ghost,
                const char* theory, const Status& status) {
  const auto series_of = [&](const std::vector<Bin>& list, double Bin::*count) {
    std::vector<Vec2> points;
    points.reserve(list.size());
    for (const Bin& bin : list) points.push_back({bin.middle, bin.*count});
    return Series(points, {chart.x.factor, 1});
  };
  chart.foot = Chart::Foot::bins;
  chart.y = Axis("number of balls", {}, status.scale);
  chart.lines = {{"balls", palette::blue, series_of(bins, &Bin::balls), Line::Role::present, true}};
  if (!ghost.empty())
    add_ghosts(chart, {{"", palette::text, series_of(ghost, &Bin::balls)}},
               status.shown_view.display);
  chart.lines.push_back(
      {theory, palette::orange, series_of(bins, &Bin::ideal), Line::Role::theory});
  return chart;
}

Chart speeds_chart(const Status& status) {
  const Axis x("speed", quantities::speed, status.scale);
  const auto [bins, ghost] = speeds_in(status);
  return histogram({.key = "speeds", .title = "Speeds", .x = x, .built_in = &Display::speeds}, bins,
                   ghost, "Maxwell", status);
}

Chart density_chart(const Status& status) {
  const Axis x("height", quantities::length, status.scale);
  return histogram({.key = "density", .title = "Density", .x = x, .built_in = &Display::density},
                   heights_in(status, false), heights_in(status, true), "exponential", status);
}

ask::Export::Table table_of_heights(const Chart& chart, const Status& status) {
  ask::Export::Table table{{chart.x.label(), "balls", "exponential"}};
  for (const bool of_ghost : {false, true}) {
    for (const Bin& bin : heights_in(status, of_ghost))
      table.rows.push_back({of_ghost, {bin.middle * chart.x.factor, bin.balls, bin.ideal}});
  }
  return table;
}

}  // namespace

bool Line::is_among(const std::set<std::string>& names) const {
  return names.contains(name) || std::ranges::any_of(goes_with, [&](const std::string& each) {
           return names.contains(each);
         });
}

std::array<std::vector<Bin>, 2> speeds_in(const Status& status) {
  const std::vector<Bin> bins = speed_histogram(status.moment.scene.balls);
  if (!status.ghost) return {bins, {}};
  return {bins, speed_histogram(status.ghost->scene.balls, 2 * bins[0].middle)};
}

std::vector<Chart> charts_of(const Status& status) {
  std::vector<Chart> charts;
  for (const ProbeGroup& group : groups_of(status.view))
    charts.push_back(chart_of_probes(group, status));
  if (shows_built_in(status.view, &Display::ledger)) charts.push_back(ledger_chart(status));
  if (shows_built_in(status.view, &Display::speeds)) charts.push_back(speeds_chart(status));
  if (shows_built_in(status.view, &Display::density)) charts.push_back(density_chart(status));
  return charts;
}

ask::Export::Table table_of(const Chart& chart, const Status& status) {
  if (chart.built_in == &Display::density) return table_of_heights(chart, status);
  const View& view = status.view;
  ask::Export::Table table{{"time (s)"}};
  std::vector<std::pair<const Probe*, double>> columns;
  for (const std::size_t index : chart.probes) {
    for (const Probe* probe : {foot_of(view.probes[index], view), &view.probes[index]}) {
      if (probe == nullptr) continue;
      const Axis axis(probe->title(), probe->quantity(), status.scale);
      if (std::ranges::count(columns, std::pair(probe, axis.factor)) > 0) continue;
      columns.emplace_back(probe, axis.factor);
      table.headings.push_back(axis.label());
    }
  }
  for (const Record* record : {status.record, status.ghost_record}) {
    std::int64_t end = status.first_frame;
    for (const auto& [probe, factor] : columns) {
      if (const Trace* const trace = trace_in(record, probe, view))
        end = std::max(end, trace->end());
    }
    for (std::int64_t frame = status.first_frame; frame < end; ++frame) {
      std::vector<double> values{status.scale.seconds(static_cast<double>(frame))};
      for (const auto& [probe, factor] : columns) {
        const Trace* const trace = trace_in(record, probe, view);
        values.push_back(trace != nullptr ? trace->at(frame) * factor : std::nan(""));
      }
      table.rows.push_back({record != status.record, std::move(values)});
    }
  }
  return table;
}

}  // namespace ballpit::ui
