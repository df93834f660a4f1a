// Prints the tables of docs/performance.md. Name some sections to run only those.
#include <fmt/format.h>

#include <cmath>
#include <map>

#include "app/files/data_formats.hpp"
#include "app/files/scene_writer.hpp"
#include "app/run.hpp"
#include "bench/peers.hpp"
#include "bench/workloads.hpp"
#include "physics/text.hpp"
#include "physics/timeline.hpp"
#include "tests/support/process.hpp"
#include "ui/draw/picture.hpp"

namespace ballpit::bench {
namespace {

Trial run_ballpit(const Scene& start, int threads) {
  Trial trial;
  // Some seconds in all, as the peers get, so that one slow moment does not decide the median.
  const long runs = std::clamp(std::lround(3e5 / static_cast<double>(start.balls.size())), 1L, 15L);
  for (long run = 0; run < runs; ++run) {
    World world(start);
    world.set_threads(threads);
    const std::vector<double> block_ms = time_frames(full_warm_up, [&] {
      world.step();
      world.take_events();
    });
    trial.block_ms.insert(trial.block_ms.end(), block_ms.begin(), block_ms.end());
    trial.end = world.snapshot();
  }
  return trial;
}

/// One workload's rows. Ballpit on two threads comes first, and the others are set against it.
class Rows {
 public:
  Rows(const std::string& name, int balls, const Rows* baseline = nullptr)
      : start(World(workload(name, balls)).snapshot()),
        label_(fmt::format("{} | {}", name, with_commas(balls))) {
    const Trial trial = run_ballpit(start, 2);
    substeps = trial.end.progress.substeps;
    ms_ = median(trial.block_ms);
    print("Ballpit", trial, baseline != nullptr ? baseline->ms_ : ms_);
  }

  void add(const std::string& engine, const Trial& trial) const { print(engine, trial, ms_); }

  Scene start;
  int substeps = 0;

 private:
  void print(const std::string& engine, const Trial& trial, double baseline_ms) const {
    const Quality quality = quality_of(start, trial.end);
    const double ms = median(trial.block_ms);
    fmt::print("| {} | {} | {:.{}g} | {:.3g} | {}{} | {} |\n", label_, engine, ms, ms < 999 ? 3 : 5,
               ms / baseline_ms, quality.text, quality.met ? "" : " (not met)",
               engine.starts_with("Ballpit") ? app::hash_text(World(trial.end).hash()) : "");
  }

  std::string label_;
  double ms_ = 0;
};

void print_header() {
  fmt::print(
      "\n| workload | balls | engine | ms a frame | ratio | quality | hash |\n"
      "| --- | ---: | --- | ---: | ---: | --- | --- |\n");
}

void peers() {
  start_chipmunk();
  print_header();
  for (const std::string name : {"pile", "gas"}) {
    for (const int balls : {10'000, 100'000}) {
      const Rows rows(name, balls);
      const int warm_up = balls > 10'000 ? 120 : full_warm_up;
      const std::string note = warm_up < full_warm_up ? fmt::format(", warm-up {}", warm_up) : "";
      rows.add("Ballpit, one thread", run_ballpit(rows.start, 1));
      if (name == "pile") rows.add("LAMMPS", run_lammps(rows.start, rows.substeps));
      rows.add("Box2D" + note, run_box2d(rows.start, warm_up));
      rows.add("Chipmunk" + note, run_chipmunk(rows.start, warm_up));
    }
  }
}

void scaling() {
  print_header();
  for (const std::string name : {"pile", "gas"}) {
    const Rows small(name, 10'000);
    const Rows large(name, 100'000, &small);
    const Rows huge(name, 1'000'000, &large);
  }
}

void variations() {
  print_header();
  for (const int balls : {10'000, 100'000}) {
    const Rows pile("pile", balls);
    const Rows friction("friction", balls, &pile);
    const Rows gas("gas", balls);
    for (const std::string name : {"mixed", "sparse", "obstacles"})
      const Rows varied(name, balls, &gas);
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
  const Experiment classic = app::load_scene("classic").experiment;
  World fifty(classic.scene);
  fmt::print("| a frame of `classic` | {:.2g} µs |\n",
             1000 * median(time_frames(full_warm_up, [&] { fifty.step(); })));

  Timeline timeline(classic, 256 << 20);
  timeline.seek(36'000);
  double slowest = 0;
  for (int frame = 35'999; frame > 0; frame -= 173)
    slowest = std::max(slowest, milliseconds_for([&] { timeline.seek(frame); }));
  fmt::print("| the slowest of 209 seeks in ten minutes of `classic` | {:.2g} ms |\n", slowest);

  const World crowd(workload("gas", 100'000));
  ui::Canvas canvas;
  canvas.resize(1280, 720);
  const World avalanche(app::load_scene("avalanche").experiment.scene);
  fmt::print("| drawing `avalanche` at 1280x720 | {:.2g} ms |\n", median_ms([&] {
               const ui::Still still(avalanche);
               ui::draw({still, ui::Camera::fitting(still.box(), {1280, 720})}, canvas);
             }));

  const testing::Folder folder;
  fmt::print("| saving 100,000 balls | {:.0f} ms |\n", median_ms([&] {
               folder.write("saved.toml", app::scene_text({.scene = crowd.snapshot()}));
             }));
  fmt::print("| loading them | {:.0f} ms |\n",
             median_ms([&] { const app::Run run(app::load_scene(folder / "saved.toml"), {}); }));

  for (const std::string name : {"pile", "gas"}) {
    folder.write("million.toml", app::scene_text({.scene = workload(name, 1'000'000)}));
    // Through GNU time, because a child's peak would count the memory of its parent.
    const testing::Result result =
        folder.run({"time", "-f", "%M", BALLPIT_PROGRAM, "run", "million.toml", "--frames", "60"});
    fmt::print("| peak memory of `ballpit run` on the {} of 1,000,000 | {:.0f} bytes a ball |\n",
               name, std::stod(result.err) * 1024 / 1e6);
  }
}

void run_sections(std::vector<std::string> names) {
  const std::map<std::string, void (*)()> sections{
      {"peers", peers}, {"scaling", scaling}, {"variations", variations}, {"chores", chores}};
  if (names.empty()) names = {"peers", "scaling", "variations", "chores"};
  if (names.size() == 2 && parse_number(names[1])) {
    const Rows rows(names[0], std::stoi(names[1]));
    rows.add("Ballpit, one thread", run_ballpit(rows.start, 1));
    if (names[0] == "pile") rows.add("LAMMPS", run_lammps(rows.start, rows.substeps));
    return;
  }
  for (const std::string& name : names) {
    if (!sections.contains(name))
      throw Error("give some of peers, scaling, variations and chores, or WORKLOAD BALLS");
    sections.at(name)();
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
