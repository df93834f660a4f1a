// Three enemies march past a tower, which shoots the nearest one in reach every two seconds.
#include <ballpit/world.hpp>
#include <cstdio>

int main() {
  ballpit::World world({.settings = {.width = 2000, .gravity = 0}});
  const ballpit::Id tower = world.add(ballpit::Range{.name = "tower", .x = 500, .y = 300, .r = 90});
  for (const double x : {300, 200, 100})
    world.add(ballpit::Ball{.x = x, .y = 300, .r = 10, .vx = 2});

  while (world.frame() < 300) {
    world.step();
    const std::vector<ballpit::Id> in_reach = world.balls_in_range(tower);  // nearest first
    if (world.frame() % 120 == 0 && !in_reach.empty())
      world.remove(ballpit::Kind::ball, in_reach[0]);

    for (const ballpit::RangeEvent& event : world.take_events()) {
      std::printf("frame %.0f: enemy %u %s\n", event.time, event.ball,
                  event.enter ? "enters" : "is gone");
    }
  }
}
