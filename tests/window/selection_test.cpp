// What a selection holds, and where its copies go.
#include "tests/window/building.hpp"
#include "tests/window/driver.hpp"

namespace ballpit::testing {
namespace {

const std::string annotated = R"(ball = [{ x = 100, y = 100, r = 10 }]
mark = [{ ball = 0, label = "bob" }]
label = [{ x = 150, y = 100, text = "here" }]
ruler = [{ from = [100, 200], to = [200, 200] }])";

TEST_CASE_FIXTURE(Building, "selection: rulers and labels are selected, moved, copied and undone") {
  open(annotated);
  const View& view = session.status().view;
  press("Ctrl+A");
  drag({150, 200}, {180, 240});  // by the ruler
  CHECK(scene().balls[0].position() == Vec2{130, 140});
  CHECK(view.labels == std::vector<Label>{{180, 140, "here"}});
  CHECK(view.rulers == std::vector<Ruler>{{{130, 240}, {230, 240}}});

  press("Ctrl+X");
  CHECK(scene().balls.size() + view.labels.size() + view.rulers.size() == 0);
  ask(ui::ask::Undo{});
  CHECK(scene().balls.size() + view.labels.size() + view.rulers.size() == 3);

  open("[world]");
  point({500, 300}, false);
  press("Ctrl+V");
  REQUIRE(scene().balls.size() == 1);
  CHECK(view.labels == std::vector<Label>{{550, 300, "here"}});
  CHECK(view.rulers == std::vector<Ruler>{{{500, 400}, {600, 400}}});
  CHECK(view.marks.at(0).label == "bob");
  CHECK(tools.annotations.size() == 2);
  ask(ui::ask::Undo{});
  CHECK(scene().balls.size() + view.labels.size() + view.rulers.size() + view.marks.size() == 0);
}

TEST_CASE_FIXTURE(Building, "selection: a band takes the rulers in it, and Undo brings back one") {
  open(annotated);
  draw(ui::Tool::segment, {400, 400}, {500, 400});
  draw(ui::Tool::grab, {50, 180}, {250, 220});
  press("Delete");
  CHECK(session.status().view.rulers.empty());
  CHECK(session.status().view.labels.size() == 1);
  ask(ui::ask::Undo{});
  CHECK(session.status().view.rulers.size() == 1);
  CHECK(scene().segments.size() == 1);
}

TEST_CASE_FIXTURE(Building, "selection: a wheel moves whole, whether it is selected or not") {
  draw(ui::Tool::wheel, {300, 300}, {400, 300});
  draw(ui::Tool::grab, {350, 300}, {450, 350});
  click({450, 350});
  drag({450, 350}, {460, 350});
  REQUIRE(scene().segments.size() > 1);
  for (const Segment& paddle : scene().segments) {
    CHECK(paddle.from == Vec2{410, 350});
    CHECK(paddle.pivot == Vec2{410, 350});
  }
}

TEST_CASE_FIXTURE(Building, "selection: Duplicate stays in the box and repeats a corrected step") {
  open("ball = [{ x = 1000, y = 710, r = 10 }]");
  click({1000, 710});
  press("Ctrl+D");
  CHECK(scene().balls.at(1).position() == Vec2{1020, 690});
  drag({1020, 690}, {1100, 900});
  CHECK(scene().balls.at(1).position() == Vec2{1100, 710});
  for (int i = 0; i < 3; ++i) press("Ctrl+D");
  REQUIRE(scene().balls.size() == 3);
  CHECK(scene().balls[2].position() == Vec2{1200, 710});
  CHECK(session.status().notice.text == Holds{"outside the box"});
}

TEST_CASE_FIXTURE(Driver, "selection: the inspector refuses a place outside the box") {
  write("a.toml", "[units]\n[[ball]]\nx = '3 m'\ny = '3 m'\nr = '0.3 m'");
  open({.scene = *this / "a.toml", .paused = true});
  click(on_screen({300, 300}));
  move_to(place_of("File"));
  type_into("x box", "999");
  CHECK(scene().balls[0].x == 300);
  CHECK(shows("refusal: That is outside the box, which is 12.8 m wide and 7.2 m high."));
  const double refused_at = ImGui::GetTime();
  wait_until([&] { return window().nudge(), ImGui::GetTime() > refused_at + 0.6; });
  CHECK_FALSE(shows("tooltip"));
  type_into("x box", "12");
  CHECK(scene().balls[0].x == 1200);
}

TEST_CASE_FIXTURE(Driver, "selection: closing the window asks about a title still being typed") {
  open();
  click("title");
  xdotool("type Mine");
  window().ask(ui::ask::Quit{});
  wait_until([&] { return shows("Discard") || has_quit(); });
  CHECK(status().title == Holds{"Mine"});
  CHECK_FALSE(has_quit());
}

}  // namespace
}  // namespace ballpit::testing
