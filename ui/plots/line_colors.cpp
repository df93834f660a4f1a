#include "ui/plots/line_colors.hpp"

#include <cmath>

namespace ballpit::ui {
namespace {

constexpr double least_contrast = 0.35;  // in lightness, with the background
// In unlikeness(), from the other lines:
constexpr double clearance_of_own = 0.12;
constexpr double clearance_of_spare = 0.33;

double lightness_of(Color color) {
  const auto [red, green, blue] = channels_of(color);
  return 0.3 * red + 0.59 * green + 0.11 * blue;
}

/// From 0 for the same colour to 1 for black and white.
double unlikeness(Color one, Color other) {
  const std::array a = channels_of(one);
  const std::array b = channels_of(other);
  return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) / std::sqrt(3.0);
}

/// A thin line needs more contrast with the background than a ball does.
Color legible(Color color) {
  for (int i = 0;
       i < 8 && std::abs(lightness_of(color) - lightness_of(palette::box)) < least_contrast; ++i)
    color = mix(color, palette::text, 0.1);
  return color;
}

}  // namespace

std::vector<Color> line_colors(const std::vector<std::size_t>& probes, const Status& status) {
  std::vector<Color> taken;
  const auto clearance = [&](Color color) {
    double least = 1;
    for (const Color other : taken) least = std::min(least, unlikeness(color, other));
    return least;
  };
  std::vector<std::optional<Color>> own;
  for (const std::size_t index : probes) {
    const Probe& probe = status.view.probes[index];
    const Ball* const ball =
        probe.of && probe.of->kind == Kind::ball ? status.moment.ball(probe.of->id) : nullptr;
    const std::optional<Color> color = ball != nullptr ? ball->color : probe.only;
    own.emplace_back();
    if (color && clearance(legible(*color)) > clearance_of_own)
      own.back() = taken.emplace_back(legible(*color));
  }
  const std::array spare{palette::blue,   palette::orange, palette::green, palette::purple,
                         palette::yellow, palette::red,    palette::quiet};
  std::vector<Color> colors;
  for (const std::optional<Color>& color : own) {
    if (color) {
      colors.push_back(*color);
      continue;
    }
    // The first that is clear of the others, or failing that the clearest.
    const Color best = std::ranges::max(
        spare, {}, [&](Color each) { return std::min(clearance(each), clearance_of_spare); });
    colors.push_back(
        taken.emplace_back(clearance(best) > 0 ? best : spare[colors.size() % spare.size()]));
  }
  return colors;
}

}  // namespace ballpit::ui
