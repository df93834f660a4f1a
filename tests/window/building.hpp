// The tools on a paused Session with no window, with a pointer that the test works.
#pragma once

#include "app/window/session.hpp"
#include "tests/support/program.hpp"
#include "ui/tools/tools.hpp"

namespace ballpit::testing {

struct Building : Program {
  ui::Canvas canvas;
  app::Session session{{.paused = true}, {}, {960, 716}, canvas};
  ui::Tools tools;
  ui::Pointer pointer{{{}, 4}};
  std::uint64_t gesture = 0;

  Building() { open("[world]"); }
  void open(const std::string& text) {
    write("in.toml", text);
    ask(ui::ask::Open{*this / "in.toml"});
    ask(ui::ask::Pause{true});
  }
  void ask(ui::Request request) {
    std::visit(
        [&](auto& each) {
          if constexpr (requires { each.gesture; }) each.gesture = gesture;
        },
        request);
    session.submit(request);
    session.advance({}, app::Session::Seconds(100));
    tools.follow_selection(session.status());
    if (session.status().notice.is_error) FAIL(session.status().notice.text);
  }
  void point(Vec2 at, bool down) {
    if (!tools.dragging()) ++gesture;
    pointer.spot.centre = at;
    pointer.down = down;
    ui::Requests requests;
    tools.update(pointer, session.status(), requests);
    for (const ui::Request& request : requests.take()) ask(request);
  }
  void stroke(const std::vector<Vec2>& points) {
    for (const Vec2 at : points) point(at, true);
    for (int i = 0; i < 2; ++i) point(points.back(), false);
  }
  void click(Vec2 at) { stroke({at}); }
  void drag(Vec2 from, Vec2 to) { stroke({from, (from + to) / 2, to}); }
  void draw(ui::Tool tool, Vec2 from, Vec2 to) {
    tools.tool = tool;
    drag(from, to);
  }
  void press(const std::string& key) {
    ++gesture;
    ui::Requests requests;
    REQUIRE(tools.press(key, session.status(), requests));
    for (const ui::Request& request : requests.take()) ask(request);
    point(pointer.spot.centre, false);
  }
  ui::Handle handle(ui::Handle::Role role) {
    const std::vector<ui::Handle>& handles = tools.preview().handles;
    const auto found = std::ranges::find(handles, role, &ui::Handle::role);
    REQUIRE(found != handles.end());
    return *found;
  }
  [[nodiscard]] const Scene& scene() const { return session.status().moment.scene; }
};

}  // namespace ballpit::testing
