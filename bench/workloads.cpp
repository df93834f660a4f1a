#include "bench/workloads.hpp"

#include <fmt/format.h>

#include <cmath>

#include "app/loading.hpp"

namespace ballpit::bench {
namespace {

Scene scene_file(const std::string& name) {
  return app::load_scene(BALLPIT_SOURCE_DIR "/bench/scenes/" + name + ".toml").experiment.scene;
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
  Scene scene = name == "pile" || name == "friction" ? pile(balls) : gas(balls);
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
  } else if (name != "pile" && name != "gas") {
    throw Error("there is no workload " + name);
  }
  return scene;
}

Quality quality_of(const Scene& start, const Scene& end) {
  const Measures last = World(end).measures();
  if (start.settings.gravity != 0) {
    return {fmt::format("overlap {:.4f}, speed {:.4f}", last.overlap_mean, last.speed_rms),
            last.overlap_mean <= 0.03 && last.speed_rms <= 0.01};
  }
  const double drift = last.energy / World(start).measures().energy - 1;
  return {fmt::format("overlap {:.4f}, energy {:+.1f}%", last.overlap_mean, 100 * drift),
          last.overlap_mean <= 0.065 && std::abs(drift) <= 0.03};
}

}  // namespace ballpit::bench
