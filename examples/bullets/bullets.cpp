// Two towers sense only enemies, and fire real bullets at the nearest, straight through a friend.
#include <ballpit/world.hpp>
#include <cstdio>

using namespace ballpit;

constexpr Layers friends = 1, enemies = 2, bullets = 4;

void fire(World& world, const Range& tower) {
  const std::vector<Id> in_reach = world.balls_in_range(tower.id);  // nearest first
  if (in_reach.empty()) return;
  const Ball enemy = world.ball(in_reach[0]);
  const Vec2 toward = enemy.position() - tower.circle().centre;
  const Vec2 shot = toward * (40 / length(toward)) + enemy.velocity();  // which leads it
  world.add(Ball{.x = tower.x,
                 .y = tower.y,
                 .r = 2,
                 .vx = shot.x,
                 .vy = shot.y,
                 .layer = bullets,
                 .mask = enemies});
}

int main() {
  World world({.settings = {.width = 2000, .gravity = 0}});
  for (const double x : {500, 1000}) {
    world.add(Range{.x = x, .y = 500, .r = 250, .mask = enemies});
    world.add(Ball{.x = x, .y = 450, .r = 45, .pinned = true, .layer = friends});
  }
  for (const double x : {300, 250, 200, 150, 100})
    world.add(Ball{.x = x, .y = 300, .vx = 2, .layer = enemies});
  world.report_hits();

  while (world.frame() < 600) {
    if (world.frame() % 80 == 0) {
      for (const Range& tower : world.ranges()) fire(world, tower);
    }
    world.step();
    for (const Hit& hit : world.take_hits()) {
      // Of two balls `other` is the younger, and one may be gone after an earlier hit.
      const Id bullet = hit.kind == Kind::ball ? hit.other : hit.ball;
      if (!world.has(Kind::ball, bullet) || world.ball(bullet).layer != bullets) continue;
      world.remove(Kind::ball, bullet);
      if (hit.kind != Kind::ball || !world.has(Kind::ball, hit.ball)) continue;
      world.remove(Kind::ball, hit.ball);
      std::printf("frame %.1f: bullet %u hits enemy %u\n", hit.time, bullet, hit.ball);
    }
  }
}
