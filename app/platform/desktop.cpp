#include <SDL.h>

#include <cstdlib>
#include <string>
#include <thread>

#include "app/files/output_file.hpp"
#include "app/platform/platform.hpp"

namespace ballpit::app::platform {

ui::Host host() { return {}; }

// Where Wayland cannot be running, its library would print a complaint of its own.
void prepare_display() {
  for (const char* name : {"XDG_RUNTIME_DIR", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"}) {
    if (const char* const value = std::getenv(name); value != nullptr && *value != '\0') return;
  }
  std::string drivers;
  for (int i = 0; i < SDL_GetNumVideoDrivers(); ++i) {
    const std::string driver = SDL_GetVideoDriver(i);
    if (driver != "wayland") drivers += driver + ",";
  }
  SDL_SetHint("SDL_VIDEODRIVER", drivers.c_str());  // the variable of that name still wins
}

std::optional<double> exact_density() { return std::nullopt; }
void attach(Window& /*window*/) {}
void show_keyboard(bool /*shown*/) {}
double covered_height() { return 0; }
void show_controls(const ui::Controls& /*controls*/) {}
bool may_make_sound() { return true; }

// NOLINTNEXTLINE(performance-unnecessary-value-param): a browser keeps it
void run_loop(std::function<bool()> turn) {
  while (turn()) {
  }
}

bool await_input() {
  SDL_WaitEventTimeout(nullptr, 1000);
  return true;
}

void hold_until(std::chrono::steady_clock::time_point time) { std::this_thread::sleep_until(time); }

bool turn_is_seen() { return true; }

void deliver(const std::string& name, std::string_view bytes) { write_file(name, bytes); }
void deliver_scene(const std::string& name, std::string_view text) { deliver(name, text); }
void persist(const std::string& /*path*/) {}
void announce(const std::string& /*text*/) {}
void note_source(const std::string& /*source*/) {}

void pick_file() {}
void copy_link(std::string_view /*scene_text*/, const std::string& /*remark*/) {}
void save_page(const std::string& /*name*/, std::string_view /*scene_text*/) {}
void show_copies() {}
void show_licences() {}

}  // namespace ballpit::app::platform
