// The switches for what the picture shows, and the theme.
#include <fmt/format.h>

#include "ui/panels/panels.hpp"

namespace ballpit::ui {
namespace {

void show_preferences(PanelContext& context) {
  const Preferences now = context.status.preferences;
  Preferences wanted = now;
  checkbox("Light theme", wanted.light, "For bright rooms and for print.");
  if (!context.status.host.wants_less_motion) {
    ImGui::SameLine(ImGui::GetContentRegionAvail().x / 2);
    checkbox("Less motion", wanted.less_motion, "Scenes open paused, and hits throw no sparks.");
  }
  note("Text size");
  constexpr std::array sizes{1.0, 1.25, 1.5, 2.0};
  const float width = share_of_row(sizes.size());
  for (const double size : sizes) {
    if (size != sizes[0]) ImGui::SameLine();
    if (button(fmt::format("{:.0f}%", 100 * size),
               "For projectors. Text grows only as far as the window has room.",
               {width, size == now.text_size}))
      wanted.text_size = size;
  }
  if (wanted != now) context.requests.add(ask::Prefer{wanted});
}

}  // namespace

void show_view_section(PanelContext& context) {
  Display display = context.status.view.display;
  note("Colour by");
  const float width = share_of_row(3);
  const auto choice = [&](const char* name, Coloring coloring, const char* help) {
    if (button(name, help, {width, display.coloring == coloring})) display.coloring = coloring;
  };
  choice("Own", Coloring::own, "Each ball's own colour.");
  ImGui::SameLine();
  choice("Speed", Coloring::speed, "Faster is brighter.");
  ImGui::SameLine();
  choice("Pressure", Coloring::pressure, "The push of other balls, over the circumference.");

  const float second_column = ImGui::GetContentRegionAvail().x / 2;
  checkbox("Velocity", display.velocity, "An arrow for each ball. The key gives their scale.");
  ImGui::SameLine(second_column);
  checkbox("Momentum", display.momentum, "An arrow for each ball's mass times its velocity.");
  checkbox("Grid", display.grid, "Lines at round distances, numbered along the edges.");
  ImGui::SameLine(second_column);
  checkbox("Force chains", display.force_chains,
           "A line for each contact, bolder for a greater force.");
  checkbox("Trails", display.trails,
           "Where the balls have just been. For a ball's whole path, select it and tick Path.");
  ImGui::SameLine(second_column);
  checkbox(
      "Spin", display.spin,
      "A spoke on each ball, in place of the dot on those that turn. Spin comes from friction.");
  checkbox("Forces", display.forces,
           "A free-body diagram for each of a few balls. For one of many, select it.");
  ImGui::SameLine(second_column);
  checkbox("Energy bars", display.energy_bars, "Where the energy is now.");
  checkbox("Centre of mass", display.centre_of_mass, "Of all the balls that are not pinned.");
  checkbox("Tension", display.tension,
           "Colours each link by its load: whole for a pull, and dashed for a push.");
  if (display != context.status.view.display) {
    View view = context.status.view;
    view.display = std::move(display);
    context.requests.add(ask::SetView{std::move(view)});
  }

  if (button("Fit to window",
             "Scroll to zoom, and drag with the right button to pan. F fits again.",
             {share_of_row(1)}))
    context.stage.fit();
  show_preferences(context);
}

}  // namespace ballpit::ui
