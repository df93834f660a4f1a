// On a phone, all that is not the box or the transport: a row of tabs over one scrolling sheet.
#pragma once

#include "ui/plots/drawer.hpp"

namespace ballpit::ui {

void show_sheet(Area area, Drawer& drawer, PanelContext& context);

}  // namespace ballpit::ui
