// The tools and their keys, as the toolbar and the help show them.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace ballpit::ui {

enum class Tool : std::uint8_t {
  grab,
  ball,
  paint,
  erase,
  segment,
  peg,
  link,
  emitter,
  range,
  push,
  box,
  arc,
  curve,
  wheel,
  field,
  ruler,
  label
};

struct ToolInfo {
  Tool tool;
  const char* name;
  const char* hint;
  const char* key;
};
/// In the order of Tool.
inline constexpr std::array<ToolInfo, 17> tool_list{{
    {Tool::grab, "Grab",
     "Drag a ball to throw it, or anything else to move it. Click or drag a box to select.", "1"},
    {Tool::ball, "Ball", "Click to add a ball, or drag to aim it.", "2"},
    {Tool::paint, "Paint", "Drag to fill the brush with balls. Give them spread to paint a gas.",
     "3"},
    {Tool::erase, "Erase", "Drag over things to remove them.", "4"},
    {Tool::segment, "Segment",
     "Drag to draw a wall, or click corner after corner, and the last twice.", "5"},
    {Tool::peg, "Peg", "Click to place a pinned ball.", "6"},
    {Tool::link, "Link",
     "Drag from a ball to a ball or a spot. For pulleys, click a ball, each pulley, then a ball.",
     "7"},
    {Tool::emitter, "Emitter", "Click to place a source of balls, or drag to aim it.", "8"},
    {Tool::range, "Range",
     "Drag out a circle that senses or drains balls. Start on a ball to follow it.", "9"},
    {Tool::push, "Push", "Hold to push the crowd away, or to pull it in.", "0"},
    {Tool::box, "Box", "Drag from corner to corner to draw four walls.", "B"},
    {Tool::arc, "Arc", "Drag from end to end. Start on a wall's end to run on smoothly.", "A"},
    {Tool::curve, "Curve", "Draw a wall freehand. It is smoothed so that a marble runs on it.",
     "C"},
    {Tool::wheel, "Wheel", "Drag from the hub outward to make a wheel of turning paddles.", "W"},
    {Tool::field, "Field", "Drag out a region of force, water or cloth. Click to fill the box.",
     "E"},
    {Tool::ruler, "Ruler", "Drag to measure a length and an angle. Drag an end to move it.", "M"},
    {Tool::label, "Label", "Click a spot, a ball or a label, and type. Drag a label to move it.",
     "T"},
}};

inline const ToolInfo& info_of(Tool tool) { return tool_list.at(static_cast<std::size_t>(tool)); }

struct HelpLine {
  std::string keys;
  std::string help;
};
inline const std::array<HelpLine, 12> tool_shortcuts{{
    {"1 to 0, B, A, C, W, E, M, T", "Choose a tool"},
    {"Escape", "Back to Grab, with nothing selected"},
    {"Shift+click", "Add to the selection, or take out"},
    {"Double click", "Select walls that are joined"},
    {"Ctrl+A", "Select all"},
    {"Ctrl+C, Ctrl+X, Ctrl+V", "Copy, cut, paste at the pointer"},
    {"Ctrl+D", "Duplicate"},
    {"Delete or Backspace", "Remove the selection"},
    {"Enter", "End a chain of walls, or a rope"},
    {"G", "Snap to a grid, or stop"},
    {"Shift+drag", "Keep to steps of 15°"},
    {"Ctrl+drag", "Do not snap"},
}};

}  // namespace ballpit::ui
