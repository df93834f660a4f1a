// The tools.
#include <fmt/format.h>

#include <algorithm>

#include "ui/panels/panels.hpp"

namespace ballpit::ui {
namespace {

void edit_size(const char* name, const char* help, double& size) {
  const Field field{
      .name = name, .help = help, .unit = "px", .slider = {2, 200}, .logarithmic = true};
  const Value value = edit_field(field, size).value_or(Value{});
  if (const auto* number = std::get_if<double>(&value); number != nullptr && *number > 0)
    size = std::clamp(*number, 0.01, 1e5);
}

void show_tool_options(Tools& tools) {
  const auto is_one_of = [&](std::initializer_list<Tool> some) {
    return std::ranges::count(some, tools.tool) > 0;
  };
  if (is_one_of({Tool::ball, Tool::paint, Tool::peg, Tool::emitter, Tool::erase}))
    edit_size("size", "The radius of new balls, and of the eraser.", tools.ball_radius);
  if (is_one_of({Tool::paint, Tool::push}))
    edit_size("brush", "How much it covers.", tools.brush_radius);
  if (tools.tool == Tool::link)
    checkbox("A spring, not a rod", tools.springy_links, "A rod keeps its length.");
  if (tools.tool == Tool::push) checkbox("Pull", tools.pull, "Draw the balls in.");
}

}  // namespace

void show_build_tab(PanelContext& context) {
  Tools& tools = context.stage.tools;
  constexpr int per_row = 4;
  const float width = share_of_row(per_row);
  for (std::size_t i = 0; i < tool_list.size(); ++i) {
    const ToolInfo& info = tool_list[i];
    if (button(info.name, fmt::format("{} ({})", info.hint, (i + 1) % 10),
               {width, tools.tool == info.tool}))
      tools.tool = info.tool;
    if ((i + 1) % per_row != 0) ImGui::SameLine();
  }
  if (button("Undo", "Take back the last edit, and go to when it was made (Ctrl+Z)",
             {width, false, context.status.can_undo}))
    context.requests.add(ask::Undo{});
  ImGui::SameLine();
  if (button("Redo", "Ctrl+Shift+Z", {width, false, context.status.can_redo}))
    context.requests.add(ask::Redo{});

  if (!tools.selection || tools.tool != Tool::grab)
    note(tool_list[static_cast<std::size_t>(tools.tool)].hint);
  show_tool_options(tools);
  show_inspector(context);
}

}  // namespace ballpit::ui
