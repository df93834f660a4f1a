// Fields, names and formulas as the window makes and keeps them.
#include "tests/window/builder.hpp"
#include "tests/window/driver.hpp"
#include "ui/plots/chart.hpp"

namespace ballpit::testing {
namespace {

const ui::Line& theory_in(const std::vector<ui::Chart>& charts) {
  return *std::ranges::find(charts.at(0).lines, ui::Line::Role::theory, &ui::Line::role);
}

TEST_CASE_FIXTURE(Builder, "formulas: a lesson's words, line, stop and checks follow its sliders") {
  request(ui::ask::Open{"newton"});
  request(ui::ask::Slide{1, 4.0, ++gesture});
  CHECK(status().keys.filled_in(status().about, status().scale) == Holds{"a puck of 4 kg"});
  CHECK(status().view.display.stop == 180);
  play(30);
  CHECK(theory_in(ui::charts_of(status())).series.y_at(2).value_or(0) == Near{2});
  for (const ui::Check& check : status().record->checks) CHECK(check.passed() == true);
  request(ui::ask::Undo{});
  CHECK(status().view.display.stop == 90);
}

TEST_CASE_FIXTURE(Builder, "formulas: they follow a thing's name and id, and a saved file opens") {
  open(R"(about = "{ball.1.mass} {cue.mass}"
ball = [{ x = 50, y = 50, r = 5 }, { name = "cue", x = 90, y = 50, r = 5, mass = 3 }]
probe = [{ name = "p", formula = "cue.mass * ball.1.vy" }]
reference = [{ probe = "p", formula = "cue.mass * gravity * t" }]
expect = [{ frame = 9, measure = "balls", max = "= cue.mass" }])");
  edit(Change{Kind::ball, 1, {{"name", std::string("white one")}}});
  edit(Remove{Kind::ball, {0}});
  request(ui::ask::Restart{});
  CHECK(status().about == "{ball.0.mass} {white one.mass}");
  CHECK(status().view.probes.at(0).formula == "'white one'.mass * ball.0.vy");
  play(10);
  CHECK(status().record->traces.at(0).at(10) == Near{3});
  request(ui::ask::Save{*this / "a.toml"});
  CHECK(output("check a.toml") == Holds{"1 passed, 0 failed"});

  edit(Remove{Kind::ball, {0}});
  request(ui::ask::Save{*this / "a.toml"});
  CHECK(load_scene_file(*this / "a.toml").experiment.view.probes.empty());
}

TEST_CASE_FIXTURE(Driver, "fields: one is drawn and changed, and a theory line is typed") {
  write("a.toml", R"(world = { gravity = 0 }
ball = [{ name = "puck", x = 300, y = 300, r = 20 }]
probe = [{ name = "v", of = "puck", measure = "vx" }])");
  open({.scene = *this / "a.toml", .paused = true}, {1366, 768});
  key("e");
  drag(on_screen({100, 200}), on_screen({900, 500}));
  REQUIRE(scene().fields.size() == 1);
  key("1");
  click(on_screen(*scene().fields[0].from + Vec2{100, 0}));
  move_to({5, 5});
  type_into("name box", "wind");
  CHECK(scene().fields[0].name == "wind");

  click("options of v");
  click("menu Theory");
  type_into("new theory box", "gust.ax * t");
  CHECK(status().notice.text == Holds{"nothing named 'gust'"});
  type_into("new theory box", "wind.ax * t");
  key("Escape Escape period period");
  CHECK(scene().balls[0].vx == Near{0.2});
  CHECK(theory_in(ui::charts_of(status())).series.y_at(0.5).value_or(0) == Near{3});
}

TEST_CASE_FIXTURE(Program, "--plot draws a run's plots and a sweep's, with no display") {
  output("run newton --frames 1s --plot run.png", {"env", "-u", "DISPLAY"});
  output(
      "sweep newton --frames 1s --vary puck.mass=1kg:4kg:4 --vary puck.push_x=1N,2N --plot "
      "sweep.png");
  for (const std::string name : {"run.png", "sweep.png"}) {
    const std::string grey =
        run({"ffmpeg", "-i", name, "-f", "rawvideo", "-pix_fmt", "gray", "-"}).out;
    REQUIRE(grey.size() == 2 * 800 * 480);
    const auto is_ink = [](char shade) { return static_cast<unsigned char>(shade) < 100; };
    CHECK(std::count_if(grey.begin(), grey.begin() + 1600L * 60, is_ink) > 100);  // its words
  }
  CHECK(refusal("run newton --frames 1 --plot a.jpg") == Holds{".png"});
}

}  // namespace
}  // namespace ballpit::testing
