// Prints the tables of docs/performance.md. Name some sections to run only those.
#include <fmt/format.h>
#include <hwy/targets.h>

#include <cmath>
#include <utility>

#include "app/run.hpp"
#include "ballpit/history/timeline.hpp"
#include "ballpit/io/scene_file.hpp"
#include "ballpit/support/text.hpp"
#include "bench/avalanche.hpp"
#include "bench/cliffs.hpp"
#include "bench/cluster.hpp"
#include "bench/crowd.hpp"
#include "bench/drum.hpp"
#include "bench/edits.hpp"
#include "bench/grain.hpp"
#include "bench/peers.hpp"
#include "bench/python.hpp"
#include "bench/ropes.hpp"
#include "bench/solid.hpp"
#include "bench/workloads.hpp"
#include "tests/support/process.hpp"
#include "ui/draw/picture.hpp"

namespace ballpit::bench {
namespace {

Trial run_ballpit(const Scene& start, int threads) {
  Trial trial;
  // Some seconds in all, as the peers get, so that one slow moment does not decide the median.
  const double balls_in_all = start.settings.spring == solid ? 3e4 : 3e5;
  const long runs =
      std::clamp(std::lround(balls_in_all / static_cast<double>(start.balls.size())), 1L, 15L);
  for (long run = 0; run < runs; ++run) {
    World world(start);
    world.set_threads(threads);
    const std::vector<double> block_ms = time_frames([&] {
      world.step();
      world.take_events();
    });
    trial.block_ms.insert(trial.block_ms.end(), block_ms.begin(), block_ms.end());
    trial.end = world.snapshot();
  }
  return trial;
}

/// A workload, and Ballpit's run of it.
struct Timed {
  Timed(const std::string& name, int balls, int threads)
      : label(fmt::format("{} | {}", name, with_commas(balls))),
        start(World(workload(name, balls)).snapshot()),
        trial(run_ballpit(start, threads)) {}

  void print_row(const std::string& engine, const Trial& run, const Timed& baseline) const {
    const Quality quality = quality_of(start, run.end, engine == "Box2D" || engine == "Chipmunk");
    const double ms = median(run.block_ms);
    fmt::print("| {} | {} | {:.{}g} | {:.3g} | {}{} |\n", label, engine, ms, ms < 999 ? 3 : 5,
               ms / median(baseline.trial.block_ms), quality.text, quality.met ? "" : " (not met)");
  }
  void print_row(const Timed& baseline) const { print_row("Ballpit", trial, baseline); }

