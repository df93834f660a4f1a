#include "ui/draw/histograms.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "ui/draw/ticks.hpp"

namespace ballpit::ui {
namespace {

/// The share of a gas that is below `place`, from 0 to 1, if it thins by exp(-fall) over it all.
double share_below(double place, double fall) {
  if (std::abs(fall) < 1e-9) return place;
  if (fall < 0) return 1 - share_below(1 - place, -fall);
  return std::expm1(-fall * place) / std::expm1(-fall);
}

}  // namespace

std::vector<Bin> speed_histogram(const std::vector<Ball>& balls, double bin_width) {
  double count = 0;
  double squares = 0;
  for (const Ball& ball : balls) {
    count += ball.pinned ? 0 : 1;
    squares += dot(ball.velocity(), ball.velocity());
  }
  const double mean_square = std::max(squares / std::max(count, 1.0), 1e-12);
  std::vector<Bin> bins(24);
  if (bin_width == 0)
    bin_width = round_step(2.2 * std::sqrt(mean_square) / static_cast<double>(bins.size()));
  const auto faster_than = [&](double speed) {
    return count * std::exp(-speed * speed / mean_square);
  };
  for (std::size_t i = 0; i < bins.size(); ++i) {
    const double low = static_cast<double>(i) * bin_width;
    bins[i] = {low + bin_width / 2, 0, faster_than(low) - faster_than(low + bin_width)};
  }
  for (const Ball& ball : balls) {
    const double place = length(ball.velocity()) / bin_width;
    if (!ball.pinned && place < static_cast<double>(bins.size()))
      ++bins[static_cast<std::size_t>(place)].balls;
  }
  return bins;
}

std::vector<Bin> height_histogram(const Scene& scene, double temperature) {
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
  std::vector<Bin> bins(size);
  for (std::size_t i = 0; i < size; ++i) {
    const double from = static_cast<double>(i) / size;
    const double to = static_cast<double>(i + 1) / size;
    bins[i].middle = lowest + reach * (from + to) / 2;
    for (const auto& [key, species] : all) {
      const double weight = species.mass / species.count * scene.settings.gravity;
      const double fall = weight * reach / std::max(temperature, 1e-100);
      bins[i].ideal += species.count * (share_below(to, fall) - share_below(from, fall));
    }
  }
  for (const Ball& ball : scene.balls) {
    const double place = std::clamp((top - ball.y - lowest) / reach * size, 0.0, size - 1.0);
    if (!ball.pinned) ++bins[static_cast<std::size_t>(place)].balls;
  }
  return bins;
}

}  // namespace ballpit::ui
