// Fruit drops into a jar, and two of a kind that touch become one of twice the mass.
#include <ballpit/world.hpp>
#include <cstdio>
#include <numbers>

using namespace ballpit;

void merge(World& world, const Hit& hit) {
  if (hit.kind != Kind::ball || !world.has(Kind::ball, hit.ball) ||
      !world.has(Kind::ball, hit.other))
    return;
  const Ball a = world.ball(hit.ball);
  const Ball b = world.ball(hit.other);
  if (a.mass != b.mass) return;
  world.apply(Remove{Kind::ball, {a.id, b.id}});
  const Vec2 velocity = (a.velocity() + b.velocity()) / 2;
  // The next step eases its neighbours out of its way.
  world.add(Ball{.x = hit.x,
                 .y = hit.y,
                 .r = a.r * std::numbers::sqrt2,
                 .vx = velocity.x,
                 .vy = velocity.y,
                 .mass = 2 * a.mass});
}

int main() {
  World world({.settings = {.width = 110, .height = 400, .bounce = 0.2, .restitution = 0.2}});
  world.add(Emitter{.x = 55, .y = 40, .rate = 1.0 / 60, .limit = 16, .r = 12, .jitter = 20});
  world.report_hits();

  while (world.frame() < 1500) {
    world.step();
    for (const Hit& hit : world.take_hits()) merge(world, hit);
  }
  for (const Ball& fruit : world.balls()) std::printf("a fruit of mass %g\n", fruit.mass);
}
