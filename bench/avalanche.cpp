// By `perf`, the time goes to the pairs that touch (19%), sifting those from the lists (13%),
// rebuilding the lists (18%), free balls (16%) and watching for balls that reach their cores (22%).
#include "bench/avalanche.hpp"

#include <fmt/format.h>

#include <cmath>
#include <filesystem>
#include <numeric>

#include "app/loading.hpp"
#include "ballpit/world.hpp"
#include "bench/timing.hpp"
#include "tests/support/process.hpp"

namespace ballpit::bench {
namespace {

constexpr int frames_a_second = 60;
constexpr int seconds = 10;
constexpr int frames = frames_a_second * seconds;
constexpr const char* scene_path = BALLPIT_SOURCE_DIR "/scenes/avalanche.toml";

void print_run(const std::string& what, double ms, const std::string& remark) {
  fmt::print("| {} | {:.3g} | {:.3g} | {} |\n", what, ms, 1000.0 / frames_a_second / ms, remark);
}

void against_the_clock() {
  World world(load_scene_file(scene_path).experiment.scene);
  world.set_threads(2);
  const Measures start = world.measures();
  std::vector<double> second_ms(seconds);
  for (double& each : second_ms) {
    each = milliseconds_for([&] {
      for (int frame = 0; frame < frames_a_second; ++frame) world.step();
    });
  }
  const Measures end = world.measures();
  const double error = end.error / start.energy;
  const bool met = end.balls == start.balls && std::abs(error) <= 0.01;
  print_run("frames 1 to 600", std::reduce(second_ms.begin(), second_ms.end()) / frames,
            fmt::format("{} balls lost, error {:+.2f}%{}", start.balls - end.balls, 100 * error,
                        met ? "" : " (not met)"));
  print_run("the slowest second", std::ranges::max(second_ms) / frames_a_second, "");
}

/// Leaves out the time to start and to load the scene.
double frame_ms_of(const std::string& program) {
  const testing::Folder folder;
  const auto run = [&](int count) {
    return milliseconds_for([&] {
      const testing::Result result = folder.run(
          {program, "run", scene_path, "--threads", "2", "--frames", std::to_string(count)});
      if (result.status != 0) throw Error(program + " failed: " + result.err);
    });
  };
  const double loading = run(0);
  return (run(frames) - loading) / frames;
}

void against_program(const std::string& other) {
  std::vector<double> ours;
  std::vector<double> theirs;
  for (int round = 0; round < 3; ++round) {
    ours.push_back(frame_ms_of(BALLPIT_PROGRAM));
    theirs.push_back(frame_ms_of(std::filesystem::absolute(other)));
  }
  print_run("`ballpit run`, this build", median(ours), "");
  print_run("`ballpit run`, the other", median(theirs),
            fmt::format("{:.3g} times as long", median(theirs) / median(ours)));
}

}  // namespace

void avalanche_table(const std::optional<std::string>& other_program) {
  if (other_program && !std::filesystem::is_regular_file(*other_program))
    throw Error("there is no program at " + *other_program);
  fmt::print("\n| avalanche | ms a frame | times real time | |\n| --- | ---: | ---: | --- |\n");
  against_the_clock();
  if (other_program) against_program(*other_program);
}

}  // namespace ballpit::bench
