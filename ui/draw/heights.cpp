#include "ui/draw/heights.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace ballpit::ui {
namespace {

/// The share of a gas that is below `place`, from 0 to 1, if it thins by exp(-fall) over it all.
double share_below(double place, double fall) {
  if (std::abs(fall) < 1e-9) return place;
  if (fall < 0) return 1 - share_below(1 - place, -fall);
  return std::expm1(-fall * place) / std::expm1(-fall);
}

}  // namespace

std::vector<HeightBin> height_histogram(const Scene& scene, double temperature) {
  constexpr std::size_t size = 16;
  struct Species {
    double count = 0;
    double mass = 0;
  };
  std::map<long, Species> all;  // masses within 3% of each other count as one
  double count = 0;
  double radii = 0;
  for (const Ball& ball : scene.balls) {
    if (ball.pinned) continue;
    Species& species = all[std::lround(32 * std::log(ball.mass))];
    ++species.count, species.mass += ball.mass;
    ++count, radii += ball.r;
  }
  const double top = scene.settings.height;
  const double lowest = std::min(radii / std::max(count, 1.0), top / 4);
  const double reach = top - 2 * lowest;
  std::vector<HeightBin> bins(size);
  for (std::size_t i = 0; i < size; ++i) {
    const double from = static_cast<double>(i) / size;
    const double to = static_cast<double>(i + 1) / size;
    bins[i].height = lowest + reach * (from + to) / 2;
    for (const auto& [key, species] : all) {
      const double weight = species.mass / species.count * scene.settings.gravity;
      const double fall = weight * reach / std::max(temperature, 1e-100);
      bins[i].exponential += species.count * (share_below(to, fall) - share_below(from, fall));
    }
  }
  for (const Ball& ball : scene.balls) {
    const double place = std::clamp((top - ball.y - lowest) / reach * size, 0.0, size - 1.0);
    if (!ball.pinned) ++bins[static_cast<std::size_t>(place)].balls;
  }
  return bins;
}

}  // namespace ballpit::ui
