// The layout for narrow and low windows.
#include "tests/window/driver.hpp"

namespace ballpit::testing {
namespace {

void check_targets(Driver& driver) {
  const double width = driver.window().screen().size().x;
  const std::vector<ui::Control>& controls = driver.window().lab().controls().in_reach();
  CHECK(controls.size() > 2);
  for (const ui::Control& it : controls) {
    INFO(it.name);
    CHECK((it.area.from.x >= 0 && it.area.to.x <= width));
    // WCAG leaves out what is part of a text.
    const bool is_in_text = it.name.starts_with("Edit the") || driver.shows("legend " + it.name);
    if (it.takes_focus() && !is_in_text) CHECK(std::min(it.area.size().x, it.area.size().y) >= 44);
  }
}

TEST_CASE("phone: every control suits a finger, and none is off the side") {
  for (const Vec2 size : {Vec2{360, 640}, Vec2{844, 390}}) {
    INFO(size.x);
    Driver driver;
    driver.open({.scene = "pendulum"}, size);
    const auto press = [&](const std::string& name) {
      ui::Controls& controls = driver.window().lab().controls();
      const auto control = std::ranges::find_if(controls.in_reach(), [&](const ui::Control& it) {
        return it.name == name && it.takes_focus();
      });
      REQUIRE_MESSAGE(control != controls.in_reach().end(), name);
      controls.ask({.id = control->id, .presses = true});
      for (int i = 0; i < 2; ++i) driver.settle();  // it scrolls first
    };
    check_targets(driver);
    if (size.x < size.y) CHECK(driver.area_of("stage").size().x == size.x);
    driver.click("Plots");
    check_targets(driver);
    CHECK(driver.area_of("plot of Angle").size().x > 0.75 * driver.area_of("sheet").size().x);
    for (const char* name : {"options of Angle", "Theory", "Take"}) press(name);
    check_targets(driver);
    driver.key("Escape");
    driver.click("Build");
    driver.click(driver.on_screen(driver.scene().balls[3].position()));
    for (const char* name : {"Layers", "Material", "Ball"}) press(name);
    check_targets(driver);
    driver.click("More");
    for (const char* name : {"Details", "Test", "View", "World", "Run"}) press(name);
    check_targets(driver);
    for (const char* name : {"File", "Gallery"}) {
      press(name);
      check_targets(driver);
      driver.key("Escape");
    }
  }
}

TEST_CASE_FIXTURE(Driver, "phone: the first screen is still the balls and three sliders") {
  open({.paused = true}, {390, 844});
  const auto& controls = window().lab().controls().in_reach();
  CHECK(std::ranges::count(controls, ui::Control::Role::slider, &ui::Control::role) == 3 + 1);
  for (const char* name : {"spring", "bounce", "gravity", "Restart", "timeline"})
    CHECK(area_of(name).to.y <= 844);
  const Vec2 box = status().moment.box();
  const Vec2 stage = area_of("stage").size();
  CHECK(box.x / box.y == Near{stage.x / stage.y, 0.01});
  CHECK(box.x * box.y > 5e5);
}

}  // namespace
}  // namespace ballpit::testing
