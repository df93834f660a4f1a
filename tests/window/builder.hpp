// A paused Session with no window, which deals with each request at once.
#pragma once

#include "app/window/session.hpp"
#include "tests/support/program.hpp"

namespace ballpit::testing {

struct Builder : Program {
  ui::Canvas canvas;
  std::unique_ptr<app::Session> session = another_start();
  std::uint64_t gesture = 0;

  std::unique_ptr<app::Session> another_start() {
    return std::make_unique<app::Session>(
        app::WindowOptions{.paused = true, .state_folder = *this / "state"}, app::SceneOptions{},
        Vec2{960, 716}, canvas);
  }
  void request(const ui::Request& wanted) const {
    session->submit(wanted);
    session->advance({}, app::Session::Seconds(100));
  }
  void edit(const Edit& wanted) { request(ui::ask::Apply{wanted, ++gesture}); }
  void play(int frames) const {
    for (int frame = 0; frame < frames; ++frame) request(ui::ask::Step{});
  }
  void open(const std::string& text) {
    write("in.toml", text);
    request(ui::ask::Open{*this / "in.toml"});
  }
  [[nodiscard]] const ui::Status& status() const { return session->status(); }
  [[nodiscard]] const Scene& scene() const { return status().moment.scene; }
};

}  // namespace ballpit::testing
