// Ballpit as a toy: lessons that wait, sound, sparks, and the pool table.
#include "ballpit/io/builtin_scenes.hpp"
#include "tests/window/builder.hpp"
#include "tests/window/driver.hpp"

namespace ballpit::testing {
namespace {

using app::Session;

TEST_CASE_FIXTURE(Builder, "play: a lesson waits, and Play at its end runs it again") {
  request(ui::ask::Pause{false});
  request(ui::ask::Open{"collision"});
  CHECK(status().paused);
  request(ui::ask::Open{"cradle"});
  CHECK_FALSE(status().paused);

  open("ball = [{ x = 300, y = 100, r = 20 }]\nview.stop = 5");
  for (const double gravity : {0.1, 0.4}) {
    REQUIRE(status().paused);
    edit(Set{{{"gravity", gravity}}});
    request(ui::ask::Pause{false});
    CHECK(status().measures.frame == 0);
    session->advance(Session::Seconds(1), Session::Seconds(100));
    CHECK(status().is_at_stop());
    CHECK(scene().balls[0].y == Near{100 + gravity * 25 / 2, 1e-9});
  }
}

TEST_CASE_FIXTURE(Builder, "play: hits are heard in play and not in a seek, and change no hash") {
  for (const std::string name : {"classic", "billiards", "cradle"}) {
    INFO(name);
    request(ui::ask::Open{name});
    World silent(session->timeline().start());
    std::size_t heard = 0;
    for (int frame = 0; frame < 120; ++frame) {
      play(1);
      silent.step();
      heard += status().knocks.size();
    }
    CHECK(heard > 0);
    CHECK(status().hash == silent.hash());
    for (const std::int64_t frame : {0, 120}) {
      request(ui::ask::Seek{frame});
      CHECK(status().knocks.empty());
    }
    edit(Set{{{"bounce", 0.1}}});
    play(60);
    request(ui::ask::Undo{});
    CHECK(status().knocks.empty());
    play(10);
    while (silent.frame() < 130) silent.step();
    CHECK(status().hash == silent.hash());
  }
}

TEST_CASE_FIXTURE(Builder, "play: the picture keeps to the clock on a display of any rate") {
  for (const double rate : {50, 60, 144}) {
    open("world.gravity = 0");
    request(ui::ask::Pause{false});
    for (int turn = 1; turn < 30; ++turn) {
      session->advance(Session::Seconds(1 / rate), Session::Seconds(100));
      CHECK(static_cast<double>(status().measures.frame) - status().lag ==
            Near{60 * turn / rate - 0.5, 1e-9});
    }
  }
}

TEST_CASE_FIXTURE(Builder, "play: a saved table keeps its cue and its count") {
  request(ui::ask::Open{"pool"});
  request(ui::ask::Save{*this / "a.toml"});
  request(ui::ask::Open{*this / "a.toml"});
  CHECK(status().view.marks.at(0).cue == Near{7 / 0.002 / 60, 1e-9});
  CHECK(status().shown_view.labels.at(0).text == "Potted: 0 of 15");
}

TEST_CASE_FIXTURE(Builder, "play: mute and less motion are remembered") {
  request(ui::ask::Prefer{{.muted = true, .less_motion = true}});
  const Session next({.state_folder = *this / "state"}, {}, {960, 716}, canvas);
  CHECK(next.status().preferences.muted);
  CHECK(next.status().paused);
}

TEST_CASE_FIXTURE(Driver, "play: a hard hit sparks and sounds, until that is turned off") {
  write("a.toml",
        "ball = [{ x = 640, y = 300, r = 200, vx = 90 }]\nworld = { gravity = 0, bounce = 1 }");
  setenv("SDL_AUDIODRIVER", "disk", 1);
  setenv("SDL_DISKAUDIOFILE", (*this / "sound").c_str(), 1);
  open({.scene = *this / "a.toml", .paused = true});
  const ui::Sparks& sparks = window().lab().stage().sparks();
  click("Mute");
  click("Play");
  wait_until([&] { return sparks.count() > 0; });
  CHECK_FALSE(std::filesystem::exists(*this / "sound"));
  click("Unmute");
  wait_until([&] {
    return std::filesystem::exists(*this / "sound") &&
           read("sound").find_first_not_of('\0') != std::string::npos;
  });
  click("View");
  click("Less motion");
  wait_until([&] { return !status().knocks.empty(); });
  settle();
  CHECK(sparks.count() == 0);
}

TEST_CASE_FIXTURE(Driver, "play: with no audio device it plays on") {
  setenv("SDL_AUDIODRIVER", "no such driver", 1);
  open({});
  wait_until([&] { return !status().knocks.empty(); });
  settle();
  CHECK(status().notice.text.empty());
}

TEST_CASE_FIXTURE(Driver, "play: the cue pots a ball, and the count follows") {
  // The table, with one ball moved on to the line from the white to a corner.
  std::string text(builtin_text("pool"));
  const std::string apex = "x = \"1680 mm\"\ny = \"560 mm\"";
  text.replace(text.find(apex), apex.size(), "x = \"280 mm\"\ny = \"280 mm\"");
  write("a.toml", text);
  open({.scene = *this / "a.toml", .paused = true});  // the shot sets it going
  CHECK(status().notice.text.empty());
  CHECK_FALSE(shows("drawer grip"));
  CHECK(status().shown_view.labels[0].text == "Potted: 0 of 15");
  const Vec2 start = on_screen({500, 200});
  move_to(start);
  xdotool("mousedown 1");
  move_to(start + Vec2{60, 60});
  xdotool("key Escape mouseup 1");
  CHECK(status().edits->empty());
  move_to(start);
  xdotool("mousedown 1");
  move_to(start + Vec2{60, 60});
  const ui::Shot shot = window().lab().stage().tools.preview().shot.value();
  CHECK(shot.struck.value().centre == Vec2{140, 140});
  CHECK(length(shot.end - Vec2{140, 140}) == Near{28, 1e-6});
  xdotool("mouseup 1");
  wait_until([&] { return status().shown_view.labels[0].text == "Potted: 1 of 15"; });
  CHECK_FALSE(status().unsaved);
  key("r");
  wait_until([&] { return status().shown_view.labels[0].text == "Potted: 0 of 15"; });
  CHECK(scene().balls[0].position() == Vec2{280, 280});
}

TEST_CASE_FIXTURE(Driver, "play: the first screen has no units, and solid balls have restitution") {
  open();
  for (const ui::Control& it : window().lab().controls().in_reach())
    CHECK_FALSE_MESSAGE((it.value + it.help).find("/frame") != std::string::npos, it.name);
  CHECK_FALSE(shows("restitution"));
  menu("New scene");
  CHECK(shows("restitution"));
}

}  // namespace
}  // namespace ballpit::testing
