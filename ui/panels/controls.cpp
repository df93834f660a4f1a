// The controls of the run and the world.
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

void edit_setting(PanelContext& context, const Field& field) {
  const Value now = field.get(&context.status.moment.scene.settings);
  if (const auto value = edit_field(field, now, field.get(&context.status.defaults))) {
    context.requests.edit(Set{{{std::string(field.name), *value}}});
  }
}

void show_run_section(PanelContext& context) {
  static const Field count{
      .name = "balls",
      .help = "Restarts with this many balls, made smaller if they would not fit.",
      .slider = {1, 200'000},
      .logarithmic = true,
      .type = FieldType::whole};
  static const Field speed{.name = "speed",
                           .help = "How fast time runs. The result is the same at any speed.",
                           .slider = {0.1, 4},
                           .logarithmic = true};
  const Status& status = context.status;
  const Field& seed = schema_of<Settings>().field("seed");
  if (status.fill_count) {
    // Restarting at every point of a drag would be slow, so it waits for the button to come up.
    std::optional<Value>& pending = context.state.count_being_dragged;
    if (const auto value =
            edit_field(count, pending.value_or(Value(static_cast<double>(*status.fill_count)))))
      pending = value;
    if (pending && !ImGui::IsItemActive())
      context.requests.add(ask::Restart{.count = std::exchange(pending, std::nullopt)});
  }
  if (const auto value = edit_field(seed, seed.get(&status.moment.scene.settings)))
    context.requests.add(ask::Restart{.seed = value});
  if (const auto value = edit_field(speed, status.speed, Value(1.0))) {
    if (const auto* times = std::get_if<double>(&*value)) context.requests.add(ask::Speed{*times});
  }
}

void show_world_section(PanelContext& context) {
  for (const Field& field : std::span(schema_of<Settings>().fields).subspan(main_sliders)) {
    if (field.name != "seed") edit_setting(context, field);
  }
  bool follows = context.status.follows_window;
  if (checkbox("The box follows the window", follows, "Resizing the window moves the walls."))
    context.requests.add(ask::FollowWindow{follows});
}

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
