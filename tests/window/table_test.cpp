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

}  // namespace
}  // namespace ballpit::testing
