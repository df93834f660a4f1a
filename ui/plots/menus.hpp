// The menus that add plots and change them.
#pragma once

#include "ui/panels/panels.hpp"

namespace ballpit::ui {

struct Chart;
struct Viewing;

/// A button that lists the measures of the selected balls, walls and ranges, if there are any.
void show_plot_button(const Scene& selected, PanelContext& context);

// These fill a popup that is open.
void show_world_plots_menu(PanelContext& context);
void show_chart_menu(const Chart& chart, const Viewing& viewing, PanelContext& context);

}  // namespace ballpit::ui
