// A plot as a picture of its own.
#pragma once

#include "ui/plots/figure.hpp"

namespace ballpit::ui {

/// With its title, legend and axes, at a size that does not depend on the window's. It is drawn on
/// the CPU, but with ImGui's font, so call it during a frame.
Canvas snapshot_of(const Chart& chart, const Viewing& viewing, const Scale& scale);

}  // namespace ballpit::ui
