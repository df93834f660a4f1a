// Plays a level that was drawn in the window, and tells when a ball enters one of its ranges.
#include <ballpit/io.hpp>
#include <cstdio>

int main(int argc, char** argv) try {
  ballpit::World world(ballpit::load_scene(argc > 1 ? argv[1] : "level.toml"));
  while (world.frame() < 600) world.step();
  for (const ballpit::RangeEvent& event : world.take_events()) {
    if (event.enter)
      std::printf("frame %.0f: ball %u reaches %s\n", event.time, event.ball, event.name.c_str());
  }
} catch (const ballpit::Error& error) {
  std::puts(error.what());
  return 1;
}
