// The real window on a display of its own, worked by xdotool. It runs in the test's process, so
// that the test can see the world behind it and find each control by name.
#pragma once

#include <functional>
#include <optional>

#include "app/window/window.hpp"
#include "tests/support/program.hpp"

namespace ballpit::testing {

/// Starts Xvfb and points DISPLAY at it.
class Display {
 public:
  explicit Display(const std::string& size = "1920x1080");
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  ~Display();

 private:
  Folder folder_;
  pid_t server_;
};

class Driver : public Program {
 public:
  void open(const app::WindowOptions& options = {.paused = true}, Vec2 size = {1280, 760});

  /// Turns the window's loop until it has dealt with all input and reached the frame it is after.
  void settle();
  void wait_until(const std::function<bool()>& done);
  void play_to(std::int64_t frame);  ///< and pause, at it or soon after

  void xdotool(const std::string& words);
  void key(const std::string& keys) { xdotool("key " + keys); }
  void move_to(Vec2 point);
  void click(Vec2 point);
  void click(const std::string& control) { click(place_of(control)); }
  void drag(Vec2 from, Vec2 to);
  void type_into(const std::string& control, const std::string& text);  ///< and press Enter
  void menu(const std::string& item);                                   ///< chooses from File
  void drop_file(const std::string& path);

  ui::Area area_of(const std::string& control);
  /// A point this share of the way along a control.
  Vec2 place_of(const std::string& control, double share = 0.5);
  Vec2 on_screen(Vec2 world) { return window().lab().stage().to_window(world); }
  [[nodiscard]] bool shows(const std::string& control) const {
    return landmarks_.contains(control);
  }

  /// Presses Tab until the control of this name has the focus.
  void tab_to(const std::string& name);
  std::string focused();  ///< the name of that control

  app::Window& window() { return *window_; }
  const ui::Status& status() { return window_->session().status(); }
  const Scene& scene() { return status().moment.scene; }
  bool has_quit() { return window_->session().has_quit(); }

 private:
  void turn();

  Display display_;
  ui::Landmarks landmarks_;
  std::unique_ptr<app::Window> window_;
};

}  // namespace ballpit::testing
