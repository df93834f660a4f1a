// The controls of the run and the world.
#include <fmt/format.h>

#include "ui/panels/panels.hpp"

namespace ballpit::ui {

void edit_setting(PanelContext& context, const Field& field) {
  const Value now = field.get(&context.status.moment.scene.settings);
  if (const auto value = edit_field(field, now, field.get(&context.status.defaults))) {
    context.requests.edit(Set{{{std::string(field.name), *value}}});
  }
}

void show_header(PanelContext& context) {
  for (const Field& field : std::span(schema_of<Settings>().fields).first(main_sliders))
    edit_setting(context, field);
  ImGui::Spacing();
  const bool paused = context.status.paused;
  const float width = share_of_row(3);
  if (button(paused ? "Play" : "Pause", "Space", {width, paused}))
    context.requests.add(ask::Pause{!paused});
  ImGui::SameLine();
  if (button("Step", "Run one frame (.)", {width})) context.requests.add(ask::Step{});
  ImGui::SameLine();
  if (button("Restart", "Start the scene again, keeping the sliders (R)", {width}))
    context.requests.add(ask::Restart{});
}

void show_run_tab(PanelContext& context) {
  static const Field count{
      .name = "balls",
      .help = "Restarts with this many balls, made smaller if they would not fit.",
      .slider = {1, 200'000},
      .logarithmic = true,
      .type = FieldType::whole};
  static const Field speed{.name = "speed",
                           .help = "How fast time runs. The result is the same at any speed.",
                           .unit = "multiples of real time",
                           .slider = {0.1, 4},
                           .logarithmic = true};
  const Status& status = context.status;
  const Field& seed = schema_of<Settings>().field("seed");
  if (status.fill_count) {
    // Restarting at every point of a drag would be slow, so it waits for the button to come up.
    std::optional<Value>& pending = context.count_being_dragged;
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
  heading(status.title);
  if (!status.about.empty()) note(status.about);
}

void show_world_tab(PanelContext& context) {
  for (const Field& field : std::span(schema_of<Settings>().fields).subspan(main_sliders)) {
    if (field.name != "seed") edit_setting(context, field);
  }
  bool follows = context.status.follows_window;
  if (checkbox("The box follows the window", follows, "Resizing the window moves the walls."))
    context.requests.add(ask::FollowWindow{follows});
}

void show_view_tab(PanelContext& context) {
  Look& look = context.stage.look;
  heading("Colour by");
  const float width = share_of_row(3);
  const auto choice = [&](const char* name, Coloring coloring, const char* help) {
    if (button(name, help, {width, look.coloring == coloring})) look.coloring = coloring;
  };
  choice("Own colour", Coloring::own, "Each ball's own colour.");
  ImGui::SameLine();
  choice("Speed", Coloring::speed, "Faster is brighter.");
  ImGui::SameLine();
  choice("Pressure", Coloring::pressure, "The push of other balls, over the circumference.");

  heading("Overlays");
  const float second_column = ImGui::GetContentRegionAvail().x / 2;
  checkbox("Velocity", look.velocity, "An arrow to where each ball would be in ten frames.");
  ImGui::SameLine(second_column);
  checkbox("Force chains", look.force_chains,
           "A line for each contact, bolder for a greater force.");
  checkbox("Trails", look.trails, "Where the balls have just been.");
  ImGui::SameLine(second_column);
  checkbox("Spin", look.spin, "A spoke that turns with each ball. Spin comes from friction.");

  heading("Camera");
  note("Scroll to zoom. Drag with the right button to pan.");
  const float half = share_of_row(2);
  if (button("Fit to window", "F", {half})) context.stage.fit();
  ImGui::SameLine();
  if (button("Export PNG", "Save the picture as it is shown.", {half}))
    context.dialogs.export_file(ask::Export::What::picture);
}

void show_scenes_tab(PanelContext& context) {
  const float width = share_of_row(3);
  if (button("Open",
             "A .toml scene or a table of balls (Ctrl+O). You can also drop one on the window.",
             {width}))
    context.dialogs.open_file();
  ImGui::SameLine();
  if (button("Save", "The starting scene, every edit and every pinned value (Ctrl+S)", {width}))
    context.dialogs.save(context.status, context.requests);
  ImGui::SameLine();
  if (button("Save as", "Ctrl+Shift+S", {width})) context.dialogs.save_as();
  heading("Gallery");
  for (const GalleryEntry& entry : context.status.gallery) {
    if (ImGui::Selectable(entry.name.c_str(), entry.name == context.status.source))
      context.requests.add(ask::Open{entry.name});
    landmark("scene " + entry.name);
    tooltip(entry.about);
    ImGui::SameLine(em(6));
    ImGui::TextDisabled("%s", entry.title.c_str());
  }
}

}  // namespace ballpit::ui
