#include "bench/solid.hpp"

#include <fmt/format.h>

#include <cmath>

#include "ballpit/support/text.hpp"
#include "bench/peers.hpp"
#include "bench/workloads.hpp"

namespace ballpit::bench {
namespace {

struct Entry {
  std::string name;
  Scene scene;
};

Scene with_spring(Scene scene, double spring) {
  scene.settings.spring = spring;
  return scene;
}

World on_one_thread(const Scene& scene) {
  World world(scene);
  world.set_threads(1);
  return world;
}

void print_row(const std::string& name, const std::string& engine, double ms, double first_ms,
               const Scene& start, const Scene& end) {
  const Quality quality = quality_of(start, end, engine != "Ballpit");
  fmt::print("| {} | {} | {} | {:.3g} | {:.3g} | {}{} |\n", name,
             with_commas(static_cast<double>(end.balls.size())), engine, ms, ms / first_ms,
             quality.text, quality.met ? "" : " (not met)");
}

struct Warm {
  double ms;
  Scene end;
};

/// Warms each up and has them take turns, so that a slow spell hits all alike.
std::vector<Warm> time_warm(const std::vector<Entry>& entries) {
  std::vector<World> worlds;
  for (const Entry& entry : entries) {
    World& world = worlds.emplace_back(entry.scene);
    while (world.frame() < warm_up - block_frames) world.step();
    world.set_threads(1);
    while (world.frame() < warm_up) world.step();
  }
  std::vector<std::vector<double>> times(worlds.size());
  for (int block = 0; block < blocks; ++block) {
    for (std::size_t i = 0; i < worlds.size(); ++i) {
      times[i].push_back(milliseconds_for([&] {
                           for (int frame = 0; frame < block_frames; ++frame) worlds[i].step();
                         }) /
                         block_frames);
    }
  }
  std::vector<Warm> all;
  all.reserve(worlds.size());
  for (std::size_t i = 0; i < worlds.size(); ++i)
    all.push_back({median(times[i]), worlds[i].snapshot()});
  return all;
}

/// The peers get the first.
void compare_warm(const std::vector<Entry>& entries) {
  const std::vector<Warm> runs = time_warm(entries);
  const double first_ms = runs[0].ms;
  for (std::size_t i = 0; i < runs.size(); ++i)
    print_row(entries[i].name, "Ballpit", runs[i].ms, first_ms, entries[i].scene, runs[i].end);
  const Scene start = World(entries[0].scene).snapshot();
  for (const auto& [engine, run] :
       {std::pair("Box2D", &run_box2d), std::pair("Chipmunk", &run_chipmunk)}) {
    const Trial trial = run(start);
    print_row(entries[0].name, engine, median(trial.block_ms), first_ms, start, trial.end);
  }
}

/// Times 600 frames from the start, three times in turn.
void compare_whole(const std::vector<Entry>& entries) {
  constexpr int frames = 600;
  std::vector<std::vector<double>> times(entries.size());
  std::vector<Scene> ends(entries.size());
  for (int round = 0; round < 3; ++round) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
      World world = on_one_thread(entries[i].scene);
      times[i].push_back(milliseconds_for([&] {
                           while (world.frame() < frames) world.step();
                         }) /
                         frames);
      ends[i] = world.snapshot();
    }
  }
  for (std::size_t i = 0; i < entries.size(); ++i)
    print_row(entries[i].name, "Ballpit", median(times[i]), median(times[0]), entries[i].scene,
              ends[i]);
}

}  // namespace

void solid_table() {
  const Scene gas = workload("solid gas", 10'000);
  Scene with_light_ball = gas;
  with_light_ball.balls = {{.x = 22, .y = 22, .r = 3, .vx = 2, .mass = 0.001}};
  compare_warm({{"solid gas", gas},
                {"with one very light ball", with_light_ball},
                {"at `spring = 5`", with_spring(gas, 5)}});
  compare_warm({{"solid pile, at rest", workload("solid pile", 10'000)},
                {"at `spring = 4.9`", workload("default pile", 10'000)}});
  compare_whole(
      {{"solid break", pool_break()}, {"at `spring = 20000`", with_spring(pool_break(), 20'000)}});
  compare_whole({{"solid heap, as it falls", falling_heap()}});
  compare_whole({{"solid pile, as it falls", workload("solid pile", 10'000)},
                 {"at `spring = 4.9`", workload("default pile", 10'000)}});
}

void solid_scaling_rows() {
  for (const std::string name : {"solid gas", "solid pile"}) {
    std::vector<Entry> entries;
    for (const int balls : {1'000, 10'000, 100'000})
      entries.push_back({name, workload(name, balls)});
    const std::vector<Warm> runs = time_warm(entries);
    for (std::size_t i = 0; i < runs.size(); ++i) {
      print_row(name, "Ballpit", runs[i].ms, runs[i == 0 ? 0 : i - 1].ms, entries[i].scene,
                runs[i].end);
    }
  }
}

}  // namespace ballpit::bench
