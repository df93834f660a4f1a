// The menu of gravities, for this run and for one to compare it with.
#include <array>
#include <cmath>

#include "ballpit/support/text.hpp"
#include "ui/panels/panels.hpp"

namespace ballpit::ui {
namespace {

struct Planet {
  const char* name;
  double gravity;  // m/s²

  [[nodiscard]] std::string typed() const { return to_text(gravity) + " m/s2"; }
  [[nodiscard]] double in(const Scale& scale) const {
    return Scale{scale.units, true}.stored(gravity, quantities::acceleration);
  }
};
constexpr std::array<Planet, 3> planets{{{"Earth", 9.81}, {"Moon", 1.62}, {"Mars", 3.71}}};

constexpr double strongest_on_slider = 20;  // m/s²

const Field& gravity_field() { return schema_of<Settings>().field("gravity"); }

bool is_allowed(const Planet& planet, const Scale& scale) {
  return planet.in(scale) <= gravity_field().allowed.max;
}

/// Empty if it is no planet's.
std::string planet_with(double gravity, const Scale& scale) {
  for (const Planet& planet : planets) {
    if (std::abs(gravity - planet.in(scale)) <= 1e-9 * gravity) return planet.name;
  }
  return "";
}

void show_comparisons(const std::string& here, PanelContext& context) {
  const Status& status = context.status;
  for (const Planet& planet : planets) {
    const std::string ghost = "gravity=" + planet.typed();
    const bool is_on = status.view.display.ghost == ghost;
    if (!menu_item(
            std::string("Compare with ") + planet.name, "",
            is_on ? "Click to stop comparing." : "Runs the same scene there too, in outline.",
            is_on, is_allowed(planet, status.scale)))
      continue;
    View view = status.view;
    view.display.ghost = is_on ? "" : ghost;
    view.display.ghost_name = is_on ? "" : planet.name;
    view.display.name = is_on ? "" : here;
    context.requests.add(ask::SetView{std::move(view)});
  }
}

std::optional<Value> show_gravities(double gravity, PanelContext& context) {
  const Scale& scale = context.status.scale;
  const std::string here = planet_with(gravity, scale);
  std::optional<Value> chosen;
  for (const Planet& planet : planets) {
    const bool fits = is_allowed(planet, scale);
    if (menu_item(
            planet.name, to_text(planet.gravity) + " m/s²",
            fits ? "" : "Too strong for the scene's units. Make a pixel longer or a frame shorter.",
            here == planet.name, fits))
      chosen = read_as_typed(gravity_field(), planet.typed());
  }
  if (menu_item("None", "0", "", gravity == 0)) chosen = 0.0;
  ImGui::Separator();
  show_comparisons(here, context);
  return chosen;
}

}  // namespace

void name_for_gravity(View& view, double gravity, const Status& status) {
  if (view.display.ghost.starts_with("gravity") &&
      view.display.name == planet_with(status.moment.scene.settings.gravity, status.scale))
    view.display.name = planet_with(gravity, view.scale());
}

std::optional<Value> edit_with_presets(const Field& field, const Value& value, Row row,
                                       PanelContext& context) {
  if (field.name != "gravity") return edit_row(field, value, row);
  const Status& status = context.status;
  row.presets = [&] { return show_gravities(std::get<double>(value), context); };
  const double end = status.scale.stored(strongest_on_slider, quantities::acceleration);
  // A scene of atoms or of planets keeps the range that suits its pixels.
  if (status.scale.si && !row.ends && end > 0.005 && end < 50) row.ends = {-end, end};
  std::optional<Value> gravity = edit_row(field, value, row);
  if (!gravity) return std::nullopt;
  View view = status.view;
  name_for_gravity(view, std::get<double>(*gravity), status);
  if (view != status.view) context.requests.add(ask::SetView{std::move(view)});
  return gravity;
}

}  // namespace ballpit::ui
