// Plots as the window draws them, on one sheet and with no display.
#include <memory>

#include "app/files/png.hpp"
#include "app/plot_data.hpp"
#include "ui/plots/snapshot.hpp"

namespace ballpit::app {
namespace {

/// Two abreast. `make_charts` is called once the theme has been set.
template <class MakeCharts>
std::string sheet_of(const Scale& scale, MakeCharts make_charts) {
  const std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context(ImGui::CreateContext(),
                                                                       ImGui::DestroyContext);
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.DisplaySize = {1, 1};
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  ui::apply_theme(1, 1, true);
  io.Fonts->Build();
  ImGui::NewFrame();
  const std::vector<ui::Chart> charts = make_charts();
  const int count = static_cast<int>(charts.size());
  const int abreast = std::min(count, 2);
  ui::Canvas sheet;
  for (int i = 0; i < count; ++i) {
    ui::Canvas one = ui::snapshot_of(charts[static_cast<std::size_t>(i)], {}, scale);
    if (i == 0) {
      sheet.resize(abreast * one.width, (count + 1) / 2 * one.height);
      sheet.fill(ui::palette::panel);
    }
    for (int y = 0; y < one.height; ++y) {
      std::copy_n(one.row(y), one.width,
                  sheet.row(i / 2 * one.height + y) + std::ptrdiff_t{i % 2} * one.width);
    }
  }
  ImGui::EndFrame();
  return encode_png(sheet);
}

ui::Chart chart_of_column(const SweepPlot& plot, std::size_t index) {
  const SweepPlot::Column& column = plot.columns[index];
  ui::Chart chart{column.name, column.name + " against " + plot.foot.name, ui::Chart::Foot::probe,
                  ui::Axis(plot.foot.name, plot.foot.quantity, plot.scale),
                  ui::Axis(column.name, column.quantity, plot.scale)};
  chart.x.from_zero = false;
  std::vector<std::string> names;
  std::map<std::string, std::vector<Vec2>> points;
  for (const SweepPlot::Row& row : plot.rows) {
    if (!points.contains(row.line)) names.push_back(row.line);
    points[row.line].push_back({row.x, row.values[index]});
  }
  using namespace ui::palette;
  const std::array colors{blue, orange, green, purple, red, yellow, text};
  for (const std::string& name : names) {
    std::ranges::stable_sort(points[name], {}, &Vec2::x);
    chart.lines.push_back({name.empty() ? column.name : name,
                           colors[chart.lines.size() % colors.size()],
                           ui::Series(points[name], {chart.x.factor, chart.y.factor})});
    chart.lines.back().has_dots = true;
  }
  return chart;
}

std::string run_sheet(const ui::Status& status) {
  return sheet_of(status.scale, [&] { return ui::charts_of(status); });
}

std::string sweep_sheet(const SweepPlot& plot) {
  return sheet_of(plot.scale, [&] {
    std::vector<ui::Chart> charts;
    for (std::size_t i = 0; i < plot.columns.size(); ++i)
      charts.push_back(chart_of_column(plot, i));
    return charts;
  });
}

}  // namespace

Plotter plotter() { return {run_sheet, sweep_sheet}; }

}  // namespace ballpit::app
