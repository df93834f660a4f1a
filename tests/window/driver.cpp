#include "tests/window/driver.hpp"

#include <fmt/format.h>

#include <sys/wait.h>

#include <csignal>
#include <thread>

// The OpenGL driver keeps some memory until the process ends.
extern "C" const char* __asan_default_options() { return "detect_leaks=0"; }

namespace ballpit::testing {

Display::Display(const std::string& size)
    : server_(folder_.start({"Xvfb", "-displayfd", "1", "-screen", "0", size + "x24", "-nolisten",
                             "tcp", "-noreset"})) {
  std::string number;
  for (int tries = 0; tries < 6000 && !number.ends_with('\n'); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    number = folder_.read("../out");
  }
  REQUIRE_MESSAGE(!number.empty(), folder_.read("../err"));
  setenv("DISPLAY", (":" + lines_of(number)[0]).c_str(), 1);
  setenv("SDL_VIDEODRIVER", "x11", 1);
  setenv("SDL_AUDIODRIVER", "dummy", 1);
  setenv("XDG_STATE_HOME", (folder_ / "state").c_str(), 1);
  setenv("BALLPIT_SCALE", "1", 1);
  setenv("ASAN_OPTIONS", __asan_default_options(), 1);
}

Display::~Display() {
  kill(server_, SIGTERM);
  waitpid(server_, nullptr, 0);
}

void Driver::open(const app::WindowOptions& options, Vec2 size) {
  window_.reset();
  window_ = std::make_unique<app::Window>(options, app::SceneOptions{});
  ImGui::GetIO().UserData = &landmarks_;
  // With no window manager, nothing else would give it the keyboard.
  xdotool(
      fmt::format("search --sync --onlyvisible --name Ballpit windowmove 0 0 windowsize {} {} "
                  "windowfocus --sync",
                  size.x, size.y));
}

void Driver::turn() {
  app::Window::nudge();
  landmarks_.clear();
  window_->turn();
}

void Driver::settle() {
  for (int quiet_turns = 0; quiet_turns < 3 && !has_quit();) {
    SDL_PumpEvents();
    const bool busy = SDL_HasEvents(SDL_FIRSTEVENT, SDL_USEREVENT - 1) == SDL_TRUE ||
                      (status().paused && !window_->session().is_idle());
    quiet_turns = busy ? 0 : quiet_turns + 1;
    turn();
  }
}

void Driver::wait_until(const std::function<bool()>& done) {
  for (int turns = 0; turns < 3000 && !done(); ++turns) turn();
  REQUIRE(done());
}

void Driver::play_to(std::int64_t frame) {
  key("space");
  wait_until([&] { return status().measures.frame >= frame; });
  key("space");
}

void Driver::xdotool(const std::string& words) {
  const Result result = run(split("timeout 30 xdotool " + words, ' '));
  REQUIRE_MESSAGE(result.status == 0, words, ": ", result.err);
  settle();
}

void Driver::move_to(Vec2 point) {
  xdotool(fmt::format("mousemove {:.0f} {:.0f}", point.x, point.y));
}

void Driver::click(Vec2 point) {
  move_to(point);
  xdotool("mousedown 1 mouseup 1");
}

void Driver::menu(const std::string& item) {
  click("File");
  click("menu " + item);
}

void Driver::drag(Vec2 from, Vec2 to) {
  move_to(from);
  xdotool("mousedown 1");
  move_to(to);
  xdotool("mouseup 1");
}

void Driver::type_into(const std::string& control, const std::string& text) {
  click(control);
  key("ctrl+a");
  xdotool("type --delay 0 -- " + text);
  key("Return");
}

void Driver::drop_file(const std::string& path) {
  SDL_Event event{};
  event.type = SDL_DROPFILE;
  event.drop.file = SDL_strdup(path.c_str());
  window_->receive(event);  // xdotool cannot drag a file
  settle();
}

std::string Driver::focused() {
  const ui::Control* const control = window_->lab().controls().focused();
  return control != nullptr ? control->name : "";
}

void Driver::tab_to(const std::string& name) {
  const std::vector<ui::Control>& all = window_->lab().controls().in_reach();
  for (std::size_t presses = 0; presses <= all.size() && focused() != name; ++presses) {
    for (const Uint32 type : {SDL_KEYDOWN, SDL_KEYUP}) {
      SDL_Event event{};
      event.type = type;
      event.key.keysym = {SDL_SCANCODE_TAB, SDLK_TAB, 0, 0};
      window_->receive(event);  // a process for each press would be slow
    }
    settle();
  }
  REQUIRE(focused() == name);
}

ui::Area Driver::area_of(const std::string& control) {
  REQUIRE_MESSAGE(shows(control), control);
  return landmarks_.at(control);
}

Vec2 Driver::place_of(const std::string& control, double share) {
  const ui::Area area = area_of(control);
  return area.from + Vec2{area.size().x * share, area.size().y / 2};
}

}  // namespace ballpit::testing
