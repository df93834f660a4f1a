// Real units in the window's fields, and the scene's own sliders. With the default units, 1 m is
// 100 px, 1 m/s is 5/3 px a frame, and 1 m/s² is 1/36 px a frame².
#include <cmath>
#include <numbers>

#include "ballpit/error.hpp"
#include "ballpit/support/random.hpp"
#include "ballpit/support/text.hpp"
#include "tests/window/driver.hpp"
#include "ui/tools/readings.hpp"
#include "ui/widgets/aim.hpp"
#include "ui/widgets/numbers.hpp"

namespace ballpit::testing {
namespace {

constexpr Vec2 laptop{1366, 768};
const Scale in_si{.si = true};

struct FieldDriver : Driver {
  void open_text(const std::string& text, Vec2 size = laptop) {
    write("in.toml", text);
    open({.scene = *this / "in.toml", .paused = true}, size);
  }
  /// One click, then the text, which may have a space in it.
  void fill_in(const std::string& name, const std::string& text) {
    click(name + " box");
    std::string words = "type --delay 0 --args 1 -- " + split(text, ' ')[0];
    if (text.find(' ') != std::string::npos)
      words += " key space type --delay 0 --args 1 -- " + split(text, ' ')[1];
    xdotool(words + " key Return");
  }
  void right_click(const std::string& control) {
    move_to(place_of(control));
    xdotool("mousedown 3 mouseup 3");
  }
  void choose_gravity(const std::string& item) {
    click("gravity presets");
    click("menu " + item);
  }
  void select(Vec2 world) {
    click(on_screen(world));
    move_to(place_of("File"));  // the inspector takes clicks once the pointer has left the box
  }
  std::string saved() {
    menu("Save as");
    type_into("file name", *this / "out.toml");
    return read("out.toml");
  }
};

TEST_CASE("fields: in SI, y is a height and vy is v_up") {
  const Schema& ball = schema_of<Ball>();
  const ui::ShownNumber height(ball.field("y"), in_si, 720);
  CHECK(height.shown(520) == 2);
  CHECK(height.read("150 cm") == 570);
  CHECK(height.read("1.234") == 596.6);
  CHECK_THROWS_WITH_AS(static_cast<void>(height.read("2 kg")),
                       "height is a length, as in m, but kg is a mass", Error);
  CHECK(ui::ShownNumber(ball.field("vy"), in_si, 720).read("3") == -5);
  CHECK(ui::ShownNumber(ball.field("y"), {}, 720).read("150 cm") == 150);
}

TEST_CASE("fields: any place on any slider is allowed, round, and shown where it was put") {
  Random random(1, 2);
  for (const Scale& scale :
       {Scale{}, in_si, Scale{{.pixel = 3e-4, .frame = 1e-3, .mass = 7e-6}, true}}) {
    for (const Schema* schema :
         {&schema_of<Settings>(), &schema_of<Emitter>(), &schema_of<Arc>(), &schema_of<Link>()}) {
      for (const Field& field : schema->fields) {
        if (field.slider.min == field.slider.max) continue;
        INFO(field.name, " with a pixel of ", scale.units.pixel, ", SI ", scale.si);
        const ui::ShownNumber number(field, scale, 720);
        const Interval ends = number.ends({});
        for (const double share :
             {0.0, 1.0, 0.5 + random.either_way(0.5), 0.5 + random.either_way(0.5)}) {
          const double value = number.at_share(share, ends);
          CHECK_NOTHROW(field.check(value));
          CHECK(number.shown(value) == to_digits(number.shown(value), 3));
          CHECK(number.share_of(value, ends) == Near{share, 0.04});
        }
      }
    }
  }
}

TEST_CASE("fields: a speed and an angle are exact at quarter turns, and come back as typed") {
  CHECK(ui::velocity_at(5, 90) == Vec2{0, -5});
  CHECK(ui::velocity_at(5, 180) == Vec2{-5, 0});
  CHECK(ui::velocity_at(2, 30).y == Near{-1, 1e-15});
  for (int degrees = -179; degrees <= 180; ++degrees)
    CHECK(ui::angle_of(ui::velocity_at(7, degrees)) == degrees);
  CHECK(ui::velocity_reading(ui::round_velocity({3.02, -3.99}, in_si), in_si) == "3 m/s, 53°");
  CHECK(ui::line_reading({300, 400}, in_si) == "5 m, 53.1°");
  CHECK(ui::line_reading({300, 400}, {}) == "500 px, 53.1°");
}

TEST_CASE_FIXTURE(FieldDriver, "fields: a typed unit is taken in any scene, and saved as typed") {
  open_text("ball = [{ x = 300, y = 300, r = 40 }]");
  fill_in("gravity", "9,81 m/s2");
  CHECK(scene().settings.gravity == 0.2725);
  select({300, 300});
  fill_in("mass", "150 g");
  fill_in("mass", "2 m/s");
  CHECK(shows("refusal: mass is a mass, as in kg, but m/s is a speed"));
  CHECK(scene().balls[0].mass == 0.15);
  const std::string text = saved();
  CHECK(text == Holds{"mass = \"150 g\""});
  CHECK(text == Holds{"gravity = \"9.81 m/s2\""});
}

TEST_CASE_FIXTURE(FieldDriver, "fields: SI runs upward, in the scene's units") {
  open_text(
      "ball = [{ x = 300, y = 300, r = 40, mass = 2 }]\nsegment = [{ from = [600, 500], to = [900, "
      "500] }]");
  click("SI");
  select({300, 300});
  fill_in("height", "2");
  fill_in("v_up", "3");
  CHECK(scene().balls[0].y == 520);
  CHECK(scene().balls[0].vy == -5);
  CHECK(shows("momentum 6 kg m/s"));
  CHECK(shows("kinetic 9 J"));
  CHECK(shows("energy 23.4 J"));  // and 2 kg, 3.6 m/s², 2 m
  select({700, 500});
  fill_in("from y", "1");
  CHECK(scene().segments[0].from == Vec2{600, 620});

  click("Units");
  fill_in("unit frame", "1 kg");
  CHECK(shows("refusal"));
  fill_in("unit frame", "1 ms");
  key("Escape period period");
  CHECK(shows("time 0.002 s"));
}

TEST_CASE_FIXTURE(FieldDriver, "fields: layers are lit and put out by their numbers") {
  open_text("ball = [{ x = 300, y = 300, r = 40 }]", {1366, 1000});
  select({300, 300});
  click("Layers");
  click("is on 3");
  click("meets none");
  click("meets 2");
  CHECK(scene().balls[0].layer == 0b101);
  CHECK(scene().balls[0].mask == 0b10);
  click("is on more");
  click("is on 9");
  CHECK(saved() == Holds{"layer = 0x105\nmask = 0b10\n"});
}

TEST_CASE_FIXTURE(FieldDriver, "fields: a collision is built in ten gestures") {
  open({.paused = true}, laptop);
  key("ctrl+n");
  choose_gravity("None");
  click("Ball");
  fill_in("mass", "1 kg");
  click(on_screen({600, 300}));
  fill_in("mass", "2 kg");
  fill_in("speed", "3 m/s");
  click(on_screen({550, 300}));
  play_to(20);
  // With a restitution of 0.97, the second leaves at 1.97 * 2/3 of 5 px a frame.
  CHECK(scene().balls.at(0).vx == Near{5 * 1.97 * 2 / 3, 0.05});
  CHECK(scene().balls.at(1).vx == Near{5 - 5 * 1.97 / 3, 0.05});
}

TEST_CASE_FIXTURE(FieldDriver,
                  "fields: a projectile on Earth beside the Moon is built in ten gestures") {
  open({.paused = true}, laptop);
  key("ctrl+n");
  choose_gravity("Earth");
  choose_gravity("Compare with Moon");
  click("Ball");
  fill_in("angle", "45");
  fill_in("speed", "10");
  click(on_screen({50, 690}));
  CHECK(scene().settings.gravity == 0.2725);
  CHECK(scene().balls.at(0).vx == Near{50 / 3.0 / std::numbers::sqrt2, 1e-12});
  CHECK(scene().balls.at(0).vy == Near{-50 / 3.0 / std::numbers::sqrt2, 1e-12});
  const ballpit::Display& display = status().view.display;
  CHECK(display.ghost == "gravity=1.62 m/s2");
  CHECK((display.name == "Earth" && display.ghost_name == "Moon"));
  choose_gravity("Mars");
  CHECK(display.name == "Mars");
  REQUIRE(status().ghost);
  CHECK(status().ghost->scene.settings.gravity == 0.045);
  click("Units");
  fill_in("unit pixel", "2 cm");
  CHECK(display.name.empty());
  key("Escape");
  choose_gravity("Compare with Moon");
  CHECK(display.ghost.empty());
}

TEST_CASE_FIXTURE(FieldDriver,
                  "fields: a key is made a slider, changed, moved, saved and removed") {
  open_text("ball = [{ x = '3 m', y = '3 m', r = '0.4 m' }]\n[units]");
  select({300, 300});
  right_click("height box");
  click("menu Slider of the scene");
  CHECK_FALSE(shows("gravity"));
  right_click("ball 0 height");
  fill_in("left end", "50 cm");
  fill_in("right end", "4.5");
  fill_in("called", "drop");
  key("Escape");
  fill_in("drop", "1 s");
  CHECK(shows("refusal: drop is a length, as in m, but s is a time"));
  drag(place_of("drop"), place_of("drop", 1.1));
  CHECK(scene().balls[0].y == 720 - 450);
  drag(place_of("drop"), place_of("drop", -0.02));
  CHECK(scene().balls[0].y == 720 - 50);
  CHECK(saved() == Holds{"key = \"ball.0.y\""});
  right_click("drop");
  click("menu Remove the slider");
  CHECK(shows("gravity"));
}

TEST_CASE_FIXTURE(FieldDriver, "fields: six sliders leave room for long instructions") {
  std::string text = "about = \"";
  for (int i = 0; i < 10; ++i) text += "Predict which of the two balls lands first, then try. ";
  text += "\"\n";
  for (const char* name : {"spring", "bounce", "gravity", "drag", "friction", "width"})
    text += std::string("[[slider]]\nkey = \"") + name + "\"\nmin = 0.5\nmax = 1\n";
  open_text(text);
  CHECK(area_of("instructions").to.y <= area_of("description").to.y);
  CHECK(area_of("World").to.y < area_of("sections").to.y);
}

TEST_CASE_FIXTURE(FieldDriver, "fields: instructions take a line break") {
  open_text("about = \"a\"");
  click("instructions");
  key("ctrl+Return b space c Return");
  CHECK(status().about == "a\nb c");
}

}  // namespace
}  // namespace ballpit::testing
