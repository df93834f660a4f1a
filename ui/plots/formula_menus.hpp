// The menus in which formulas are typed.
#pragma once

#include "ui/panels/panels.hpp"
#include "ui/plots/chart.hpp"

namespace ballpit::ui {

void show_theory_lines(const Chart& chart, PanelContext& context);
/// Those of this chart, and a box for a new one. With no chart that gets a plot of its own.
void show_formula_probes(const Chart* chart, PanelContext& context);

}  // namespace ballpit::ui
