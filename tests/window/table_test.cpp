// The window asks what a table does not say.
#include "tests/window/driver.hpp"

namespace ballpit::testing {
namespace {

TEST_CASE_FIXTURE(Driver, "table: the window asks for the columns, their unit and a radius") {
  write("bare.txt", "7 1.5 2\n8 3 4\n");
  open();
  drop_file(*this / "bare.txt");
  wait_until([&] { return shows("column 3"); });
  for (const auto& [column, name] : {std::pair{"column 2", "menu x"}, {"column 3", "menu y"}}) {
    click(column);
    click(name);
  }
  click("m");
  type_into("radius", "soft");
  click("Open##table");
  CHECK(status().unread_table.problem == Holds{"soft"});
  type_into("radius", "0.25");
  click("Open##table");
  REQUIRE(scene().balls.size() == 2);
  CHECK(scene().balls[0].position() == Vec2{150, 200});
  CHECK(scene().balls[1].r == 25);
  CHECK(status().scale.si);
}

TEST_CASE_FIXTURE(Driver, "table: one named at the start is asked about until it opens") {
  write("a.csv", "X (µm),Y (µm)\n10,20\n30,40\n");
  open({.scene = *this / "a.csv", .paused = true});
  wait_until([&] { return shows("radius"); });
  type_into("radius", "2");
  click("Open##table");
  CHECK(status().unread_table.problem == Holds{"write it as 2 um"});
  click("um");
  click("Open##table");
  REQUIRE(scene().balls.size() == 2);
  CHECK(scene().balls[0].x / scene().balls[0].r == Near{5, 1e-9});
}

TEST_CASE_FIXTURE(Driver, "table: the window asks for the unit of lengths that cannot be px") {
  write("a.csv", "x,y,r\n0.1,0.2,0.005\n");
  open();
  drop_file(*this / "a.csv");
  wait_until([&] { return shows("column 3"); });
  click("m");
  click("Open##table");
  REQUIRE(scene().balls.size() == 1);
  CHECK(scene().balls[0].r == 0.5);
}

}  // namespace
}  // namespace ballpit::testing
