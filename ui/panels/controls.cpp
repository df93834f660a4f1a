// The controls of the run and the world.

#include "ballpit/schema/settings.hpp"
#include "ui/panels/panels.hpp"

namespace ballpit::ui {

bool can_be_infinite(const Field& field, const Settings& settings) {
  return !field.infinity.empty() && settings.rule == Rule::accurate;
}

namespace {

bool is_main(const Field& field, const Status& status) {
  if (!status.view.sliders.empty()) return false;
  // The first screen, which has the classic rule, keeps to three.
  if (field.name == "restitution") return status.moment.scene.settings.rule == Rule::accurate;
  return field.name == "spring" || field.name == "bounce" || field.name == "gravity";
}

void edit_setting(PanelContext& context, const Field& field) {
  const Settings& settings = context.status.moment.scene.settings;
  const Value now = field.get(&settings);
  Settings defaults = context.status.defaults;
  defaults.spring = spring_under(settings.rule, defaults);
  Row row{.standard = field.get(&defaults),
          .slides_to_infinity = can_be_infinite(field, settings),
          .is_plain = is_main(field, context.status)};
  offer_as_slider(row, field, std::string(field.name), now, context);
  if (const auto value = edit_with_presets(field, now, row, context))
    context.requests.edit(Set{{{std::string(field.name), *value}}});
}

}  // namespace

void show_main_sliders(PanelContext& context) {
  for (const Field& field : schema_of<Settings>().fields) {
    if (is_main(field, context.status)) edit_setting(context, field);
  }
  show_own_sliders(context);
}

void show_run_section(PanelContext& context) {
  static const Field count{
      .name = "balls",
      .help = "Restarts with this many balls, made smaller if they would not fit.",
      .allowed = {0, limits::balls},
      .slider = {1, 200'000},
      .logarithmic = true,
      .type = FieldType::whole};
  static const Field speed{.name = "speed",
                           .help = "How fast time runs. The result is the same at any speed.",
                           .allowed = schema_of<Display>().field("speed").allowed,
                           .slider = {0.1, 4},
                           .logarithmic = true};
  const Status& status = context.status;
  const Field& seed = schema_of<Settings>().field("seed");
  if (status.fill_count) {
    // Restarting at every point of a drag would be slow, so it waits for the button to come up.
    std::optional<Value>& pending = context.state.count_being_dragged;
    if (const auto value =
            edit_row(count, pending.value_or(Value(static_cast<double>(*status.fill_count)))))
      pending = value;
    if (pending && !ImGui::IsItemActive())
      context.requests.add(ask::Restart{.count = std::exchange(pending, std::nullopt)});
  }
  const Value seed_now = seed.get(&status.moment.scene.settings);
  Row seed_row;
  offer_as_slider(seed_row, seed, "seed", seed_now, context);
  if (const auto value = edit_row(seed, seed_now, seed_row))
    context.requests.add(ask::Restart{.seed = value});
  if (const auto value = edit_row(speed, status.speed, {.standard = Value(1.0)})) {
    if (const auto* times = std::get_if<double>(&*value)) context.requests.add(ask::Speed{*times});
  }
  View view = status.view;
  const Field& stop = schema_of<Display>().field("stop");
  const Row stop_row{
      .fallback = Fallback{static_cast<double>(std::max<std::int64_t>(status.measures.frame, 1)),
                           "never; click for now"}};
  if (const auto value = edit_row(stop, stop.get(&view.display), stop_row)) {
    stop.put(&view.display, *value);
    view.display.formulas.clear();
    context.requests.add(ask::SetView{std::move(view)});
  }
}

void show_world_section(PanelContext& context) {
  for (const Field& field : schema_of<Settings>().fields) {
    if (field.name != "seed" && !is_main(field, context.status)) edit_setting(context, field);
  }
  bool follows = context.status.follows_window;
  if (checkbox("The box follows the window", follows, "Resizing the window moves the walls."))
    context.requests.add(ask::FollowWindow{follows});
}

}  // namespace ballpit::ui
