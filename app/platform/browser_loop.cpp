// The window's turns, on the browser's animation frames. A hidden tab gets none, and so is idle.
#include <emscripten/eventloop.h>
#include <emscripten/html5.h>

#include "app/platform/browser_window.hpp"
#include "app/platform/platform.hpp"

namespace ballpit::app::platform {
namespace {

struct Loop {
  std::function<bool()> turn;  // empty once it has ended
  bool awaits_frame = false;
  bool is_seen = true;
  bool sleeps = false;
  bool alarm_rang = false;
  int alarm = 0;
} loop;

void run_turn() {
  if (loop.turn && !loop.turn()) loop.turn = nullptr;
}

void ask_for_frame() {
  if (!loop.turn || std::exchange(loop.awaits_frame, true)) return;
  emscripten_request_animation_frame(
      [](double /*time*/, void* /*data*/) {
        loop.awaits_frame = loop.sleeps = false;
        run_turn();
        if (!loop.sleeps) ask_for_frame();
        return false;
      },
      nullptr);
}

void run_unseen_turn() {
  Window::nudge();
  loop.is_seen = false;
  run_turn();
  loop.is_seen = true;
}

}  // namespace

void run_loop(std::function<bool()> turn) {
  loop.turn = std::move(turn);
  SDL_AddEventWatch(
      [](void* /*data*/, SDL_Event* /*event*/) {
        ask_for_frame();
        return 0;
      },
      nullptr);
  ask_for_frame();
}

bool await_input() {
  emscripten_clear_timeout(loop.alarm);
  if (std::exchange(loop.alarm_rang, false) || SDL_PollEvent(nullptr) != 0) return true;
  loop.sleeps = true;
  loop.alarm = emscripten_set_timeout(
      [](void* /*data*/) {
        loop.alarm_rang = true;
        ask_for_frame();
      },
      1000, nullptr);
  return false;
}

void hold_until(std::chrono::steady_clock::time_point /*time*/) {}

bool turn_is_seen() { return loop.is_seen; }

void catch_up(int more_turns) {
  while (loop.turn && SDL_PollEvent(nullptr) != 0) run_unseen_turn();
  for (int turn = 0; turn < more_turns; ++turn) run_unseen_turn();
}

}  // namespace ballpit::app::platform
