// Rulers, labels, marks and overlays, in the real window.
#include "tests/window/driver.hpp"

namespace ballpit::testing {
namespace {

constexpr const char* things_to_measure = R"(
ball = [{ x = "3 m", y = "3 m", r = "0.2 m", vx = "6 m/s" }]
segment = [{ from = ["7 m", "6 m"], to = ["9 m", "6 m"] }]
[world]
gravity = 0
[units]
)";

TEST_CASE_FIXTURE(Driver, "measuring: rulers, marks and overlays are saved with the scene") {
  write("in.toml", things_to_measure);
  open({.scene = *this / "in.toml", .paused = true});
  const View& view = status().view;
  key("m");
  drag(on_screen({304, 297}), on_screen({696, 603}));
  REQUIRE(view.rulers.size() == 1);
  CHECK(view.rulers[0] == Ruler{{300, 300}, {700, 600}});
  drag(on_screen({700, 600}), on_screen({903, 598}));
  drag(on_screen({100, 100}), on_screen({500, 100}));
  REQUIRE(view.rulers.size() == 2);
  CHECK(view.rulers[0].to == Vec2{900, 600});
  click("remove ruler 1");
  CHECK(view.rulers.size() == 1);

  key("1");
  click(on_screen({300, 300}));
  click("View");
  click("Path");
  click("Strobe");
  type_into("label box", "puck");
  click("Grid");
  REQUIRE(view.marks.size() == 1);
  key("ctrl+shift+s");
  type_into("file name", *this / "out");

  open({.scene = *this / "out.toml", .paused = true});
  const View& reopened = status().view;
  CHECK(reopened.display.grid);
  CHECK(reopened.rulers == std::vector<Ruler>{{{300, 300}, {900, 600}}});
  REQUIRE(reopened.marks.size() == 1);
  CHECK((reopened.marks[0].path && reopened.marks[0].strobe > 0));
  CHECK(reopened.marks[0].label == "puck");
}

TEST_CASE_FIXTURE(Driver, "measuring: a label is typed, moved, retyped, exported and erased") {
  write("in.toml", things_to_measure);
  open({.scene = *this / "in.toml", .paused = true});
  const View& view = status().view;
  const auto write_at = [&](Vec2 world, const std::string& words, const std::string& last_key) {
    click(on_screen(world));
    xdotool("type --delay 0 -- " + words);
    key(last_key);
  };
  const auto exported = [&](const std::string& name) {
    menu("Export PNG");
    type_into("file name", *this / name);
    return read(name + ".png");
  };
  const std::string bare = exported("bare");
  key("t");
  write_at({600, 100}, "dropped", "Escape");
  CHECK(view.labels.empty());
  write_at({500, 150}, "start", "Return");
  REQUIRE(view.labels.size() == 1);
  CHECK(view.labels[0].text == "start");
  drag(on_screen({500, 150}), on_screen({800, 250}));
  CHECK(length(Vec2{view.labels[0].x, view.labels[0].y} - Vec2{800, 250}) < 3);
  write_at({800, 250}, "finish", "Return");
  REQUIRE(view.labels.size() == 1);
  CHECK(view.labels[0].text == "finish");
  CHECK((exported("labelled") != bare));

  write_at({300, 300}, "A", "Return");
  REQUIRE(view.marks.size() == 1);
  CHECK(view.marks[0].label == "A");
  key("4");
  click(on_screen({800, 250}));
  CHECK(view.labels.empty());
}

}  // namespace
}  // namespace ballpit::testing
