// The parts of the side panel and the bar under the box. Each draws at ImGui's cursor.
#pragma once

#include "ui/dialogs/dialogs.hpp"
#include "ui/stage/stage.hpp"

namespace ballpit::ui {

/// What the panels work with.
struct PanelContext {
  const Status& status;
  Requests& requests;
  Stage& stage;
  Dialogs& dialogs;
  std::optional<Value>& count_being_dragged;
};

/// How many of the world's keys, from the first, are always on show.
inline constexpr std::size_t main_sliders = 3;
void edit_setting(PanelContext& context, const Field& field);

void show_header(PanelContext& context);  ///< the three sliders and the transport
void show_footer(const Status& status);   ///< the frame rate, and whether the run can be trusted
void show_timeline(PanelContext& context);
void show_inspector(PanelContext& context);  ///< the selected thing, if there is one

void show_run_tab(PanelContext& context);
void show_build_tab(PanelContext& context);
void show_world_tab(PanelContext& context);
void show_view_tab(PanelContext& context);
void show_plots_tab(PanelContext& context);
void show_events_tab(PanelContext& context);
void show_test_tab(PanelContext& context);
void show_scenes_tab(PanelContext& context);

}  // namespace ballpit::ui
