// The drawer of plots, worked by the pointer.
#include "tests/support/checks.hpp"
#include "tests/window/driver.hpp"

namespace ballpit::testing {
namespace {

constexpr const char* two_pucks = R"(
ball = [{ x = 300, y = 300, r = 30, vx = "0.6 m/s", mass = 2 }, { x = 700, y = 300, r = 30 }]
world = { gravity = 0 }
view = { si = true }
)";

TEST_CASE_FIXTURE(Driver,
                  "plots: two clicks plot each selected ball, and a menu changes the plot") {
  write("a.toml", two_pucks);
  open({.scene = *this / "a.toml", .paused = true}, {1366, 768});
  CHECK_FALSE(shows("drawer grip"));
  key("period period ctrl+a");
  move_to({5, 5});
  click("Plot");
  click("plot momentum_x");
  REQUIRE(shows("plot of momentum_x"));
  CHECK(shows("legend ball 1 momentum_x"));

  click("options of momentum_x");
  click("plot Export CSV");
  type_into("file name", *this / "a");
  const std::vector<std::string> rows = lines_of(read("a.csv"));
  REQUIRE(rows.size() == 4);
  CHECK(rows[0] ==
        "run,time (s),ball 0 momentum_x (kg m/s),ball 1 momentum_x (kg m/s),total momentum_x (kg "
        "m/s)");
  CHECK(rows[1] == "present,0,1.2,0,1.2");

  click("options of momentum_x");
  click("menu Remove a line");
  click("remove total momentum_x");
  click("options of momentum_x");
  click("menu Against");
  click("against x");
  click("options of momentum_x against x");
  click("plot Remove the plot");
  CHECK(status().view.probes.empty());
  CHECK_FALSE(shows("drawer grip"));
}

TEST_CASE_FIXTURE(Driver,
                  "plots: a scene opens on its plots, which seek, zoom, enlarge and export") {
  write("a.toml", std::string(two_pucks) +
                      R"(probe = [{ ball = 0, measure = "x" }, { measure = "kinetic" }])");
  open({.scene = *this / "a.toml", .paused = true}, {1366, 768});
  key("period period period period period period period period");
  // The axis spans a second at the least.
  const auto at_frame = [&](double frame) { return place_of("plot of x", frame / 60); };
  click(at_frame(5));
  CHECK(status().measures.frame == 5);
  CHECK(shows("plot values"));
  drag(at_frame(1), at_frame(7));
  CHECK(status().measures.frame == 5);

  xdotool("click 4");
  click("fit x");
  CHECK_FALSE(shows("fit x"));
  const Vec2 size = area_of("plot of x").size();
  click("enlarge x");
  CHECK_FALSE(shows("plot of kinetic"));
  CHECK((area_of("plot of x").size().x > 2 * size.x && area_of("plot of x").size().y > size.y));

  const auto exported = [&](const std::string& name) {
    click("options of x");
    click("plot Export PNG");
    type_into("file name", *this / name);
    return read(name + ".png");
  };
  const std::string with_line = exported("shown");
  CHECK(with_line.starts_with("\x89PNG"));
  click("legend ball 0 x");
  CHECK(exported("hidden") != with_line);
  key("ctrl+n");
  CHECK_FALSE(shows("drawer grip"));
}

}  // namespace
}  // namespace ballpit::testing
