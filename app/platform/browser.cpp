// The host is a page. Its side of these calls is in web/.
#include <SDL.h>
#include <emscripten.h>

#include "app/platform/platform.hpp"

namespace ballpit::app::platform {

void run_loop(std::function<bool()> turn) {
  static std::function<bool()> kept;
  kept = std::move(turn);
  // A hidden tab gets no animation frames, and so is idle.
  emscripten_set_main_loop(
      [] {
        if (!kept()) emscripten_cancel_main_loop();
      },
      0, false);
}

bool await_input() { return SDL_PollEvent(nullptr) != 0; }

void hold_until(std::chrono::steady_clock::time_point /*time*/) {}

}  // namespace ballpit::app::platform
