// Build, try, fix and save, in the real window.
#include "tests/window/driver.hpp"

namespace ballpit::testing {
namespace {

TEST_CASE_FIXTURE(Driver, "what is built at any frame is what a saved scene reopens with") {
  open();
  key("ctrl+n");
  REQUIRE(scene().balls.empty());
  const auto wall = [&](Vec2 from, Vec2 to) {
    click("Segment");
    drag(on_screen(from), on_screen(to));
  };
  wall({100, 200}, {500, 340});
  wall({700, 100}, {900, 170});
  click("Ball");
  click(on_screen({150, 100}));
  click("Peg");
  click(on_screen({600, 500}));
  const Scene built = scene();
  REQUIRE(built.segments.size() == 2);
  REQUIRE(built.balls.size() == 2);

  play_to(60);
  CHECK(scene().balls[0].y > 150);
  CHECK(status().measures.work == 0);
  wall({900, 400}, {500, 640});
  REQUIRE(scene().segments.size() == 3);
  const Segment added = scene().segments[2];
  click("Erase");
  click(on_screen({800, 135}));

  const auto check_is_as_built = [&] {
    CHECK(status().measures.frame == 0);
    REQUIRE(scene().segments.size() == 2);
    CHECK(scene().segments[0].from == built.segments[0].from);
    CHECK(scene().segments[0].to == built.segments[0].to);
    CHECK(scene().segments[1].from == added.from);
    CHECK(scene().segments[1].to == added.to);
    REQUIRE(scene().balls.size() == 2);
    for (std::size_t i = 0; i < 2; ++i) {
      CHECK(scene().balls[i].position() == built.balls[i].position());
      CHECK(scene().balls[i].velocity() == Vec2{});
      CHECK(scene().balls[i].r == built.balls[i].r);
      CHECK(scene().balls[i].pinned == built.balls[i].pinned);
    }
  };
  key("r");
  check_is_as_built();
  const auto hash_when_saved = status().hash;
  key("ctrl+s");
  type_into("file name", *this / "run");
  key("ctrl+q");
  REQUIRE(has_quit());
  CHECK(read("run.toml").find("[[edit]]") == std::string::npos);

  open({.scene = *this / "run.toml", .paused = true});
  check_is_as_built();
  CHECK(status().hash == hash_when_saved);
}

}  // namespace
}  // namespace ballpit::testing
