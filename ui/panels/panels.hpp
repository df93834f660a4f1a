// The parts of the side panel and the bar under the box. Each draws at ImGui's cursor.
#pragma once

#include "ui/dialogs.hpp"
#include "ui/stage.hpp"

namespace ballpit::ui {

/// What the panels work with.
struct Desk {
  const Status& status;
  Requests& requests;
  Stage& stage;
  Dialogs& dialogs;
  std::optional<Value>& count_being_dragged;
};

/// How many of the world's keys, from the first, are always on show.
inline constexpr std::size_t main_sliders = 3;
void edit_setting(Desk& desk, const Field& field);

void show_header(Desk& desk);            ///< the three sliders and the transport
void show_footer(const Status& status);  ///< the frame rate, and whether the run can be trusted
void show_timeline(Desk& desk);

void show_run_tab(Desk& desk);
void show_build_tab(Desk& desk);
void show_world_tab(Desk& desk);
void show_view_tab(Desk& desk);
void show_plots_tab(Desk& desk);
void show_events_tab(Desk& desk);
void show_test_tab(Desk& desk);
void show_scenes_tab(Desk& desk);

}  // namespace ballpit::ui
