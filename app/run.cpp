#include "app/run.hpp"

#include <utility>

#include "app/interrupt.hpp"
#include "ballpit/io/scene_warnings.hpp"
#include "ballpit/support/text.hpp"

namespace ballpit::app {

Run::Run(SceneFile file, const SceneOptions& options, std::optional<double> least_hit_speed)
    : file_(std::move(file)),
      playback_{World()},
      scale_{file_.scale().units, options.si},
      message_scale_{scale_.units, options.si || file_.scale().si} {
  try {
    apply_settings(file_, options.settings);
    keys_ = SetupKeys(file_.experiment);
    playback_.world = World(std::exchange(file_.experiment.scene, {}));
    playback_.world.set_threads(options.threads);
    first_frame_ = playback_.world.frame();
    ask_for(reports_for(file_.experiment), playback_.world);
    if (least_hit_speed) playback_.world.report_hits(*least_hit_speed);
    playback_.catch_up(file_.experiment.edits, interrupted);
    if (interrupted()) throw Interrupted();
  } catch (const Error& error) {
    throw file_.located(error);
  }
}

bool Run::step() {
  try {
    do {
      if (interrupted()) return false;
    } while (!world().substep());
    playback_.catch_up(file_.experiment.edits, interrupted);
    return !interrupted();
  } catch (const Error& error) {
    throw file_.located(error);
  }
}

Experiment Run::remainder() const {
  Experiment rest = playback_.rest_of(file_.experiment);
  if (playback_.world.frame() > first_frame_) freeze(rest, keys_);
  return rest;
}

std::vector<Warning> Run::warnings() const {
  std::vector<Warning> all;
  all.reserve(file_.warnings.size());
  for (const std::string& text : file_.warnings) {
    std::string kind = text.substr(0, text.rfind(" (and "));
    std::erase_if(kind, [](char c) { return c >= '0' && c <= '9'; });
    all.push_back({kind, text});
  }
  if (const std::int64_t crushed = playback_.world.balls_crushed(); crushed > 0)
    all.push_back({"crushed", crushed_warning(crushed)});
  return all;
}

}  // namespace ballpit::app
