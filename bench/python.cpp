#include "bench/python.hpp"

#include <fmt/format.h>

#include <numeric>
#include <sstream>

#include "app/files/data_formats.hpp"
#include "ballpit/io.hpp"
#include "bench/timing.hpp"
#include "bench/workloads.hpp"
#include "tests/support/process.hpp"

namespace ballpit::bench {
namespace {

constexpr double pull = 1e-6;  // toward the middle, for each px; as in loops.py

/// In each frame: step, read every position, and kick every ball.
std::pair<double, std::uint64_t> loop_in_cpp(const Scene& scene) {
  World world(scene);
  world.set_threads(1);
  const Vec2 middle = Vec2{scene.settings.width, scene.settings.height} / 2;
  std::vector<Id> ids(scene.balls.size());
  std::iota(ids.begin(), ids.end(), 0);
  std::vector<Vec2> impulses(ids.size());
  const double ms = median(time_frames([&] {
    world.step();
    const BallView view = world.ball_view();
    // In order of id, so that the ledger adds up to the same bits.
    for (std::size_t i = 0; i < view.size(); ++i)
      impulses[view.id(i)] = (middle - view.positions[i]) * pull;
    world.kick(ids, impulses);
  }));
  return {ms, world.hash()};
}

}  // namespace

void python_table() {
  const Scene scene = World(workload("solid gas", 10'000)).snapshot();
  const testing::Folder folder;
  folder.write("gas.toml", scene_text(scene));
  const auto in_python = [&](const std::string& task) {
    const testing::Result result =
        folder.run({BALLPIT_SOURCE_DIR "/scripts/python", BALLPIT_SOURCE_DIR "/bench/loops.py",
                    task, "gas.toml"});
    if (result.status != 0) throw Error("Python failed: " + result.err);
    std::pair<double, std::string> found;
    std::istringstream(result.out) >> found.first >> found.second;
    return found;
  };
  std::vector<double> cpp;
  std::vector<double> python;
  std::vector<double> peer;
  for (int round = 0; round < 5; ++round) {
    const auto [there, hash_there] = in_python("ballpit");
    const auto [here, hash_here] = loop_in_cpp(scene);
    if (app::hash_text(hash_here) != hash_there) throw Error("Python ends at another hash");
    cpp.push_back(here), python.push_back(there), peer.push_back(in_python("pymunk").first);
  }
  const double own = median(python);
  const double pymunk = median(peer);
  const auto [one, hash_of_one] = in_python("1");
  const auto [two, hash_of_two] = in_python("2");
  World first(load_scene("classic"));
  for (int frame = 0; frame < 6000; ++frame) first.step();
  if (hash_of_one != app::hash_text(first.hash()) || hash_of_two != hash_of_one)
    throw Error("a small world ends at another hash");
  fmt::print(
      "\n| task | ms | ratio |\n| --- | ---: | ---: |\n| a frame of the loop, in C++ | {:.3g} | |\n"
      "| in Python | {:.3g} | {:.2f} times C++ |\n| with pymunk | {:.3g} | {:.2f} times Ballpit |\n"
      "| 64 small worlds, one thread | {:.0f} | |\n| two threads | {:.0f} | {:.2f} times as fast "
      "|\n",
      median(cpp), own, own / median(cpp), pymunk, pymunk / own, one, two, one / two);
}

}  // namespace ballpit::bench
