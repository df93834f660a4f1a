#include "bench/workloads.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/loading.hpp"

namespace ballpit::bench {
namespace {

Scene scene_file(const std::string& name) {
  return load_scene_file(BALLPIT_SOURCE_DIR "/bench/scenes/" + name + ".toml").experiment.scene;
}

Scene pile(int balls) {
  Scene scene = scene_file("pile");
  scene.settings.width *= static_cast<double>(balls) / scene.fills[0].count;
  scene.fills[0].count = balls;
  return scene;
}

Scene gas(int balls) {
  Scene scene = scene_file("gas");
  Fill& fill = scene.fills[0];
  const double columns = std::ceil(std::sqrt(balls));
  scene.settings.width = columns * fill.pitch.value_or(0);
  scene.settings.height = std::ceil(balls / columns) * fill.pitch.value_or(0);
  fill.count = balls;
  fill.to = {scene.settings.width, scene.settings.height};
  return scene;
}

/// 400 each of pinned balls, segments and ranges.
void add_obstacles(Scene& scene) {
  constexpr int across = 20;
  const Vec2 cell = Vec2{scene.settings.width, scene.settings.height} / across;
  for (int row = 0; row < across; ++row) {
    for (int column = 0; column < across; ++column) {
      const Vec2 at{(column + 0.3) * cell.x, (row + 0.3) * cell.y};
      scene.balls.push_back({.x = at.x, .y = at.y, .r = 6, .pinned = true});
      scene.segments.push_back({at + Vec2{20, 10}, at + Vec2{45, 35}});
      scene.ranges.push_back({.x = at.x, .y = at.y, .r = 30});
    }
  }
}

}  // namespace

Scene workload(const std::string& name, int balls) {
  Scene scene = name.ends_with("pile") || name == "friction" ? pile(balls) : gas(balls);
  Settings& settings = scene.settings;
  if (name == "friction") {
    settings.friction = 0.3;
    settings.spring *= 1.1;  // fewer contacts share the load, and the bar on overlap is the same
  } else if (name == "mixed") {
    scene.balls.push_back(
        {.x = settings.width / 2, .y = settings.height / 2, .r = 300, .mass = 3600});
  } else if (name == "sparse") {
    settings.width *= 100;
    settings.height *= 100;
  } else if (name == "obstacles") {
    add_obstacles(scene);
  } else if (name == "bullet") {
    scene.balls.push_back(
        {.x = settings.width / 2, .y = settings.height / 2, .r = 5, .vx = 32, .vy = 24});
    scene.balls.back().mask = 0;
  } else if (name == "default pile" || name == "default gas") {
    settings.contact_steps = Settings{}.contact_steps;
  } else if (name == "solid pile") {
    settings.spring = solid;
    settings.contact_steps = Settings{}.contact_steps;
  } else if (name == "solid gas") {
    const double side = 22 * std::sqrt(balls);
    return {.settings = {.width = side, .height = side, .gravity = 0, .bounce = 1},
            .fills = {{.count = balls, .layout = Layout::grid, .r = 4, .r_max = 6, .spread = 3}}};
  } else if (name != "pile" && name != "gas") {
    throw Error("there is no workload " + name);
  }
  return scene;
}

// At 8 m/s, with 2 mm to the px.
Scene pool_break() {
  Scene scene{{.width = 1270,
               .height = 635,
               .gravity = 0,
               .bounce = 0.8,
               .restitution = 0.95,
               .drag = 0.01},
              {{.x = 320, .y = 318, .r = 14.3, .vx = 67}}};
  for (int row = 0; row < 5; ++row) {
    for (int place = 0; place <= row; ++place)
      scene.balls.push_back(
          {.x = 950 + 24.855 * row, .y = 317.5 + 28.7 * (place - row / 2.0), .r = 14.3});
  }
  return scene;
}

Scene falling_heap() {
  return {.settings = {.restitution = 0.3},
          .fills = {{.count = 1400, .layout = Layout::grid, .r = 8, .r_max = 11, .spread = 0.5}}};
}

Scene drum(double size, std::uint64_t seed) {
  const Settings settings{.width = 2720 * size,
                          .height = 2720 * size,
                          .spring = 14 * size,
                          .bounce = 0.3,
                          .restitution = 0.3,
                          .friction = 0.5,
                          .contact_steps = 12,
                          .seed = seed};
  const Fill whole_box{.count = static_cast<int>(30'000 * size * size),
                       .layout = Layout::staggered,
                       .r = 4,
                       .r_max = 6,
                       .pitch = 12.2,
                       .jitter = 0.1,
                       .shuffle = true};
  Scene scene = World({.settings = settings, .fills = {whole_box}}).snapshot();
  const Arc ring{
      .x = 1360 * size, .y = 1360 * size, .r = 1350 * size, .spin = 0.002 / std::sqrt(size)};
  scene.arcs = {ring};
  std::erase_if(scene.balls, [&](const Ball& ball) {
    return length(ball.position() - Vec2{ring.x, ring.y}) > ring.r - 7;
  });
  std::ranges::sort(scene.balls, std::greater{}, &Ball::y);
  scene.balls.resize(static_cast<std::size_t>(std::lround(20'000 * size * size)));
  std::ranges::sort(scene.balls, {}, &Ball::id);
  return scene;
}

Quality quality_of(const Scene& start, const Scene& end, bool rigid) {
  const World world(end);
  const Measures last = world.measures();
  Quality quality;
  if (start.settings.spring == solid) {
    double deepest = 0;
    for (const Contact& contact : world.contacts())
      deepest = std::max(
          deepest, contact.overlap / std::min(world.ball(contact.a).r, world.ball(contact.b).r));
    quality = {fmt::format("deepest {:.1f}%", 100 * deepest), deepest <= 0.05};
  } else {
    quality = {fmt::format("overlap {:.4f}", last.overlap_mean),
               last.overlap_mean <= (start.settings.gravity != 0 ? 0.03 : 0.065)};
  }
  if (start.settings.gravity != 0)
    return {fmt::format("{}, speed {:.4f}", quality.text, last.speed_rms),
            quality.met && last.speed_rms <= 0.01};
  if (start.settings.drag > 0) return quality;
  const double drift = (rigid ? last.kinetic : last.energy) / World(start).measures().energy - 1;
  return {fmt::format("{}, energy {:+.2f}%", quality.text, 100 * drift),
          quality.met && std::abs(drift) <= (start.settings.spring == solid ? 1e-4 : 0.03)};
}

}  // namespace ballpit::bench
