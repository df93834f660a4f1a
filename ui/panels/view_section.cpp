// The switches for what the picture shows, and the theme.
#include <fmt/format.h>

#include "ui/panels/panels.hpp"

namespace ballpit::ui {
namespace {

void show_preferences(PanelContext& context) {
  const Preferences now = context.status.preferences;
  Preferences wanted = now;
  checkbox("Light theme", wanted.light, "For bright rooms and for print.");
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
  if (wanted.light != now.light || wanted.text_size != now.text_size)
    context.requests.add(ask::Prefer{wanted});
}

}  // namespace

void show_view_section(PanelContext& context) {
  Look& look = context.stage.look;
  note("Colour by");
  const float width = share_of_row(3);
  const auto choice = [&](const char* name, Coloring coloring, const char* help) {
    if (button(name, help, {width, look.coloring == coloring})) look.coloring = coloring;
  };
  choice("Own", Coloring::own, "Each ball's own colour.");
  ImGui::SameLine();
  choice("Speed", Coloring::speed, "Faster is brighter.");
  ImGui::SameLine();
  choice("Pressure", Coloring::pressure, "The push of other balls, over the circumference.");

  const float second_column = ImGui::GetContentRegionAvail().x / 2;
  checkbox("Velocity", look.velocity, "An arrow to where each ball would be in ten frames.");
  ImGui::SameLine(second_column);
  checkbox("Force chains", look.force_chains,
           "A line for each contact, bolder for a greater force.");
  checkbox("Trails", look.trails, "Where the balls have just been.");
  ImGui::SameLine(second_column);
  checkbox("Spin", look.spin, "A spoke that turns with each ball. Spin comes from friction.");

  if (button("Fit to window",
             "Scroll to zoom, and drag with the right button to pan. F fits again.",
             {share_of_row(1)}))
    context.stage.fit();
  show_preferences(context);
}

}  // namespace ballpit::ui
