// Reads any bytes as a scene or a table, runs a few frames of what loads, and saves and reloads it.
// An Error is the right answer to bad input; anything else that goes wrong is a finding.
#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "app/loading.hpp"
#include "ballpit/history/playback.hpp"
#include "ballpit/history/setup_keys.hpp"
#include "ballpit/instruments/probe_traces.hpp"
#include "ballpit/io/scene_file.hpp"
#include "ballpit/io/text_file.hpp"
#include "ui/draw/picture.hpp"

namespace ballpit::app {
namespace {

/// A large scene is slow without being wrong.
bool is_small(const Experiment& experiment) {
  const auto few = [](const Fill& fill) { return fill.count <= 200; };
  return experiment.scene.fills.size() <= 4 && std::ranges::all_of(experiment.scene.fills, few);
}

std::optional<Experiment> run_briefly(std::string bytes) {
  const std::string text = decode_text(std::move(bytes), "fuzz");
  const SceneFile file = BALLPIT_READER(text, "fuzz");
  if (!is_small(file.experiment)) return std::nullopt;
  Playback playback{World(file.experiment.scene)};
  for (int frame = 0, steps = 0; frame < 4; ++frame) {
    // Brought forward, as few edits would be due so soon.
    std::vector<TimedEdit> edits = file.experiment.edits;
    for (TimedEdit& edit : edits)
      edit.frame = file.experiment.scene.progress.frame + edit.frame % 4;
    playback.catch_up(edits);
    const Measures now = playback.world.measures();
    if (!std::isfinite(now.error)) std::abort();
    if (now.balls > 1000) return std::nullopt;
    while (!playback.world.substep()) {
      if (++steps > 100) return std::nullopt;
    }
  }
  const ui::Moment moment(playback.world);
  ui::Canvas canvas;
  canvas.resize(32, 32);
  ui::draw({moment, ui::Camera::fitting(moment.box(), {32, 32})}, canvas);
  Meter meter(playback.world);
  ProbeTraces(file.experiment.view, playback.world.frame(), true).observe(meter);
  Experiment end{.title = file.experiment.title,
                 .about = file.experiment.about,
                 .scene = moment.scene,
                 .view = file.experiment.view};
  freeze(end, SetupKeys(file.experiment));
  return end;
}

void try_bytes(std::string bytes) {
  std::optional<Experiment> end;
  try {
    end = run_briefly(std::move(bytes));
  } catch (const Error&) {
    return;
  }
  if (!end) return;
  const Scene reloaded = parse_scene_file(experiment_text(*end), "saved").experiment.scene;
  if (World(reloaded).hash() != World(end->scene).hash()) std::abort();
}

}  // namespace
}  // namespace ballpit::app

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  ballpit::app::try_bytes({data, size});
  return 0;
}
