// The window by keyboard alone.
#include "tests/window/driver.hpp"

namespace ballpit::testing {
namespace {

struct KeyDriver : Driver {
  void open_text(const std::string& text) {
    write("a.toml", text);
    open({.scene = *this / "a.toml", .paused = true});
  }
  void press(const std::string& name) {
    tab_to(name);
    key("Return");
  }
};

TEST_CASE_FIXTURE(KeyDriver, "keys: a slider moves by arrows, and its box takes a number") {
  open();
  tab_to("bounce");
  key("Right Right");
  CHECK(scene().settings.bounce == 0.54);  // a fiftieth of its length each
  key("Home");
  CHECK(scene().settings.bounce == 0);
  CHECK(status().measures.frame == 0);
  key("Tab 0 period 7 Tab");
  CHECK(scene().settings.bounce == 0.7);
  CHECK(focused() == "Reset bounce");
  key("space");
  CHECK(scene().settings.bounce == 0.5);
  CHECK(status().paused);
  tab_to("gravity");
  key("shift+Return Return");
  CHECK(status().view.sliders.at(0).key == "gravity");
}

TEST_CASE_FIXTURE(KeyDriver, "keys: menus, the gallery and the question about unsaved work") {
  open();
  press("gravity presets");
  CHECK(focused() == "Earth");
  key("Down Return");
  CHECK(scene().settings.gravity == Near{1.62 * 100 / 3600, 1e-9});
  CHECK(focused() == "gravity presets");
  key("ctrl+g");
  tab_to("Pool");
  key("Right Up");
  CHECK(focused() == "Newton's cradle");  // by rows and columns
  key("Return");
  CHECK(focused() == "Save");
  key("shift+Tab");
  CHECK(focused() == "Cancel");  // it does not leave the dialog
  key("Left Return");
  CHECK(status().source == "cradle");
  press("File");
  press("Save as");
  xdotool("type --delay 0 " + *this / "kept");
  key("Return");
  CHECK(status().file == *this / "kept.toml");
}

TEST_CASE_FIXTURE(KeyDriver, "keys: a ball is selected, moved, thrown and plotted") {
  open_text("ball = [{ x = 300, y = 300, r = 20 }, { x = 600, y = 300, r = 20, mass = 3 }]");
  key("shift+Tab");
  CHECK(focused() == "The box");
  key("n n Right Right Up");
  CHECK(scene().balls[1].position() == Vec2{640, 280});
  key("shift+Up");
  CHECK(scene().balls[1].velocity() == Vec2{0, -12});
  CHECK(scene().balls[0].position() == Vec2{300, 300});
  press("Plot");
  press("speed");
  CHECK(status().view.probes.at(0).measure == "speed");
  press("Edit the title");
  key("ctrl+a u p Return");
  CHECK(status().title == "up");
}

TEST_CASE_FIXTURE(KeyDriver, "keys: the cross draws a wall, and a click takes the focus away") {
  open_text("world.gravity = 0");
  key("shift+Tab 5 Return Right Right Right Return");
  REQUIRE(scene().segments.size() == 1);
  CHECK(scene().segments[0].from == Vec2{640, 360});
  CHECK(scene().segments[0].to == Vec2{700, 360});
  key("Down Down Return Down Down shift+Tab");  // leaving the box lets go
  CHECK(scene().segments.at(1).to == Vec2{700, 440});
  key("Tab Escape");
  CHECK(focused() == "The box");
  key("Escape");
  CHECK(focused().empty());
  key("Tab");
  click("Grab");
  CHECK(focused().empty());
  key("space");
  CHECK_FALSE(status().paused);
}

TEST_CASE_FIXTURE(KeyDriver, "keys: a lesson's slider keeps to round numbers") {
  open({.scene = "collision"});
  tab_to("mass of A");
  key("Left Left");
  CHECK(scene().balls[0].mass == 3.8);
}

TEST_CASE_FIXTURE(KeyDriver, "keys: a submenu opens, and a plot's line is hidden") {
  open({.scene = "pendulum"});
  press("options of Angle");
  press("Against");
  CHECK(focused() != "Against");
  key("Escape");
  CHECK(focused() == "options of Angle");
  press("45°");
  CHECK_FALSE(window().lab().controls().focused()->is_on);
}

}  // namespace
}  // namespace ballpit::testing
