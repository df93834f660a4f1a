// The first screen, under Xvfb.
#include <sys/wait.h>

#include <cmath>
#include <string>

#include "tests/window/driver.hpp"

namespace ballpit::testing {
namespace {

TEST_CASE_FIXTURE(Program, "the program opens a window and quits on Ctrl+Q and leaves no file") {
  const Display display;
  const pid_t process = start(command("", {"timeout", "60"}));
  const Folder elsewhere;
  const auto with_window = [&](const std::string& words) {
    return elsewhere.run(split(
        "timeout 20 xdotool search --sync --onlyvisible --name balls.-.Ballpit " + words, ' '));
  };
  // SDL makes and destroys windows as it starts, and a search dies if one vanishes under it.
  for (int tries = 0; tries < 5 && with_window("getwindowname").status != 0;) ++tries;
  // A key that comes before the window listens is lost.
  for (siginfo_t ended{}; ended.si_pid == 0;
       waitid(P_PID, static_cast<id_t>(process), &ended, WEXITED | WNOHANG | WNOWAIT))
    static_cast<void>(
        elsewhere.run(split("xdotool search --name balls.-.Ballpit windowfocus key ctrl+q", ' ')));
  CHECK(finish(process).status == 0);
  CHECK(files().empty());
}

TEST_CASE_FIXTURE(Driver, "the gravity slider sends the balls to the ceiling") {
  open({});
  const auto mean_height = [&] {
    double total = 0;
    for (const Ball& ball : scene().balls) total += ball.y;
    return total / 50 / scene().settings.height;
  };
  wait_until([&] { return mean_height() > 0.7; });
  drag(place_of("gravity"), place_of("gravity", -0.1));
  CHECK(scene().settings.gravity == -1);
  wait_until([&] { return mean_height() < 0.3; });
  click("gravity reset");
  CHECK(scene().settings.gravity == 0.1);
}

TEST_CASE_FIXTURE(Driver, "a value can be typed and a bad one is refused") {
  open();
  type_into("spring box", "2.5");
  CHECK(scene().settings.spring == 2.5);
  type_into("bounce box", "7");
  CHECK(scene().settings.bounce == 0.5);
  CHECK(shows("refusal: bounce is 7; the limit is 1"));
}

TEST_CASE_FIXTURE(Driver, "input that outruns the window lands where and when it was made") {
  open();
  xdotool("search --name Ballpit windowmove 200 100");
  const Vec2 box = place_of("spring box") + Vec2{200, 100};
  // The window takes no turn until all of this has happened.
  xdotool("mousemove " + std::to_string(std::lround(box.x)) + " " +
          std::to_string(std::lround(box.y)) +
          " click 1 mousemove 900 500 key ctrl+a 2 period 5 Return period");
  CHECK(scene().settings.spring == 2.5);
  CHECK(status().measures.frame == 1);
  CHECK(window().lab().stage().tools.tool == ui::Tool::grab);
}

TEST_CASE_FIXTURE(Driver, "keys step and restart and none fires while typing") {
  open();
  key("period period");
  CHECK(status().measures.frame == 2);
  click("Run");
  click("seed box");
  key("space period r 2");
  CHECK(status().paused);
  CHECK(status().measures.frame == 2);
  CHECK(window().lab().stage().tools.tool == ui::Tool::grab);
  key("Escape");
  key("r");
  CHECK(status().measures.frame == 0);
  key("F1");
  CHECK(shows("Close"));
}

TEST_CASE_FIXTURE(Driver, "the classic box is the space beside the panel") {
  open({.paused = true}, {800, 600});
  CHECK(status().moment.box() == Vec2{800 - 280, 600 - 80 - 44});
  CHECK(on_screen({0, 0}) == Vec2{280, 80});
}

TEST_CASE_FIXTURE(Driver, "the count reaches 200000 with the balls shrunk to fit") {
  open();
  click("Run");
  type_into("balls box", "200000");
  REQUIRE(scene().balls.size() == 200'000);
  double area = 0;
  for (const Ball& ball : scene().balls) area += 3.1416 * ball.r * ball.r;
  CHECK(area < 0.5 * scene().settings.width * scene().settings.height);
}

TEST_CASE_FIXTURE(Driver, "a drag ends over the panel and none begins there") {
  write("a.toml", "world.gravity = 0\nball = [{ x = 600, y = 300, r = 60 }]");
  open({.scene = *this / "a.toml"});
  const Vec2 panel{160, 600};
  drag(panel, on_screen({600, 300}));
  key("2");
  drag(panel, on_screen({300, 300}));
  CHECK(status().edits->empty());

  key("1");
  move_to(on_screen({600, 300}));
  xdotool("mousedown 1");
  move_to(panel);
  CHECK(scene().hand.ball == 0);
  xdotool("mouseup 1");
  CHECK_FALSE(scene().hand.ball);
  CHECK(scene().balls[0].x < 600);
}

// Xvfb has no dense mode, so this feeds ImGui by hand.
TEST_CASE("at twice the density a click selects the ball drawn under it") {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.DisplaySize = {800, 600};
  io.DisplayFramebufferScale = {2, 2};
  ui::apply_theme(1, 2);
  unsigned char* font = nullptr;
  int side = 0;
  io.Fonts->GetTexDataAsRGBA32(&font, &side, &side);

  ui::Lab lab;
  ui::Canvas canvas;
  const app::Session session({.scene = source_file("tests/fixtures/balls.csv"), .paused = true}, {},
                             {520, 476}, canvas);
  const auto turn = [&](bool pressed) {
    io.MouseDown[0] = pressed;
    ImGui::NewFrame();
    lab.show(session.status(), {});
    ImGui::Render();
  };
  turn(false);
  lab.stage().paint(session.status(), 2, canvas);
  REQUIRE(canvas.width == 2 * 520);
  const auto pixel =
      static_cast<int>(std::ranges::find(canvas.pixels, 0x58b4e0U) - canvas.pixels.begin());
  const int row = pixel / canvas.width;
  io.MousePos =
      ui::to_imgui(lab.stage().area().from + Vec2{1.0 * (pixel % canvas.width), 1.0 * row} / 2);
  for (const bool pressed : {false, true, false}) turn(pressed);
  CHECK(lab.stage().tools.selection == std::vector{ui::Selection{Kind::ball, 1}});
  ImGui::DestroyContext();
}

}  // namespace
}  // namespace ballpit::testing
