// A plot under the pointer: values, seeking, spans, zoom and the legend.
#pragma once

#include "ui/plots/figure.hpp"

namespace ballpit::ui {

/// Shows the chart in the area, and lets the user work it.
void show_figure(const Chart& chart, Viewing& viewing, Area area, const Status& status,
                 Requests& requests);

}  // namespace ballpit::ui
