#include "bench/cluster.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>

#include "ballpit/support/random.hpp"
#include "ballpit/support/turning.hpp"
#include "ballpit/world.hpp"
#include "bench/timing.hpp"
#include "tests/support/process.hpp"

namespace ballpit::bench {
namespace {

constexpr int stars = 2000;

Scene cluster() {
  constexpr double radius = 1000;
  Scene scene{{.width = 8000, .height = 8000, .gravity = 0, .bounce = 1, .gravitation = 10}};
  Random random(1);
  for (int i = 0; i < stars; ++i) {
    const double share = (i + 0.5) / stars;  // of the mass, that is further in
    const Vec2 way = direction_at(random.uniform(0, 1));
    const double distance = radius * std::sqrt(share);
    const Vec2 at = Vec2{4000, 4000} + way * distance;
    const Vec2 velocity =
        perpendicular(way) * std::sqrt(scene.settings.gravitation * stars * share / distance);
    scene.balls.push_back({.x = at.x, .y = at.y, .r = 2, .vx = velocity.x, .vy = velocity.y});
  }
  return scene;
}

/// Its leapfrog works out the forces once a step.
double rebound_ms(const Scene& scene, const char* python) {
  const testing::Folder folder;
  std::string table;
  for (const Ball& it : scene.balls)
    table += fmt::format("{} {} {} {}\n", it.x, it.y, it.vx, it.vy);
  folder.write("stars.txt", table);
  const testing::Result result = folder.run({python, "-c",
                                             fmt::format(R"(
import rebound, statistics, timeit
stars = rebound.Simulation()
stars.G, stars.softening, stars.dt, stars.integrator = {}, 2, 0.1, "leapfrog"
for row in open("stars.txt"):
    stars.add(m=1, **dict(zip(("x", "y", "vx", "vy"), map(float, row.split()))))
stars.steps(100)
print(statistics.median(timeit.repeat(lambda: stars.steps(40), number=1, repeat=5)) * 1000 / 40)
)",
                                                         scene.settings.gravitation)});
  if (result.status != 0) throw Error("REBOUND failed: " + result.err);
  return std::stod(result.out);
}

}  // namespace

void cluster_table() {
  const char* const python = std::getenv("REBOUND_PYTHON");
  const double peer = python != nullptr ? rebound_ms(cluster(), python) : NAN;
  fmt::print(
      "\n| cluster | ms for the forces once | ratio | quality |\n| --- | ---: | ---: | --- |\n"
      "| REBOUND | {:.3g} | 1 | |\n",
      peer);
  for (const int threads : {1, 2}) {
    World world(cluster());
    world.set_threads(threads);
    const double energy = world.measures().energy;
    double steps = 0;
    const std::vector<double> blocks_ms = time_frames([&] {
      world.step();
      if (world.frame() > warm_up) steps += static_cast<double>(world.parts().progress.substeps);
    });
    steps /= blocks * block_frames;
    const double change = std::abs(world.measures().energy / energy - 1);
    fmt::print(
        "| Ballpit, {} | {:.3g} | {:.2g} | {:.0f} steps a frame; energy within {:.2g}%{} |\n",
        threads == 1 ? "one thread" : "two threads", median(blocks_ms) / steps,
        median(blocks_ms) / steps / peer, steps, 100 * change, change < 1e-3 ? "" : " (not met)");
  }
}

}  // namespace ballpit::bench
