#include "app/window/ball_limit.hpp"

#include <fmt/format.h>

#include "app/platform/platform.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit::app {
namespace {

bool is_past_limit(double count) {
  static const std::size_t most = platform::host().most_balls;
  return most < limits::balls && count > static_cast<double>(most);
}

void check_ball_count(double count) {
  if (!is_past_limit(count)) return;
  throw Error(
      fmt::format("too many balls: {}. The limit in a browser is {}; the desktop program takes {}",
                  with_commas(count), with_commas(static_cast<double>(platform::host().most_balls)),
                  with_commas(limits::balls)));
}

}  // namespace

void check_ball_limit(const Scene& scene) {
  auto count = static_cast<double>(scene.balls.size());
  for (const Fill& fill : scene.fills) count += fill.count;
  check_ball_count(count);
}

void check_ball_limit(const World& world, std::size_t added) {
  // Counting takes a pass over the balls, and there cannot be more of them than ids.
  if (is_past_limit(world.parts().progress.next_ball + static_cast<double>(added)))
    check_ball_count(static_cast<double>(world.measures().balls) + static_cast<double>(added));
}

}  // namespace ballpit::app