  std::string label;
  Scene start;
  Trial trial;
};

void print_header() {
  fmt::print(
      "\n| workload | balls | engine | ms a frame | ratio | quality |\n"
      "| --- | ---: | --- | ---: | ---: | --- |\n");
}

void peers() {
  start_chipmunk();
  print_header();
  for (const std::string name : {"pile", "gas"}) {
    const Timed ours(name, 10'000, 1);
    ours.print_row(ours);
    if (name == "pile")
      ours.print_row("LAMMPS", run_lammps(ours.start, ours.trial.end.progress.substeps, 1), ours);
    ours.print_row("Box2D", run_box2d(ours.start), ours);
    ours.print_row("Chipmunk", run_chipmunk(ours.start), ours);
  }
}

void solid_balls() {
  start_chipmunk();
  print_header();
  solid_table();
}

void pile_on_two_cores() {
  print_header();
  const Timed ours("pile", 10'000, 2);
  ours.print_row("Ballpit, two threads", ours.trial, ours);
  ours.print_row("LAMMPS, two processes",
                 run_lammps(ours.start, ours.trial.end.progress.substeps, 2), ours);
}

void drum_on_two_cores() {
  print_header();
  drum_rows();
}

void bullet() {
  print_header();
  for (const int balls : {10'000, 100'000}) {
    const Timed gas("gas", balls, 2);
    gas.print_row(gas);
    Timed("bullet", balls, 2).print_row(gas);
  }
}

void untuned() {
  print_header();
  for (const std::string name : {"pile", "gas"}) {
    const Timed tuned(name, 10'000, 2);
    Timed("default " + name, 10'000, 2).print_row(tuned);
  }
}

void scaling() {
  print_header();
  for (const std::string name : {"pile", "gas"}) {
    const Timed small(name, 10'000, 2);
    small.print_row(small);
    const Timed large(name, 100'000, 2);
    large.print_row(small);
    Timed(name, 1'000'000, 2).print_row(large);
  }
}

void solid_scaling() {
  print_header();
  solid_scaling_rows();
}

void variations() {
  print_header();
  for (const int balls : {10'000, 100'000}) {
    Timed("friction", balls, 2).print_row(Timed("pile", balls, 2));
    const Timed gas("gas", balls, 2);
    for (const std::string name : {"mixed", "sparse", "obstacles"})
      Timed(name, balls, 2).print_row(gas);
  }
}

void targets() {
  print_header();
  for (const std::string name : {"pile", "gas"}) {
    std::optional<Timed> best;
    std::string last;
    // Taking away the best that is left reaches each target in turn.
    for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
      hwy::GetChosenTarget().Update(left);
      if (std::exchange(last, simd_target()) == simd_target()) continue;
      const Timed timed(name, 3'000, 1);
      if (!best) best = timed;
      timed.print_row("Ballpit, " + last, timed.trial, *best);
    }
    hwy::GetChosenTarget().Update(hwy::SupportedTargets());
  }
}

template <class Action>
double median_ms(Action action) {
  std::vector<double> times(9);
  for (double& each : times) each = milliseconds_for(action);
  return median(times);
}

void chores() {
  fmt::print("\n| task | measured |\n| --- | ---: |\n");
  const Experiment classic = load_scene_file("classic").experiment;
  World fifty(classic.scene);
  fmt::print("| a frame of `classic` | {:.2g} µs |\n",
             1000 * median(time_frames([&] { fifty.step(); })));

  Timeline timeline(classic, 256 << 20);
  timeline.seek(36'000);
  double slowest = 0;
  for (int frame = 35'999; frame > 0; frame -= 173)
    slowest = std::max(slowest, milliseconds_for([&] { timeline.seek(frame); }));
  fmt::print("| the slowest of 209 seeks in ten minutes of `classic` | {:.2g} ms |\n", slowest);

  const World crowd(workload("gas", 100'000));
  ui::Canvas canvas;
  canvas.resize(1280, 720);
  const World avalanche(load_scene_file("avalanche").experiment.scene);
  fmt::print("| drawing `avalanche` at 1280x720 | {:.2g} ms |\n", median_ms([&] {
               const ui::Moment moment(avalanche);
               ui::draw({moment, ui::Camera::fitting(moment.box(), {1280, 720})}, canvas);
             }));

  const testing::Folder folder;
  fmt::print("| saving 100,000 balls | {:.0f} ms |\n", median_ms([&] {
               folder.write("saved.toml", experiment_text({.scene = crowd.snapshot()}));
             }));
  fmt::print("| loading them | {:.0f} ms |\n",
             median_ms([&] { const app::Run run(load_scene_file(folder / "saved.toml"), {}); }));

  for (const std::string name : {"pile", "gas", "solid pile", "solid gas"}) {
    folder.write("million.toml", experiment_text({.scene = workload(name, 1'000'000)}));
    // Through GNU time, because a child's peak would count the memory of its parent.
    const testing::Result result =
        folder.run({"time", "-f", "%M", BALLPIT_PROGRAM, "run", "million.toml", "--frames", "60"});
    fmt::print("| peak memory of `ballpit run` on the {} of 1,000,000 | {:.0f} bytes a ball |\n",
               name, std::stod(result.err) * 1024 / 1e6);
  }
}

void run_sections(const std::vector<std::string>& names) {
  const std::vector<std::pair<std::string_view, void (*)()>> sections{
      {"solid", solid_balls},
      {"peers", peers},
      {"scaling", scaling},
      {"solid-scaling", solid_scaling},
      {"variations", variations},
      {"edits", edits},
      {"targets", targets},
      {"chores", chores},
      {"grain", grain_table},
      {"crowd", crowd_table},
      {"calm", calm_crowd_table},
      {"cluster", cluster_table},
      {"cliffs", cliffs},
      {"pile", pile_on_two_cores},
      {"drum", drum_on_two_cores},
      {"drum-walls", drum_walls},
      {"bullet", bullet},
      {"ropes", ropes_table},
      {"python", python_table},
      {"default", untuned},
      {"avalanche", [] { avalanche_table({}); }}};
  const auto is_path = [](const std::string& word) { return word.find('/') != std::string::npos; };
  if (names.size() == 2 && names[0] == "avalanche" && is_path(names[1]))
    return avalanche_table(names[1]);
  if (names.size() == 2 && parse_number(names[1])) {
    const Timed two(names[0], std::stoi(names[1]), 2);
    two.print_row(two);
    const Timed one(names[0], std::stoi(names[1]), 1);
    return one.print_row("Ballpit, one thread", one.trial, two);
  }
  std::vector<std::string_view> known;
  known.reserve(sections.size());
  for (const auto& section : sections) known.push_back(section.first);
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) == 0)
      throw Error("there is no table " + quote(name) + "; " + suggest(name, known));
  }
  for (const auto& [name, print_table] : sections) {
    if (names.empty() || std::ranges::count(names, name) > 0) print_table();
  }
}

}  // namespace
}  // namespace ballpit::bench

int main(int argc, char** argv) {
  try {
    static_cast<void>(std::setvbuf(stdout, nullptr, _IOLBF, 0));
    ballpit::bench::run_sections({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "bench: %s\n", error.what()));
    return 2;
  }
}
