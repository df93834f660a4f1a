// What the page's scripts call, through web/program.js.
#include <emscripten.h>

#include <chrono>
#include <memory>

#include "app/files/data_formats.hpp"
#include "app/platform/browser.hpp"
#include "app/platform/browser_window.hpp"
#include "app/platform/platform.hpp"
#include "app/run.hpp"
#include "app/window/ball_limit.hpp"
#include "app/window/window.hpp"
#include "ballpit/io/builtin_scenes.hpp"

namespace ballpit::app {
namespace {

using Clock = std::chrono::steady_clock;

/// One call of ballpit.run(), which has nothing to do with the window.
struct ScriptedRun {
  ScriptedRun(SceneFile file, double count) : run(std::move(file), {}), frames(count) {}

  Run run;
  double frames;
  double done = 0;
  std::chrono::duration<double, std::milli> stepping{};
};

std::unique_ptr<Window> the_window;
std::unique_ptr<ScriptedRun> scripted;

/// A result as text, or an error's message after a "!". Good until the next call.
template <class Action>
const char* answer(Action action) {
  static std::string text;
  try {
    if constexpr (std::is_void_v<decltype(action())>) {
      action();
      text.clear();
    } else {
      text = action();
    }
  } catch (const std::bad_alloc&) {
    return "!the browser has run out of memory";
  } catch (const std::exception& error) {
    text = std::string("!") + error.what();
  }
  return text.c_str();
}

// clang-format off
EM_JS(void, report_stop, (const char* why), { Module.page.stop(UTF8ToString(why)); })
// clang-format on

/// What escapes a turn may have left the window in any state, so that is the end of it.
bool turn_or_stop() {
  const char* const problem = answer([] { the_window->turn(); });
  if (*problem == '\0') return true;
  const std::string why = problem + 1;
  answer([] { the_window->keep_work(); });
  report_stop(why.c_str());
  return false;
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE const char* largest_file_mib() {
  return answer([] { return std::to_string(browser::largest_file_mib); });
}

EMSCRIPTEN_KEEPALIVE const char* builtin_names() {
  return answer([] {
    std::string names;
    for (const BuiltinScene& scene : builtin_scenes()) names.append(scene.name).append(" ");
    return names;
  });
}

/// Fails, with the nearest name, unless there is such a scene.
EMSCRIPTEN_KEEPALIVE const char* check_builtin(const char* name) {
  return answer([&] { builtin_text(name); });
}

EMSCRIPTEN_KEEPALIVE const char* open_window(const char* state_folder) {
  return answer([&] {
    the_window = std::make_unique<Window>(
        WindowOptions{.history_mib = browser::history_mib, .state_folder = state_folder},
        SceneOptions{});
    platform::run_loop(turn_or_stop);
  });
}

EMSCRIPTEN_KEEPALIVE const char* open_scene(const char* scene) {
  return answer([&] { the_window->ask(ui::ask::Open{scene}); });
}

EMSCRIPTEN_KEEPALIVE const char* new_scene() {
  return answer([] { the_window->ask(ui::ask::NewScene{}); });
}

EMSCRIPTEN_KEEPALIVE const char* recover_work() {
  return answer([] { the_window->ask(ui::ask::Recover{}); });
}

EMSCRIPTEN_KEEPALIVE const char* tell(const char* text, int is_error) {
  return answer([&] { the_window->ask(ui::ask::Tell{text, is_error != 0}); });
}

/// For when the page is about to go. An edit may still be among the events, or waiting for the end
/// of a frame.
EMSCRIPTEN_KEEPALIVE const char* keep_work() {
  return answer([] {
    platform::catch_up(0);
    the_window->end_typing();
    platform::catch_up(platform::turns_to_settle);
    const Clock::time_point end = Clock::now() + std::chrono::milliseconds(500);
    while (the_window->session().has_waiting() && Clock::now() < end) platform::catch_up(1);
    the_window->keep_work();
  });
}

EMSCRIPTEN_KEEPALIVE const char* begin_run(const char* scene, double frames) {
  return answer([&] {
    scripted.reset();
    SceneFile file = load_scene_file(scene);
    check_ball_limit(file.experiment.scene);
    scripted = std::make_unique<ScriptedRun>(std::move(file), frames);
  });
}

/// Works for a moment. Gives nothing until the run is over, and then what `run --json` prints.
EMSCRIPTEN_KEEPALIVE const char* continue_run() {
  return answer([] {
    std::unique_ptr<ScriptedRun> own = std::move(scripted);  // so that a failure frees it
    World& world = own->run.world();
    const Clock::time_point end = Clock::now() + std::chrono::milliseconds(50);
    for (;; ++own->done) {
      check_ball_limit(world);
      if (own->done == own->frames) break;
      const Clock::time_point start = Clock::now();
      if (start > end) {
        scripted = std::move(own);
        return std::string();
      }
      own->run.step();
      own->stepping += Clock::now() - start;
      world.take_events();
    }
    return result_json(world.measures(), world.hash(),
                       own->stepping.count() / std::max(own->frames, 1.0), own->run.scale());
  });
}
}

}  // namespace ballpit::app
