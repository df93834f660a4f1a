// The run behind the window, fed time and requests by hand.
#include "app/window/session.hpp"
#include "tests/support/program.hpp"
#include "ui/tools/tools.hpp"

namespace ballpit::testing {
namespace {

using Seconds = app::Session::Seconds;

struct Timed {
  ui::Canvas canvas;
  app::Session session{{}, {}, {960, 716}, canvas};

  void pass(double seconds, int turns) {
    for (int turn = 0; turn < turns; ++turn)
      session.advance(Seconds(seconds / turns), Seconds(100));
  }
  void ask(const ui::Request& request) {
    session.submit(request);
    pass(0, 1);
  }
  void change_gravity_at(std::int64_t at) {
    ask(ui::ask::Seek{at});
    ask(ui::ask::Apply{Set{{{"gravity", 0.3}}}, 1});
    ask(ui::ask::Pause{false});
  }
  [[nodiscard]] std::int64_t frame() const { return session.status().measures.frame; }
};

TEST_CASE_FIXTURE(Folder, "an export replaces neither the open table nor a scene") {
  Timed timed;
  write("open.csv", "x,y,r\n640,100,20\n");
  write("scene.csv", "[world]\n");
  timed.ask(ui::ask::Open{*this / "open.csv"});
  for (const std::string name : {"open.csv", "scene.csv"}) {
    const std::string before = read(name);
    timed.ask(ui::ask::Export{.what = ui::ask::Export::What::measures, .path = *this / name});
    CHECK(timed.session.status().notice.text == Holds{"would write over"});
    CHECK(read(name) == before);
  }
}

TEST_CASE("any display gives 60 frames a second and the same bits") {
  Timed sixty;
  sixty.pass(5, 300);
  for (const int hertz : {30, 60, 144, 240}) {
    Timed timed;
    timed.pass(5, 5 * hertz);
    CHECK(timed.frame() == 300);
    CHECK(timed.session.timeline().world().hash() == sixty.session.timeline().world().hash());
  }
}

TEST_CASE_FIXTURE(Timed, "a stall is followed by a short catch-up and then normal speed") {
  pass(3, 1);
  CHECK(frame() == 6);
  pass(1, 60);
  CHECK(frame() == 66);
}

TEST_CASE_FIXTURE(Timed, "the speed scales time and a pause is idle") {
  session.submit(ui::ask::Speed{4});
  pass(1, 60);
  CHECK(frame() == 240);
  session.submit(ui::ask::Speed{0.1});
  pass(1, 60);
  CHECK(frame() == 246);
  session.submit(ui::ask::Pause{true});
  pass(1, 60);
  CHECK(frame() == 246);
  CHECK(session.is_idle());
}

TEST_CASE_FIXTURE(Timed, "a pin is neither lost nor left to fail when the past is changed") {
  const Program program;
  pass(1, 60);
  ask(ui::ask::Pin{{{}, "kinetic"}});
  change_gravity_at(10);
  ask(ui::ask::SaveTest{program / "a.toml"});
  CHECK(session.status().notice.text == Holds{"Pins moved to the changed run's values: 1."});
  CHECK(program.read("a.toml") == Holds{"frame = 60\n"});
  CHECK(program.output("check a.toml").ends_with("1 passed, 0 failed\n"));
  pass(1, 60);
  ask(ui::ask::SaveTest{program / "a.toml"});
  CHECK_FALSE(session.status().unsaved);
  CHECK(program.output("check a.toml").ends_with("1 passed, 0 failed\n"));

  ask(ui::ask::Open{program / "a.toml"});
  CHECK(session.status().file == program / "a.toml");
  change_gravity_at(0);
  ask(ui::ask::SaveTest{program / "a.toml"});
  CHECK(session.status().notice.text == Holds{"may fail"});
}

TEST_CASE_FIXTURE(Timed, "pins and a file's expectations and the selection stay with their ball") {
  const Program program;
  program.write("in.toml",
                "[[edit]]\nframe = 5\nadd_ball = { x = 300, y = 100, r = 33 }\n"
                "[[expect]]\nframe = 9\nball = 0\nmeasure = 'x'\nvalue = 300\nwithin = 0\n");
  ask(ui::ask::Open{program / "in.toml"});
  pass(0.25, 15);
  ask(ui::ask::Pin{{Subject{Kind::ball, 0}, "x"}});
  ask(ui::ask::Seek{0});
  ask(ui::ask::Apply{Add<Ball>{{{.x = 900, .y = 100}}}, 1});
  ui::Tools tools;
  tools.selection = {{Kind::ball, 0}};
  tools.follow_selection(session.status());
  ask(ui::ask::SaveTest{program / "early.toml"});
  CHECK(program.output("check early.toml") == Holds{"ball 1 x at frame 9"});

  ask(ui::ask::Pause{false});
  pass(0.5, 30);
  ask(ui::ask::SaveTest{program / "late.toml"});
  CHECK(program.output("check late.toml") == Holds{"ball 1 x at frame 15"});

  ui::Tools other_tools;
  other_tools.selection = {{Kind::ball, 1}};
  other_tools.follow_selection(session.status());
  session.submit(ui::ask::Undo{});
  for (int frame = 0; frame < 6; ++frame) ask(ui::ask::Step{});
  tools.follow_selection(session.status());
  other_tools.follow_selection(session.status());
  CHECK(tools.selection.empty());
  CHECK(other_tools.selection == std::vector{ui::Selection{Kind::ball, 0}});
}

TEST_CASE_FIXTURE(Timed, "saving over a scene whose comments would be lost has to ask") {
  const Program program;
  program.write("mine.toml", "format = 1\ntitle = 'Mine'  # for the second lesson\n");
  ask(ui::ask::Open{program / "mine.toml"});
  CHECK(session.status().title == "Mine");
  CHECK(session.status().file.empty());
}

TEST_CASE_FIXTURE(Timed, "the box follows the window again when play goes on after an undo") {
  change_gravity_at(0);
  ask(ui::ask::Undo{});
  session.set_stage({700, 500}, false);
  ask(ui::ask::Pause{false});
  pass(0.1, 6);
  CHECK(session.status().moment.box() == Vec2{700, 500});
}

TEST_CASE_FIXTURE(Timed, "physics that cannot keep up yields and says by how much") {
  session.submit(ui::ask::Apply{Set{{{"spring", 20.0}}}, 1});  // 19 steps a frame
  for (int turn = 0; turn < 180; ++turn) session.advance(Seconds(1.0 / 60), Seconds(-1));
  CHECK(frame() < 20);
  CHECK(session.status().share_of_speed < 0.2);
}

}  // namespace
}  // namespace ballpit::testing
