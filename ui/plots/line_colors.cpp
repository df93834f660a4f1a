#include "ui/plots/line_colors.hpp"

#include <cmath>

namespace ballpit::ui {
namespace {

double channel_of(Color color, int shift) {
  return (static_cast<std::uint32_t>(color) >> shift & 255) / 255.0;
}

double lightness_of(Color color) {
  return 0.3 * channel_of(color, 16) + 0.59 * channel_of(color, 8) + 0.11 * channel_of(color, 0);
}

/// From 0 for the same colour to 1 for black and white.
double unlikeness(Color one, Color other) {
  const auto part = [&](int shift) { return channel_of(one, shift) - channel_of(other, shift); };
  return std::hypot(part(16), part(8), part(0)) / std::sqrt(3.0);
}

/// A thin line needs more contrast with the background than a ball does.
Color legible(Color color) {
  for (int i = 0; i < 8 && std::abs(lightness_of(color) - lightness_of(palette::box)) < 0.35; ++i)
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
    if (color && clearance(legible(*color)) > 0.12)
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
    const Color best =
        std::ranges::max(spare, {}, [&](Color each) { return std::min(clearance(each), 0.33); });
    colors.push_back(
        taken.emplace_back(clearance(best) > 0 ? best : spare[colors.size() % spare.size()]));
  }
  return colors;
}

}  // namespace ballpit::ui
