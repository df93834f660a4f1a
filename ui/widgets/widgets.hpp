// The small parts that the panels are made of.
#pragma once

#include <map>
#include <string>

#include "ballpit/schema/fields.hpp"
#include "ui/widgets/controls.hpp"

namespace ballpit::ui {

/// Where each named control is. Point ImGuiIO::UserData at one to have it filled in, as tests do.
using Landmarks = std::map<std::string, Area>;
/// Names the last control.
void landmark(const std::string& name);

/// Starts an undecorated window that covers the area. End it with ImGui::End().
void begin_area(const char* name, Area area, ImGuiWindowFlags flags = 0);

void text(std::string_view words, Color color = palette::text);  ///< wraps
inline void note(std::string_view words) { text(words, palette::quiet); }
void heading(std::string_view words, Color color = palette::blue);
/// For the last control, or for a group in which one `wants_tip`.
void tooltip(std::string_view words, bool wants_tip = false);
/// For a moment, as when the pointer has just moved.
void hold_back_tooltips();

struct ButtonStyle {
  float width = 0;
  bool lit = false;  ///< it is switched on, or is the one chosen
  bool enabled = true;
  bool is_main = false;  ///< it is the likely next step
};
bool button(const std::string& label, std::string_view help, ButtonStyle style = {});
/// Underlines the last control, so that its colour is not all that says it is lit.
void mark_as_lit();
/// The width of each of `count` controls that share a row. Call it at the start of the row.
float share_of_row(int count);
bool checkbox(const std::string& label, bool& value, std::string_view help);

/// Its landmark is "menu " and its label.
bool menu_item(const std::string& label, const std::string& aside, std::string_view help,
               bool ticked = false, bool enabled = true);
/// As ImGui::BeginPopup(), but under the last control and within the window. Ends with end_menu().
bool begin_menu_below(const char* name);
/// The same for the menu that a right click on the last control opens, or else `is_asked_for`.
bool begin_context_menu(const char* name, bool is_asked_for);
void end_menu();

/// A figure that cannot be edited, with its name.
void show_reading(const std::string& name, const std::string& value, std::string_view help);

/// A heading that opens and shuts, with a summary beside it. Returns whether it is open.
bool fold(const std::string& name, const std::string& summary, std::string_view help,
          bool open_at_first);

/// Ends a list that scrolls, by calling `end`, and lets the keyboard scroll it.
void end_scrolling_list(const std::string& name, void (*end)());

/// Closes every menu and picker. Returns whether there was one.
bool close_popups();

/// Few digits, for reading at a glance.
std::string brief(double number, int digits = 4);

}  // namespace ballpit::ui
