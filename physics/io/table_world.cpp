// Gives a table's balls the box and the units in which they can be seen.
#include "physics/io/table_layout.hpp"

namespace ballpit {
namespace {

/// Moves balls in from beyond the left or the top, where a box cannot grow.
void move_inside(SceneFile& file, double Ball::*axis, std::string_view name, bool pins_count) {
  double shift = 0;
  for (const Ball& ball : file.experiment.scene.balls) {
    if (ball.*axis < 0 && (pins_count || !ball.pinned))
      shift = std::max(shift, ball.r - ball.*axis);
  }
  if (shift == 0) return;
  shift = rounded_up(shift);
  for (Ball& ball : file.experiment.scene.balls) ball.*axis += shift;
  file.warnings.push_back(fmt::format("a box starts at 0, so {} is added to every {}",
                                      file.scale().text(shift, quantities::length), name));
}

void size_box(SceneFile& file, bool states_box) {
  Settings& box = file.experiment.scene.settings;
  double reach = 0;  // in boxes
  bool outside = false;
  for (const Ball& ball : file.experiment.scene.balls) {
    if (ball.pinned && states_box) continue;
    reach = std::max({reach, (ball.x + ball.r) / box.width, (ball.y + ball.r) / box.height});
    outside = outside || ball.x > box.width || ball.y > box.height;
  }
  const double largest = std::ranges::max(file.experiment.scene.balls, {}, &Ball::r).r;
  const bool are_specks = !states_box && largest < 2 && reach < 0.5 && reach > 0;
  const double zoom = outside || are_specks ? rounded_up(reach) : 1;
  box.width = converted(box.width, zoom), box.height = converted(box.height, zoom);
  if (are_specks && !file.demands_units)
    file.warnings.emplace_back("the balls and their box are tiny; for metres, write 'x (m)'");
  if (largest * 3000 < std::max(box.width, box.height))
    file.warnings.emplace_back("the balls are too small to see in the whole box; zoom in");
}

/// The default units are kept for balls from a millimetre to ten metres.
Units units_that_suit(const Scene& scene) {
  const double radius = std::ranges::min(scene.balls, {}, &Ball::r).r;
  const double mass = std::ranges::min(scene.balls, {}, &Ball::mass).mass;
  const double side = std::max(scene.settings.width, scene.settings.height);
  if (radius >= 0.1 && radius <= 1000 && mass >= 1e-9 && mass <= 1e9 && side <= limits::box_side)
    return {};
  double speed = 0;
  for (const Ball& it : scene.balls) speed = std::max({speed, std::abs(it.vx), std::abs(it.vy)});
  return units_for(radius, side, mass, speed);
}

template <class Thing>
void restate(std::span<Thing> things, std::string_view key, const Units& units) {
  const Field& field = schema_of<Thing>().field(key);
  const double factor =
      Scale{{}, true}.factor(field.quantity) / Scale{units, true}.factor(field.quantity);
  for (Thing& it : things) field.put(&it, converted(std::get<double>(field.get(&it)), factor));
}

}  // namespace

void fit_world(SceneFile& file, bool states_box) {
  Scene& scene = file.experiment.scene;
  if (scene.balls.empty()) return file.warnings.push_back("the table has no balls");
  if (file.demands_units) file.experiment.view.units.emplace();
  const bool pins_count = !states_box && std::ranges::all_of(scene.balls, &Ball::pinned);
  move_inside(file, &Ball::x, "x", pins_count);
  move_inside(file, &Ball::y, "y", pins_count);
  size_box(file, states_box);
  if (!file.demands_units) return;
  const Units units = file.experiment.view.units.emplace(units_that_suit(scene));
  for (const char* key : {"x", "y", "r", "vx", "vy", "mass", "spin", "charge", "push_x", "push_y"})
    restate<Ball>(scene.balls, key, units);
  scene.settings.coulomb = real_coulomb(units);
  for (const char* key : {"width", "height"}) restate<Settings>({&scene.settings, 1}, key, units);
  file.put_on_earth();
}

}  // namespace ballpit
