// The parts of the window around the box. Those that are given no area draw at ImGui's cursor.
#pragma once

#include "ui/dialogs/dialogs.hpp"
#include "ui/stage/stage.hpp"
#include "ui/widgets/field_row.hpp"
#include "ui/widgets/prose.hpp"

namespace ballpit::ui {

enum class Tab : std::uint8_t { scene, plots, build, more };  ///< of a phone's sheet

/// What the panels remember between frames.
struct PanelState {
  std::optional<Value> count_being_dragged;
  Prose title;
  Prose about;
  bool shows_plots = false;
  Tab tab = Tab::scene;
  std::optional<double> drawer_height;  ///< in font heights, once it has been dragged
  float about_height = 0;               ///< as last drawn
  float footer_height = 0;
  int contents = 0;  ///< changes with what heads the scrolling part of the panel
};

/// What the panels work with.
struct PanelContext {
  const Status& status;
  Requests& requests;
  Stage& stage;
  Dialogs& dialogs;
  PanelState& state;
};

/// The scene's own sliders, or else those of the world that matter most.
void show_main_sliders(PanelContext& context);
/// The classic rule has no solid balls.
bool can_be_infinite(const Field& field, const Settings& settings);

/// As edit_row(), and gravity gets its presets and a range that suits them.
std::optional<Value> edit_with_presets(const Field& field, const Value& value, Row row,
                                       PanelContext& context);
/// Beside a ghost under another gravity, a run is named for its planet. This keeps the name in a
/// changed view true under this gravity, unless it is one that the user gave.
void name_for_gravity(View& view, double gravity, const Status& status);
/// What holds for a key of material that a thing does not set.
Fallback worlds_value(const Field& field, const Settings& world);

/// For the inspector: the path, strobe and label of the selected balls.
void show_marks(const std::vector<Ball>& balls, PanelContext& context);
/// What Ruler or Label has made, each with a button that removes it. Nothing for another tool.
void show_annotations(Tool tool, PanelContext& context);

void show_own_sliders(PanelContext& context);
/// Lets a right click make the row's key, which has this path, a slider of the scene.
void offer_as_slider(Row& row, const Field& field, std::string path, const Value& value,
                     PanelContext& context);

void show_units_switch(float width, PanelContext& context);
std::string frame_length(const Scale& scale);  ///< "1/60 s"
/// With enough decimals to tell one frame from the next, and `more`.
std::string in_seconds(double frames, const Scale& scale, int more = 0);
/// Adds what has been typed with a unit to the view. Call it once, after every panel.
void keep_spellings(const Status& status, Requests& requests);

/// A narrow window has no room for the inspector beside the box, so it goes in the panel.
void show_side_panel(Area area, bool with_inspector, PanelContext& context);
void show_toolbar(Area area, PanelContext& context);
void show_transport(Area area, PanelContext& context);  ///< play, step, restart and the timeline

// The pieces that a phone's sheet is made of too.
void show_menu(PanelContext& context);
void show_description(PanelContext& context);  ///< the title and instructions, which can be edited
void show_tools(std::size_t in_row, Vec2 size, PanelContext& context);
void show_undo_buttons(Vec2 size, PanelContext& context);
void show_hint(PanelContext& context);
void show_options_of_tool(PanelContext& context);
void show_sections(PanelContext& context);
void show_ghost_button(float width, PanelContext& context);
void show_footer(PanelContext& context);     ///< warnings, and the pace
void show_inspector(PanelContext& context);  ///< the selected things, if there are any

void show_run_section(PanelContext& context);
void show_world_section(PanelContext& context);
void show_view_section(PanelContext& context);
void show_events_section(PanelContext& context);
void show_test_section(PanelContext& context);
void show_details_section(PanelContext& context);

}  // namespace ballpit::ui
