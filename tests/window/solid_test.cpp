// Solid balls in the window: the spring slider, the change of rule, and a box with no room.
#include "app/loading.hpp"

#include "tests/window/builder.hpp"
#include "tests/window/driver.hpp"
#include "ui/tools/things.hpp"

namespace ballpit::testing {
namespace {

namespace ask = ui::ask;

Set to_rule(const std::string& rule) { return {{{"rule", rule}}}; }

TEST_CASE_FIXTURE(Driver, "solid: the spring slider ends in it under the accurate rule alone") {
  open();
  const auto slide_spring = [&](double share) {
    drag(place_of("spring"), place_of("spring", share));
    return scene().settings.spring;
  };
  CHECK(slide_spring(1.02) == 20);
  type_into("spring box", "solid");
  CHECK(status().notice.text == Holds{"classic rule has no solid balls"});
  click("spring reset");
  CHECK(scene().settings.spring == classic_spring);

  click("World");
  click("accurate");
  CHECK(shows("spring reads solid"));
  CHECK(slide_spring(-0.02) == 0.001);
  CHECK(slide_spring(1.02) == solid);
  type_into("spring box", "3");
  CHECK(scene().settings.spring == 3);
  type_into("spring box", "solid");
  CHECK(scene().settings.spring == solid);
  CHECK(slide_spring(0.6) < 20);
  click("spring reset");
  CHECK(scene().settings.spring == solid);
}

TEST_CASE_FIXTURE(Driver, "solid: a scene's own slider ends in it too, in SI") {
  write("a.toml",
        "units = {}\nworld = { spring = '50 N/m' }\n"
        "slider = [{ key = 'spring', name = 'firmness', min = '10 N/m', max = '90 N/m' }]");
  open({.scene = *this / "a.toml", .paused = true});
  CHECK(shows("firmness reads 50"));
  drag(place_of("firmness"), place_of("firmness", 1.02));
  CHECK(scene().settings.spring == solid);
  CHECK(shows("firmness reads solid"));
}

TEST_CASE_FIXTURE(Builder, "solid: the first screen saves and restarts as it was") {
  const auto hash = status().hash;
  request(ask::Save{*this / "a.toml"});
  CHECK(read("a.toml").find("spring =") == std::string::npos);
  request(ask::Restart{});
  CHECK(scene().settings.spring == classic_spring);
  CHECK(status().hash == hash);
  CHECK_FALSE(status().unsaved);
}

TEST_CASE_FIXTURE(Builder, "solid: each rule's default spring becomes the other's, and stays so") {
  const auto check_kept = [&](double spring) {
    CHECK(scene().settings.spring == spring);
    request(ask::Save{*this / "setup.toml"});
    CHECK(World(load_scene_file(*this / "setup.toml").experiment.scene).settings().spring ==
          spring);
    request(ask::Restart{});
    CHECK(scene().settings.spring == spring);
  };
  play(10);
  edit(to_rule("accurate"));
  play(10);
  request(ask::Seek{5});
  CHECK(scene().settings.spring == classic_spring);
  request(ask::Seek{20});
  CHECK(scene().settings.spring == solid);
  request(ask::SaveTest{*this / "run.toml"});
  CHECK(std::stoull(hash("run.toml --frames 20"), nullptr, 16) == status().hash);
  request(ask::Undo{});
  CHECK(scene().settings.rule == Rule::classic);
  CHECK(scene().settings.spring == classic_spring);
  request(ask::Redo{});
  check_kept(solid);
  edit(to_rule("classic"));
  check_kept(classic_spring);
  edit(to_rule("accurate"));
  check_kept(solid);
  edit(Set{{{"spring", 2.0}}});
  edit(to_rule("classic"));
  edit(to_rule("accurate"));
  check_kept(2);
}

TEST_CASE_FIXTURE(Builder, "solid: a ghost of solid balls stays so, whatever the rule") {
  open("world = { spring = 1 }\nview = { ghost = 'spring=solid' }\nfill = [{ count = 5 }]");
  for (const char* rule : {"classic", "accurate"}) {
    edit(to_rule(rule));
    play(2);
    CHECK(status().ghost.value().scene.settings.spring == solid);
    CHECK(scene().settings.spring == 1);
  }
}

TEST_CASE_FIXTURE(Builder, "solid: a copy, a grown ball and a shrunk box fire nothing away") {
  open("world = { gravity = 0 }\nfill = [{ count = 40, r = 20, layout = 'grid', pitch = 41 }]");
  edit(Add<Ball>{{{.x = 230, .y = 680, .r = 20}}});
  const Scene copy = ui::copy_of(scene(), {{Kind::ball, 39}, {Kind::ball, 40}});
  CHECK(std::ranges::none_of(copy.balls, &Ball::placed));
  SUBCASE("a copy") { request(ask::Insert{ui::shifted(copy, {5, 5}), ++gesture}); }
  SUBCASE("a grown ball") { edit(Change{Kind::ball, 5, {{"r", 90.0}}}); }
  SUBCASE("a shrunk box") { edit(Set{{{"width", 400.0}}}); }
  SUBCASE("a start from here") { request(ask::StartFromHere{}); }
  request(ask::Save{*this / "a.toml"});
  CHECK(read("a.toml").find("placed") == std::string::npos);
  play(30);
  CHECK(status().measures.frame == 30);
  CHECK(status().measures.speed_max < 1e-3);
  CHECK(status().measures.overlap_max < 1e-3);
}

TEST_CASE_FIXTURE(Builder, "solid: a ball that is built into a saved run fires nothing away") {
  write("a.toml", "world = { gravity = 0 }\nball = [{ x = 100, y = 100, r = 20 }]");
  output("run a.toml --frames 5 --save run.toml");
  request(ask::Open{*this / "run.toml"});
  edit(Add<Ball>{{{.x = 139.1, .y = 100, .r = 20}}});
  play(10);
  CHECK(status().measures.speed_max == 0);
}

TEST_CASE_FIXTURE(Builder, "solid: a saved run of soft balls restarts solid and fires none away") {
  open(
      "world = { gravity = 0, spring = 1e-9 }\nprogress = { frame = 5, start_energy = 0 }\n"
      "ball = [{ x = 100, y = 100, r = 20 }, { x = 139.1, y = 100, r = 20 }]");
  edit(Set{{{"spring", solid}}});
  request(ask::Restart{});
  play(10);
  CHECK(status().measures.frame == 15);
  CHECK(status().measures.speed_max == 0);
}

TEST_CASE_FIXTURE(Builder, "solid: a box with no room pauses, says so once, and can be mended") {
  open("world = { width = 200, height = 200 }\nfill = [{ count = 16, r = 20, layout = 'grid' }]");
  play(10);

  SUBCASE("shrunk") { edit(Set{{{"height", 80.0}}}); }
  SUBCASE("painted") { edit(Add<Ball>{std::vector(20, Ball{.x = 99, .y = 99, .r = 20})}); }
  SUBCASE("poured") { edit(Add<Emitter>{{{.x = 99, .y = 99, .rate = 20, .limit = 20, .r = 20}}}); }
  const std::int64_t balls = status().measures.balls;
  const auto play_on = [&] {
    request(ask::Pause{false});
    for (int turn = 0; turn < 5; ++turn)
      session->advance(app::Session::Seconds(1.0 / 60), app::Session::Seconds(100));
  };
  const int notices = status().notice.serial;
  play_on();
  CHECK(status().paused);
  CHECK(status().notice.serial == notices + 1);
  CHECK(status().notice.text == Holds{"no room"});
  CHECK(status().measures.frame == 10);
  CHECK(status().measures.balls == balls);

  request(ask::Undo{});
  CHECK(status().measures.balls == 16);
  CHECK(scene().settings.height == 200);
  request(ask::Redo{});
  edit(Set{{{"height", 900.0}}});
  play_on();
  CHECK_FALSE(status().paused);
  CHECK_FALSE(status().notice.is_error);
  CHECK(status().measures.frame > 10);
}

TEST_CASE_FIXTURE(Builder, "solid: the box follows the window only as far as the balls have room") {
  edit(to_rule("accurate"));
  request(ask::Pause{false});
  const auto resize_to = [&](Vec2 size) {
    session->set_stage(size, false);
    session->advance(app::Session::Seconds(1.0 / 30), app::Session::Seconds(100));
    return status().moment.box();
  };
  CHECK(resize_to({800, 600}) == Vec2{800, 600});
  const int notices = status().notice.serial;
  for (const double side : {400, 350, 300}) CHECK(resize_to({side, side}) == Vec2{800, 600});
  CHECK(status().notice.serial == notices + 1);
  CHECK(status().notice.text == Holds{"more room"});
  CHECK_FALSE(status().paused);
  request(ask::Restart{});
  CHECK(status().measures.frame == 0);
  CHECK(status().moment.box() == Vec2{800, 600});
  CHECK(resize_to({900, 700}) == Vec2{900, 700});
}

TEST_CASE_FIXTURE(Builder, "solid: the balls slider makes balls that fit the box as it now is") {
  edit(to_rule("accurate"));
  edit(Set{{{"width", 300.0}, {"height", 300.0}}});
  for (const double count : {50, 7, 3000}) {
    request(ask::Restart{.count = count});
    play(3);
    CHECK(status().measures.frame == 3);
    CHECK(status().measures.balls == count);
  }
}

}  // namespace
}  // namespace ballpit::testing
