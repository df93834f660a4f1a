// Building, rewinding and saving, under Xvfb.
#include "app/files/data_formats.hpp"
#include "tests/window/driver.hpp"

namespace ballpit::testing {
namespace {

TEST_CASE_FIXTURE(Driver, "a whole journey ends in a test that ballpit check passes") {
  open();
  click("Segment");
  drag(on_screen({100, 300}), on_screen({500, 450}));
  REQUIRE(scene().segments.size() == 1);
  CHECK(scene().segments[0].to == Vec2{500, 450});
  click("Ball");
  drag(on_screen({150, 100}), on_screen({200, 100}));
  click(on_screen({300, 100}));
  REQUIRE(scene().balls.size() == 52);
  CHECK(scene().balls[50].vx == 5);

  play_to(100);
  const std::int64_t played = status().measures.frame;
  click(place_of("timeline", 0.4));
  const std::int64_t rewound = status().measures.frame;
  CHECK(static_cast<double>(rewound) == Near{0.4 * static_cast<double>(played), 3});
  type_into("gravity box", "-0.2");
  click("Push");
  key("space");
  drag(on_screen({400, 400}), on_screen({500, 300}));
  key("space");
  play_to(rewound + 40);
  REQUIRE(status().ghost);
  CHECK(status().ghost->scene.settings.gravity == 0.1);
  CHECK(status().ghost->scene.progress.frame == status().measures.frame);

  click("Grab");
  click("Test");
  click(on_screen(scene().balls[51].position()));
  click("Pin ball");
  click("Pin measure");
  click("pin kinetic");
  click("Save as test");
  type_into("file name", *this / "journey");
  CHECK_FALSE(status().unsaved);
  CHECK(output("check journey.toml").ends_with("3 passed, 0 failed\n"));
  CHECK(hash("journey.toml --frames " + std::to_string(status().measures.frame)) ==
        app::hash_text(status().hash.value_or(0)));
}

TEST_CASE_FIXTURE(Driver, "each tool makes its thing and undo takes it back") {
  write("a.toml", "ball = [{ x = 600, y = 300, r = 40 }]");
  open({.scene = *this / "a.toml", .paused = true});
  key("6");
  click(on_screen({200, 500}));
  CHECK(scene().balls.back().pinned);
  key("7");
  drag(on_screen({600, 300}), on_screen({600, 100}));
  REQUIRE(scene().links.size() == 1);
  CHECK(scene().links[0].length.value_or(0) == Near{200, 2});
  key("8");
  click(on_screen({900, 100}));
  CHECK(scene().emitters.size() == 1);
  key("9");
  drag(on_screen({900, 500}), on_screen({1000, 500}));
  REQUIRE(scene().ranges.size() == 1);
  CHECK(scene().ranges[0].r == Near{100, 2});
  key("3");
  drag(on_screen({200, 200}), on_screen({300, 200}));
  CHECK(scene().balls.size() > 10);
  key("4");
  click(on_screen({600, 310}));
  CHECK(scene().balls[0].id == 1);
  key("ctrl+z ctrl+z");
  CHECK(scene().balls.size() == 2);
  CHECK(scene().links.size() == 1);
  key("ctrl+shift+z");
  CHECK(scene().balls.size() > 10);

  key("1");
  drag(on_screen({200, 500}), on_screen({300, 600}));
  CHECK(scene().balls[1].x == Near{300, 2});
  click(on_screen({600, 310}));
  type_into("mass box", "7");
  CHECK(scene().balls[0].mass == 7);
}

TEST_CASE_FIXTURE(Driver, "the wheel zooms about the pointer and F fits again") {
  open();
  move_to(on_screen({200, 300}));
  xdotool("click 4 click 4");
  CHECK(length(on_screen({200, 300}) - Vec2{320 + 200, 64 + 300}) < 0.01);
  CHECK(on_screen({300, 300}).x > 650);
  key("f");
  CHECK(on_screen({300, 300}) == Vec2{320 + 300, 64 + 300});
}

TEST_CASE_FIXTURE(Driver, "a bad file leaves the scene alone and a good one opens") {
  open();
  key("period");
  const auto before = status().hash;
  write("bad.toml", "[world]\ngravty = 1");
  drop_file(*this / "bad.toml");
  CHECK(status().notice.text == Holds{"bad.toml:2"});
  CHECK(status().hash == before);
  write("good.csv", "x,y,r\n100,100,10\n");
  key("ctrl+o");
  type_into("file name", *this / "good.csv");
  CHECK(scene().balls.size() == 1);
}

TEST_CASE_FIXTURE(Driver, "unsaved building is never discarded without asking") {
  open();
  key("6");
  click(on_screen({200, 200}));
  for (const auto& discard :
       std::vector<std::function<void()>>{[&] { key("ctrl+q"); }, [&] { key("ctrl+n"); },
                                          [&] { click("Gallery"), click("scene newton"); },
                                          [&] { drop_file(source_file("scenes/gas.toml")); }}) {
    discard();
    click("Cancel");
    CHECK(scene().balls.size() == 51);
  }
  key("period r");
  CHECK_FALSE(shows("Cancel"));
  CHECK(status().measures.frame == 0);
  CHECK(scene().balls.size() == 51);
  key("ctrl+q");
  click("Save##unsaved");
  type_into("file name", *this / "kept.toml");
  CHECK(has_quit());
  CHECK(lines_of(output("run kept.toml --frames 0 --state -")).size() == 52);
}

TEST_CASE_FIXTURE(Driver, "the picture and the plotted data can be exported") {
  open();
  key("period period");
  menu("Export PNG");
  type_into("file name", *this / "a");
  CHECK(read("a.png").starts_with("\x89PNG"));
  click("Plots");
  click("options of Energy ledger");
  click("plot Export CSV");
  type_into("file name", *this / "a");
  CHECK(lines_of(read("a.csv")).size() == 4);
}

}  // namespace
}  // namespace ballpit::testing
