// Walls under the pointer: dragged in play and at rest, picked, and inspected.
#include "app/window/session.hpp"
#include "ballpit/model/surfaces.hpp"
#include "ballpit/support/random.hpp"
#include "tests/window/driver.hpp"

namespace ballpit::testing {
namespace {

/// The tools and the session, with a pointer worked by the test.
struct Dragging : Program {
  ui::Canvas canvas;
  app::Session session{{}, {}, {960, 716}, canvas};
  ui::Tools tools;
  std::uint64_t gesture = 0;

  void open(const std::string& text) {
    write("in.toml", text);
    ask(ui::ask::Open{*this / "in.toml"});
  }
  void play(int frames) {
    for (int i = 0; i < frames; ++i)
      session.advance(app::Session::Seconds(1.0 / 60), app::Session::Seconds(100));
  }
  void ask(const ui::Request& request) {
    session.submit(request);
    session.advance({}, app::Session::Seconds(100));
  }
  void point(Vec2 at, bool down = true) {
    if (!tools.dragging()) ++gesture;
    ui::Requests requests;
    tools.update({{at, 3}, down}, session.status(), requests);
    for (ui::Request& request : requests.take()) {
      if (auto* drag = std::get_if<ui::ask::DragWall>(&request)) drag->gesture = gesture;
      if (auto* apply = std::get_if<ui::ask::Apply>(&request)) apply->gesture = gesture;
      ask(request);
    }
  }
  /// With an event every so many frames, at whole pixels. The button stays down.
  void drag(Vec2 from, Vec2 to, int frames, int every = 1) {
    point(from);
    for (int frame = every; frame <= frames; frame += every) {
      const Vec2 at = from + (to - from) * frame / frames;
      point({std::round(at.x), std::round(at.y)});
      play(every);
    }
  }
  void drag_and_drop(Vec2 from, Vec2 to, int frames, int every = 1) {
    drag(from, to, frames, every);
    point(to, false);
    play(10);
  }
  [[nodiscard]] const Scene& scene() const { return session.status().moment.scene; }
  [[nodiscard]] const Segment& wall() const { return scene().segments.at(0); }
};

const std::string upright = "[[segment]]\nfrom = [600, 100]\nto = [600, 300]\n";

TEST_CASE("a dragged piston heats a gas by the adiabatic amount at any rate of events") {
  for (const int every : {1, 4, 12}) {
    Dragging box;
    box.open(
        "[world]\ngravity = 0\nbounce = 1\nspring = 40\n"
        "[[fill]]\ncount = 150\nlayout = 'grid'\nto = [1190, 720]\nr = 5\nspread = 14\n"
        "[[segment]]\nfrom = [1200, 0]\nto = [1200, 720]\n");
    const double before = box.session.status().measures.energy;
    box.drag_and_drop({1200, 360}, {600, 360}, 6000, every);
    // For discs that cover a share s of the box, Henderson's pressure gives
    // d ln T = (1 + 2 s) d ln s to first order. Their centres keep a radius from each wall.
    const double squeeze = (1200.0 - 10) / (600 - 10);
    const double share = 150 * 3.14159 * 25 / (1200 * 720);
    const double theory = squeeze * std::exp(2 * share);
    const double measured = box.session.status().measures.energy / before;
    MESSAGE("an event every ", every, " frames: ", measured, " against ", theory);
    CHECK(measured == Near{theory, 0.04 * theory});
    CHECK(box.wall().from.x == Near{600, 1e-6});
    CHECK(box.wall().vx == 0);
    CHECK(box.scene().balls.size() == 150);
    CHECK(std::ranges::all_of(box.scene().balls, [](const Ball& ball) { return ball.x < 600; }));
  }
}

TEST_CASE_FIXTURE(Dragging, "a dragged wall keeps an even speed between the pointer's jumps") {
  open(upright);
  drag({600, 200}, {660, 200}, 60, 6);
  for (int frame = 0; frame < 60; ++frame) {
    if (frame % 6 == 0) point({666.0 + frame, 200});
    play(1);
    CHECK(wall().vx == Near{1, 0.15});
  }
}

TEST_CASE_FIXTURE(Dragging, "a dragged wall gets its own motion back, replays and undoes at once") {
  open(upright +
       "vy = 0.5\nspin = 0.01\nperiod = 50\npivot = [600, 100]\n"
       "[[ball]]\nx = 700\ny = 150\nr = 10\n");
  drag({600, 200}, {800, 250}, 30);
  play(80);
  CHECK(length(*wall().pivot - Vec2{800, 150}) < 1e-6);
  point({800, 250}, false);
  play(10);
  CHECK(Vec2{wall().vx, wall().vy} == Vec2{0, 0.5});
  CHECK(Vec2{wall().spin, wall().period} == Vec2{0.01, 50});

  ask(ui::ask::SaveTest{*this / "out.toml"});
  CHECK(read("out.toml") == Holds{hash("out.toml --frames 120")});
  ask(ui::ask::Undo{});
  CHECK(session.timeline().edits().empty());
}

TEST_CASE_FIXTURE(Dragging, "a segment dragged by its end swings about the other") {
  open("[world]\ngravity = 0\n" + upright + "[[ball]]\nx = 650\ny = 220\nr = 10\n");
  drag_and_drop({600, 300}, {850, 100}, 40);
  CHECK(length(wall().from - Vec2{600, 100}) < 1e-6);
  CHECK(length(wall().to - Vec2{850, 100}) < 1e-6);
  CHECK((wall().spin == 0 && !wall().pivot));
  CHECK(scene().balls.at(0).vx > 1);
}

TEST_CASE_FIXTURE(Dragging, "paused, a wall and its pivot move at once") {
  open("[[arc]]\nx = 600\ny = 300\nr = 100\nsweep = 180\npivot = [500, 300]\n");
  drag({600, 400}, {640, 400}, 4);
  ask(ui::ask::Pause{true});
  CHECK(scene().arcs[0].x == Near{640, 0.011});
  drag_and_drop({640, 400}, {700, 420}, 5);
  CHECK(length(Vec2{scene().arcs[0].x, scene().arcs[0].y} - Vec2{700, 320}) < 0.02);
  CHECK(length(*scene().arcs[0].pivot - Vec2{600, 320}) < 0.02);
  CHECK(scene().arcs[0].vx == 0);
  CHECK(session.status().unsaved);
  ask(ui::ask::Undo{});
  CHECK(session.timeline().edits().empty());
}

TEST_CASE_FIXTURE(Dragging, "moving a wall in the middle of its past drag ends the drag") {
  open(upright);
  drag({600, 200}, {800, 200}, 40);
  ask(ui::ask::Seek{20});
  point({800, 200}, false);
  REQUIRE(wall().vx > 1);
  double own_speed = 0;
  SUBCASE("by giving the wall a speed") {
    own_speed = -0.25;
    ask(ui::ask::Apply{Change{Kind::segment, 0, {{"vx", own_speed}}}, ++gesture});
  }
  SUBCASE("by dragging it again") {
    ask(ui::ask::Pause{false});
    drag_and_drop({wall().from.x, 200}, {500, 200}, 5);
  }
  ask(ui::ask::Pause{false});
  const double x = wall().from.x;
  play(60);
  CHECK(wall().from.x == Near{x + 60 * own_speed, 1e-6});
}

TEST_CASE_FIXTURE(Dragging, "another change in the middle of a past drag leaves it to go on") {
  open(upright);
  drag_and_drop({600, 200}, {800, 200}, 40);
  ask(ui::ask::Seek{20});
  ask(ui::ask::Apply{Set{{{"gravity", 0.3}}}, ++gesture});
  ask(ui::ask::Pause{false});
  play(60);
  CHECK(wall().from.x == Near{800, 1e-6});
  CHECK(wall().vx == 0);
}

TEST_CASE("no mix of drags and rewinds and undoing leaves a wall moving") {
  for (const std::uint64_t seed : seeds(20)) {
    Dragging box;
    box.open(upright);
    Random random(seed, 0);
    const auto below = [&](int count) { return static_cast<int>(random.below(count)); };
    for (int turn = 0; turn < 40; ++turn) {
      const Vec2 grip = (box.wall().from + box.wall().to) / 2;
      const int choice = below(8);
      if (choice < 3) box.drag(grip, grip + Vec2{random.either_way(60), 9}, 1 + below(12));
      if (choice == 3)
        box.ask(ui::ask::Seek{below(1 + static_cast<int>(box.session.status().last_frame))});
      if (choice == 4) box.ask(ui::ask::Apply{Set{{{"drag", 0.01}}}, ++box.gesture});
      if (choice == 5) box.ask(ui::ask::Undo{});
      if (choice == 6) box.ask(ui::ask::Redo{});
      box.ask(ui::ask::Pause{below(4) == 0});
      box.point(grip, false);
      box.play(below(10));
    }
    box.ask(ui::ask::Pause{false});
    box.play(900);
    CHECK(Vec2{box.wall().vx, box.wall().vy} == Vec2{});
  }
}

TEST_CASE_FIXTURE(Dragging, "the count of crushed balls follows the frame on show") {
  open(
      "[world]\ngravity = 0\n[[ball]]\nx = 10\ny = 200\nr = 10\n"
      "[[segment]]\nfrom = [50, 0]\nto = [50, 720]\nvx = -1\n");
  play(200);
  const auto warns = [&] {
    const std::vector<ui::Warning>& warnings = session.status().warnings;
    return !warnings.empty() && warnings[0].text.starts_with("1 ball was squeezed");
  };
  for (const int frame : {200, 10, 190, 45}) {
    ask(ui::ask::Seek{frame});
    CHECK(warns() == (frame > 30));
  }
  ask(ui::ask::Seek{10});
  ask(ui::ask::Apply{Remove{Kind::segment, {0}}, 1});
  ask(ui::ask::Pause{false});
  play(100);
  CHECK_FALSE(warns());
}

TEST_CASE_FIXTURE(Dragging, "an arc is picked and erased on its curve, and painted around") {
  open("[[arc]]\nx = 600\ny = 300\nr = 100\nsweep = 180\n");
  ask(ui::ask::Pause{true});
  CHECK(ui::thing_at(session.status().moment, {{600, 402}, 3}) == ui::Selection{Kind::arc, 0});
  CHECK_FALSE(ui::thing_at(session.status().moment, {{600, 200}, 3}));
  tools.tool = ui::Tool::paint;
  drag_and_drop({520, 380}, {680, 380}, 8);
  CHECK(scene().balls.size() > 10);
  for (const Ball& ball : scene().balls) CHECK(surface_of(scene().arcs[0], ball.circle()).gap >= 0);
  tools.tool = ui::Tool::erase;
  drag_and_drop({600, 400}, {600, 400}, 3);
  CHECK(scene().arcs.empty());
}

TEST_CASE_FIXTURE(Driver,
                  "the inspector sets and clears a wall's own values, and a real drag pushes") {
  write("in.toml",
        "[world]\ngravity = 0\nfriction = 0.25\n[[ball]]\nx = 700\ny = 200\nr = 10\n" + upright);
  open({.scene = *this / "in.toml", .paused = true});
  click(on_screen({600, 200}));
  CHECK_FALSE(shows("set friction"));
  click("Material");
  click("set friction");
  CHECK(scene().segments[0].friction == 0.25);
  type_into("friction box", "0.8");
  CHECK(scene().segments[0].friction == 0.8);
  click("own friction reset");
  CHECK_FALSE(scene().segments[0].friction);
  click("Material");
  click("Motion");
  type_into("belt box", "2");
  CHECK(scene().segments[0].belt == 2);

  click("Play");
  drag(on_screen({600, 200}), on_screen({750, 200}));
  wait_until([&] { return scene().segments[0].from.x > 745 && scene().segments[0].vx == 0; });
  CHECK(scene().balls.at(0).x > 745);
}

}  // namespace
}  // namespace ballpit::testing
