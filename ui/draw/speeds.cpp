#include "ui/draw/speeds.hpp"

#include <algorithm>
#include <cmath>

#include "ui/draw/ticks.hpp"

namespace ballpit::ui {

std::vector<SpeedBin> speed_histogram(const std::vector<Ball>& balls, double bin_width) {
  double count = 0;
  double squares = 0;
  for (const Ball& ball : balls) {
    count += ball.pinned ? 0 : 1;
    squares += dot(ball.velocity(), ball.velocity());
  }
  const double mean_square = std::max(squares / std::max(count, 1.0), 1e-12);
  std::vector<SpeedBin> bins(24);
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

}  // namespace ballpit::ui
