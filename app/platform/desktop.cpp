#include <SDL.h>

#include <thread>

#include "app/platform/platform.hpp"

namespace ballpit::app::platform {

void run_loop(std::function<bool()>
                  turn) {  // NOLINT(performance-unnecessary-value-param): a browser keeps it
  while (turn()) {
  }
}

bool await_input() {
  SDL_WaitEventTimeout(nullptr, 1000);
  return true;
}

void hold_until(std::chrono::steady_clock::time_point time) { std::this_thread::sleep_until(time); }

}  // namespace ballpit::app::platform
