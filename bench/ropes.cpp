#include "bench/ropes.hpp"

#include <fmt/format.h>

#include "bench/timing.hpp"
#include "tests/support/tied_scenes.hpp"

namespace ballpit::bench {
namespace {

constexpr Settings soft_and_rough{.spring = 2, .restitution = 0.5, .friction = 0.4};

/// Held at one end and let go from level, in a box that suits its length.
Scene chain(Id links, bool slack) {
  const double scale = links / 40.0;
  Scene scene{soft_and_rough};
  scene.settings.width *= scale, scene.settings.height *= scale;
  const Vec2 anchor = Vec2{300, 100} * scale;
  for (Id i = 0; i < links; ++i) {
    scene.balls.push_back({.x = anchor.x + 10.0 * (i + 1), .y = anchor.y, .r = 4});
    scene.links.push_back(i == 0 ? Link{.ball = i, .anchor = anchor, .slack = slack}
                                 : Link{.ball = i, .other = i - 1, .slack = slack});
  }
  return scene;
}

Scene chain_on_the_floor(Id links) {
  Scene scene = chain(links, false);
  for (Ball& ball : scene.balls) ball.y = scene.settings.height - ball.r;
  scene.links[0].anchor->y = scene.balls[0].y;
  return scene;
}

Scene net() {
  constexpr Id side = 12;
  Scene scene{soft_and_rough};
  for (Id row = 0; row < side; ++row) {
    for (Id column = 0; column < side; ++column) {
      const Id id = row * side + column;
      scene.balls.push_back({.x = 400.0 + 20 * column, .y = 120.0 + 20 * row, .r = 6});
      if (column + 1 < side) scene.links.push_back({.ball = id, .other = id + 1});
      if (row + 1 < side) scene.links.push_back({.ball = id, .other = id + side});
    }
  }
  scene.links.push_back({.ball = 0, .anchor = Vec2{400, 100}});
  scene.links.push_back({.ball = side - 1, .anchor = Vec2{620, 100}});
  return scene;
}

Scene plank() {
  Scene scene{{.gravity = 0.2, .spring = 30, .bounce = 0.1, .restitution = 0.2, .friction = 0.6}};
  scene.settings.rolling = 1, scene.settings.contact_steps = 8;
  for (Id i = 0; i < 16; ++i) {
    const Id row = i / 2;
    scene.balls.push_back({.x = 95.0 + 10 * (i % 2), .y = 715.0 - 10 * row, .r = 5});
    if (i > 0) scene.links.push_back({.ball = i - 1, .other = i});
    if (i > 1) scene.links.push_back({.ball = i - 2, .other = i});
  }
  return scene;
}

/// Returns the time for each link.
double print_links(std::string_view name, const Scene& scene, double base_ms) {
  constexpr int frames = 300;
  World world(scene);
  world.set_threads(1);
  const double start = world.measures().energy;
  double ms = 0;
  double worst = 0;
  double most_energy = start;
  while (world.frame() < frames) {
    ms += milliseconds_for([&] { world.step(); }) / frames;
    worst = std::max(worst, testing::worst_length(world));
    most_energy = std::max(most_energy, world.measures().energy);
  }
  const double link_ms = ms / static_cast<double>(scene.links.size());
  fmt::print("| {} | {} | {:.3g} | {:.2f} | length off by {:.1g} px, energy {:+.3f}% |\n", name,
             scene.links.size(), ms, base_ms > 0 ? link_ms / base_ms : 1, worst,
             100 * (most_energy / start - 1));
  return link_ms;
}

}  // namespace

void ropes_table() {
  fmt::print(
      "\n| scene | links | ms a frame | ratio a link | at worst |\n"
      "| --- | ---: | ---: | ---: | --- |\n");
  const double rod_ms = print_links("chain of rods", chain(40, false), 0);
  print_links("chain of ropes", chain(40, true), rod_ms);
  print_links("net", net(), rod_ms);
  print_links("braced plank on the floor", plank(), rod_ms);
  print_links("chain of rods", chain(400, false), rod_ms);
  print_links("chain of ropes", chain(400, true), rod_ms);
  for (const Id links : {40, 400})
    print_links("chain on the floor", chain_on_the_floor(links), rod_ms);
}

}  // namespace ballpit::bench
