// What is built belongs to the setup, and survives restarts, saves and signals.
#include <fmt/format.h>

#include <csignal>
#include <set>
#include <thread>

#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/random.hpp"
#include "tests/window/builder.hpp"
#include "tests/window/driver.hpp"
#include "ui/tools/tools.hpp"

namespace ballpit::testing {
namespace {

namespace ask = ui::ask;

TEST_CASE_FIXTURE(Builder, "setup: Save writes what was built as a short scene") {
  request(ask::NewScene{});
  edit(Add<Ball>{{{.x = 100, .y = 50}}});
  play(30);
  edit(Add<Segment>{{{{0, 300}, {400, 350}}, {{1, 1}, {2, 2}}}});
  edit(Hand{.x = 5, .y = 5, .ball = 0});
  play(30);
  edit(Remove{Kind::segment, {1}});
  edit(Change{Kind::ball, 0, {{"mass", 3.0}}});
  request(ask::Describe{"Ramp", ""});
  request(ask::Save{*this / "a.toml"});
  CHECK(read("a.toml") ==
        R"(format = 3
title = "Ramp"

[units]
pixel = "1 cm"
frame = "1/60 s"
mass = "1 kg"

[world]
gravity = "9.81 m/s2"
restitution = 0.97

[[ball]]
x = "1 m"
y = "0.5 m"
r = "0.1 m"
mass = "3 kg"

[[segment]]
from = [0, "3 m"]
to = ["4 m", "3.5 m"]
)");
  request(ask::Restart{});
  CHECK(status().file == *this / "a.toml");
  CHECK_FALSE(status().unsaved);
  CHECK(scene().segments.size() == 1);
  CHECK(scene().balls[0].position() == Vec2{100, 50});
}

TEST_CASE_FIXTURE(Builder,
                  "setup: building at the start is not work and a marble bounces off a peg") {
  request(ask::NewScene{});
  edit(Add<Ball>{{{.x = 100, .y = 10, .r = 4}, {.x = 100, .y = 700, .r = 4, .pinned = true}}});
  play(80);  // it falls 6.82 m in 71 frames
  CHECK(status().measures.work == 0);
  CHECK(scene().balls[0].vy < -5);
  CHECK(status().warnings.empty());
}

TEST_CASE_FIXTURE(Builder, "setup: a new count or seed keeps what was built on the crowd") {
  const Ball held = scene().balls[7];
  edit(Add<Link>{{{.ball = 7, .anchor = Vec2{300, 0}}}});
  edit(Remove{Kind::ball, {3}});
  play(5);
  edit(Add<Arc>{{{300, 300, 50}}});
  for (const ask::Restart& restart :
       {ask::Restart{}, ask::Restart{.count = 5.0}, ask::Restart{.seed = 9.0}}) {
    request(restart);
    REQUIRE(scene().links.size() == 1);
    CHECK(status().moment.ball(scene().links[0].ball)->position() == held.position());
    CHECK(scene().arcs.size() == 1);
    CHECK(scene().balls.size() == (restart.count || restart.seed ? 5 : 49));
  }
}

TEST_CASE_FIXTURE(Builder,
                  "setup: a file's edits stay timed and expectations go with what is erased") {
  open(R"(
ball = [{ x = 50, y = 50, r = 5 }, { x = 200, y = 50, r = 6 }]
range = [{ name = "gone", x = 1, y = 1, r = 1 }, { x = 200, y = 50, r = 30 }]
edit = [{ frame = 5, add_ball = { x = 300, y = 100, r = 33 } },
        { frame = 6, add_link = { ball = 2, other = 1, spring = 1e-9 } }]
expect = [{ frame = 9, ball = 0, measure = "x", min = 0 }, { frame = 9, range = "gone", measure = "balls", min = 0 },
          { frame = 9, ball = 2, measure = "x", value = 300, within = 0.1 },
          { frame = 1, range = "range 1", measure = "balls", value = 1, within = 0 }])");
  play(20);
  edit(Remove{Kind::ball, {0}});
  edit(Remove{Kind::range, {0}});
  edit(Add<Ball>{{{.x = 900, .y = 100}, {.x = 950, .y = 100}}});
  request(ask::Save{*this / "a.toml"});
  CHECK(output("check a.toml").ends_with("2 passed, 0 failed\n"));
  request(ask::Restart{});
  CHECK(scene().balls.size() == 3);
  play(6);
  REQUIRE(scene().links.size() == 1);
  CHECK(status().moment.ball(scene().links[0].ball)->r == 33);
  CHECK(status().moment.ball(scene().links[0].other)->r == 6);
}

TEST_CASE_FIXTURE(Builder, "setup: Start from here carries on as the run would have") {
  request(ask::Open{"hopper"});
  play(170);
  const std::int64_t balls = status().measures.balls;
  request(ask::StartFromHere{});
  CHECK(status().measures.frame == 0);
  CHECK(status().measures.balls == balls);
  play(20);
  request(ask::Save{*this / "a.toml"});
  CHECK(output("run a.toml --frames 20 --state -") == output("run hopper --frames 190 --state -"));
  request(ask::Undo{});
  CHECK(status().measures.frame == 170);
}

TEST_CASE_FIXTURE(Builder, "setup: a restart with nothing built is the file's own run") {
  for (const std::string name : {"hopper", "cradle", "towers", "brownian", "galton"}) {
    request(ask::Open{name});
    const auto first = status().hash;
    play(3);
    request(ask::Restart{});
    CHECK(status().hash == first);
  }
}

TEST_CASE_FIXTURE(Builder,
                  "setup: random building and undoing and restarting never loses a thing") {
  // Each thing has a value of its own. The model is the set of those, with whole copies for undo.
  const auto tags_in = [](const Scene& all) {
    std::set<double> tags;
    for (const Ball& each : all.balls) tags.insert(each.mass);
    for (const Segment& each : all.segments) tags.insert(each.from.x);
    for (const Arc& each : all.arcs) tags.insert(each.r);
    for (const Link& each : all.links)
      tags.insert(each.damping + find_by_id(all.balls, each.ball)->mass);
    return tags;
  };
  for (const std::uint64_t seed : seeds(25)) {
    CAPTURE(seed);
    Random random(seed);
    open("world = { spring = 1 }\nfill = [{ count = 6, r = 5, r_max = 9, density = 0.01 }]");
    std::vector<std::set<double>> history{tags_in(scene())};
    std::size_t at = 0;
    for (int move = 0; move < 50; ++move) {
      CAPTURE(move);
      const double tag = random.uniform(20, 300);
      const std::uint64_t choice = random.below(10);
      const Id ball =
          scene().balls.empty() ? no_id : scene().balls[random.below(scene().balls.size())].id;
      if (choice < 5) {
        if (choice == 0 || ball == no_id) {
          edit(Add<Ball>{{{.x = tag, .y = 100, .mass = tag}}});
        } else if (choice == 1) {
          tag < 160 ? edit(Add<Segment>{{{{tag, 600}, {400, 650}}}})
                    : edit(Add<Arc>{{{640, 360, tag, 0, 90}}});
        } else if (choice == 2) {
          edit(Add<Link>{
              {{.ball = ball, .anchor = Vec2{tag, 0}, .spring = 0.01, .damping = tag / 1e4}}});
        } else {
          choice == 3 ? edit(Remove{Kind::ball, {ball}})
                      : edit(Change{Kind::ball, ball, {{"mass", tag}}});
        }
        history.resize(++at);
        history.push_back(tags_in(scene()));
      } else if (choice == 5) {
        request(ask::Undo{});
        at -= at > 0 ? 1 : 0;
      } else if (choice == 6 && status().can_redo && at + 1 < history.size()) {
        request(ask::Redo{});
        ++at;
      } else if (choice == 7) {
        request(ask::Restart{});
      } else {
        play(static_cast<int>(random.below(9)));
      }
      REQUIRE(tags_in(scene()) == history[at]);
    }
    request(ask::Save{*this / "a.toml"});
    request(ask::Open{*this / "a.toml"});
    CHECK(tags_in(scene()) == history[at]);
  }
}

TEST_CASE_FIXTURE(Builder,
                  "setup: unsaved work is kept within seconds and offered at the next start") {
  request(ask::NewScene{});
  edit(Add<Ball>{{{.x = 100, .y = 50, .r = 17}}});
  std::this_thread::sleep_for(std::chrono::milliseconds(2100));
  play(1);
  session.reset();
  session = another_start();
  REQUIRE(status().recoverable == "New scene");
  request(ask::Recover{});
  CHECK(scene().balls.at(0).r == 17);
  CHECK(status().unsaved);
  session.reset();
  session = another_start();
  REQUIRE(status().recoverable);
  request(ask::Recover{});

  request(ask::Save{*this / "a.toml"});
  request(ask::Prefer{{.light = true, .text_size = 1.5}});
  session = another_start();
  CHECK_FALSE(status().recoverable);
  CHECK(status().recent == Words{*this / "a.toml"});
  CHECK(status().preferences.light);
  CHECK(status().preferences.text_size == 1.5);
}

TEST_CASE_FIXTURE(Builder,
                  "setup: only soft balls are told to take more steps, and that mends it") {
  const std::string gas =
      "fill = [{ count = 300, layout = 'grid', r = 20, spread = 3 }]\n"
      "[world]\ngravity = 0\nbounce = 1\ncontact_steps = 4\n";
  open(gas);
  play(200);
  CHECK(status().warnings.empty());
  open(gas + "spring = 2");
  play(200);
  REQUIRE(status().warnings.size() == 1);
  edit(status().warnings[0].fix.value());
  CHECK(scene().settings.contact_steps == 8);
  play(200);
  CHECK(status().warnings.empty());
}

TEST_CASE_FIXTURE(Builder,
                  "setup: no gallery scene but the largest raises a warning in five seconds") {
  for (const ui::GalleryEntry& entry : std::vector(status().gallery)) {
    if (entry.name == "avalanche") continue;
    request(ask::Open{entry.name});
    for (int frame = 0; frame < 300 && status().warnings.empty(); ++frame) play(1);
    CHECK_MESSAGE(status().warnings.empty(), entry.name, ": ", status().warnings[0].text);
  }
}

TEST_CASE_FIXTURE(Builder,
                  "setup: another scene starts at normal speed and a pause keeps the box") {
  play(200);
  session->set_stage({1500, 400}, false);
  request(ask::Speed{4});
  CHECK(status().moment.box() == Vec2{960, 716});
  request(ask::Open{"drop"});
  CHECK(status().speed == 1);
}

TEST_CASE_FIXTURE(Builder,
                  "setup: the selection stays with its thing when a restart counts ids afresh") {
  request(ask::NewScene{});
  edit(Add<Ball>{{{.x = 100, .y = 50}, {.x = 200, .y = 50}, {.x = 300, .y = 50}}});
  request(ask::Restart{});
  edit(Remove{Kind::ball, {0}});
  ui::Tools tools;
  tools.selection = {{Kind::ball, 1}};
  tools.follow_selection(status());
  REQUIRE(tools.selection.size() == 1);
  request(ask::Restart{});
  tools.follow_selection(status());
  CHECK(tools.selection == std::vector{ui::Selection{Kind::ball, 0}});
  request(ask::Undo{});
  tools.follow_selection(status());
  CHECK(tools.selection == std::vector{ui::Selection{Kind::ball, 1}});
  request(ask::Open{"drop"});
  tools.follow_selection(status());
  CHECK(tools.selection.empty());
}

TEST_CASE_FIXTURE(Program, "setup: a signal does not lose what was just built") {
  const Display display;
  for (const int signal : {SIGTERM, SIGHUP, SIGINT}) {
    const std::string state = *this / std::to_string(signal);
    const pid_t process = start(command("drop --paused", {"env", "XDG_STATE_HOME=" + state}));
    const Folder elsewhere;
    const auto xdotool = [&](const std::string& words) {
      return elsewhere.run(split("timeout 60 xdotool " + words, ' ')).status;
    };
    for (int tries = 0;
         tries < 20 &&
         xdotool("search --sync --onlyvisible --name Light.and windowfocus --sync") != 0;
         ++tries) {
    }
    // Input that comes before the window listens is lost.
    for (int tries = 0; xdotool("search --name ^[*].Light") != 0; ++tries) {
      REQUIRE(tries < 1000);
      xdotool(fmt::format("key 6 mousemove {} 560 click 1", 1100 - tries % 10 * 30));
    }
    kill(process, signal);
    CHECK(finish(process).status == 128 + signal);
    const std::string kept = std::filesystem::directory_iterator(state + "/ballpit")->path();
    CHECK(read_file(kept) == Holds{"pinned = true"});
  }
}

TEST_CASE_FIXTURE(Builder, "setup: a ball keeps its colour when a restart gives it another id") {
  open("emitter = [{ x = 50, y = 50, rate = 0.5, limit = 3, r = 2, vx = 5 }]\n");
  play(10);
  edit(Add<Ball>{{{.x = 900, .y = 100}}});
  const Ball added = scene().balls.at(3);
  request(ask::Restart{});
  REQUIRE(scene().balls.size() == 1);
  CHECK(scene().balls[0].color == added.color);
}

}  // namespace
}  // namespace ballpit::testing
