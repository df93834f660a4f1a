// The window's loop: events in, interface, physics, picture out.
#pragma once

#include "app/window/keyboard.hpp"
#include "app/window/screen.hpp"
#include "app/window/session.hpp"
#include "app/window/speaker.hpp"
#include "ui/lab.hpp"

namespace ballpit::app {

class Window {
 public:
  Window(const WindowOptions& options, const SceneOptions& scene_options);

  /// One turn of the loop. Returns false once the user has quit.
  bool turn();
  /// Takes in an event for the next turn.
  void receive(const SDL_Event& event);

  /// Takes in a request of the host's. The interface asks first if it would lose work.
  void ask(ui::Request request) {
    input_.requests.push_back(std::move(request));
    nudge();
  }
  /// Ends a wait for input.
  static void nudge();

  /// At the next turn, has any text box give up what is being typed in it.
  void end_typing() {
    input_.ends_typing = true;
    nudge();
  }
  void keep_work() { session_.keep_work(); }

  Screen& screen() { return screen_; }
  ui::Lab& lab() { return lab_; }
  [[nodiscard]] const Session& session() const { return session_; }

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] bool is_at_rest() const;
  bool wait();
  ui::Lab::Input gather_input();
  void draw();

  Screen screen_;
  Speaker speaker_;
  ui::Lab lab_;
  ShortcutNamer shortcuts_;
  ui::Lab::Input input_;
  ui::Canvas canvas_;
  Session session_;
  std::vector<ui::Control> drawn_;
  std::uint64_t thumbnails_serial_ = 0;
  Clock::time_point last_turn_ = Clock::now();
  Clock::time_point next_turn_ = last_turn_;
  Clock::time_point last_input_ = last_turn_;
};

}  // namespace ballpit::app
