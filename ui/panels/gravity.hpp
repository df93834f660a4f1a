// The menu of gravities, for this run and for one to compare it with.
#pragma once

#include "ui/panels/panels.hpp"

namespace ballpit::ui {

/// Gives gravity's row its presets, and a range that suits them. `value` is what it shows.
void offer_gravities(Row& row, double value, PanelContext& context);

/// Beside a ghost under another gravity, a run is named for its planet. This keeps the name in a
/// changed view true under this gravity, unless it is one that the user gave.
void name_for_gravity(View& view, double gravity, const Status& status);
/// Likewise, for a change of gravity alone.
void rename_for_gravity(double gravity, PanelContext& context);

}  // namespace ballpit::ui
