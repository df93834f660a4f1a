// What the page's scripts call.
#include <emscripten.h>

#include <chrono>

#include "app/commands/commands.hpp"
#include "app/files/data_formats.hpp"
#include "app/run.hpp"

namespace ballpit::app {
namespace {

/// A result as text, or an error's message after a "!". Good until the next call.
template <class Action>
const char* answer(Action action) {
  static std::string text;
  try {
    text = action();
  } catch (const std::exception& error) {
    text = std::string("!") + error.what();
  }
  return text.c_str();
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE const char* open_window(const char* scene) {
  return answer([&] {
    window_command({.scene = scene}, {});
    return std::string();
  });
}

EMSCRIPTEN_KEEPALIVE const char* run_scene(const char* scene, double frames) {
  return answer([&] {
    Run run(load_scene(scene), {});
    const auto start = std::chrono::steady_clock::now();
    for (double frame = 0; frame < frames; ++frame) run.step();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    return result_json(run.world().measures(), run.world().hash(),
                       time.count() / std::max(frames, 1.0), {});
  });
}
}

}  // namespace ballpit::app
