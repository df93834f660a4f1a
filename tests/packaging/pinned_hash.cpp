// Built beside the embedded library, which is unoptimised there.
#include "tests/support/scenes.hpp"

int main() {
  using namespace ballpit::testing;
  ballpit::World world(busy_scene());
  while (world.frame() < busy_frames) world.step();
  return world.hash() == busy_hash ? 0 : 1;
}
