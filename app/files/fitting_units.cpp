#include "app/files/fitting_units.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>

#include "app/files/scene_reader.hpp"
#include "app/files/toml_outline.hpp"
#include "physics/support/text.hpp"

namespace ballpit::app {
namespace {

/// The extremes among the values that carry a unit, in SI.
struct TypedSizes {
  std::optional<double> least_radius;
  std::optional<double> least_mass;
  double longest_side = 0;

  void gather(std::string_view key, const toml::node& node) {
    if (const toml::table* const table = node.as_table(); table != nullptr && key != "units") {
      for (const auto& [inner, value] : *table) gather(inner.str(), value);
    } else if (const toml::array* const array = node.as_array()) {
      for (const toml::node& each : *array) gather(key, each);
    } else if (const auto* const text = node.as_string();
               text != nullptr && has_unit(text->get())) {
      const auto in_si = [&](const Quantity& quantity) {
        return read_quantity(text->get(), quantity, {1, 1, 1}, key);
      };
      const auto lower = [](std::optional<double>& least, double value) {
        if (value > 0) least = std::min(least.value_or(value), value);
      };
      if (key == "r") lower(least_radius, in_si(quantities::length));
      if (key == "mass") lower(least_mass, in_si(quantities::mass));
      if (key == "width" || key == "height")
        longest_side = std::max(longest_side, in_si(quantities::length));
    }
  }
};

double power_of_ten_below(double value) {
  return to_digits(std::pow(10.0, std::floor(std::log10(value))), 1);
}

/// Those in which the scene looks most like the usual one: balls of a few px and of mass about 1,
/// with Earth's gravity the same part of a px a frame.
Units natural_units(const TypedSizes& sizes) {
  Units units;
  const double usual_pixel = units.pixel;
  if (sizes.least_radius) units.pixel = power_of_ten_below(*sizes.least_radius / 3);
  if (sizes.longest_side > units.pixel * limits::box_side)
    units.pixel = power_of_ten_below(9.9 * sizes.longest_side / limits::box_side);
  if (sizes.least_mass) units.mass = power_of_ten_below(3 * *sizes.least_mass);
  if (units.pixel != usual_pixel)
    units.frame = to_digits(units.frame * std::sqrt(units.pixel / usual_pixel), 1);
  return units;
}

bool starts(std::string_view scene, const std::optional<Units>& units) {
  try {
    const World world(read_scene_in(units, scene, "").experiment.scene);
    return true;
  } catch (const Error&) {
    return false;
  }
}

std::optional<Units> fitting_units(std::string_view scene) {
  if (starts(scene, std::nullopt)) return std::nullopt;  // so the fault is not in its units
  TypedSizes sizes;
  try {
    for (const TomlPiece& piece : outline_toml(scene, ""))
      sizes.gather("", toml::parse(piece.text));
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
  if (!sizes.least_radius && !sizes.least_mass && sizes.longest_side == 0) return std::nullopt;
  Units units = natural_units(sizes);
  for (int tries = 0; tries < 8; ++tries) {
    if (starts(scene, units)) return units;
    units.frame = to_digits(units.frame / 10, 1);  // a stiff spring needs slow motion
  }
  return std::nullopt;
}

}  // namespace

std::string with_fitting_units(std::string message, std::string_view scene) {
  if (scene.empty() || scene.size() > longest_scene_to_fit) return message;
  const std::optional<Units> units = fitting_units(scene);
  if (!units) return message;
  message.resize(std::min(message.find(would_fit), message.size()));
  std::string keys;
  try {
    for (const Field& field : schema_of<Units>().fields) {
      const Value size = field.get(&*units);
      field.check(size);
      keys += fmt::format("{}{} = \"{}\"", keys.empty() ? "" : ", ", field.name,
                          base_unit_text(field, std::get<double>(size)));
    }
  } catch (const Error&) {
    return message;
  }
  return message.append(would_fit) + keys;
}

}  // namespace ballpit::app
