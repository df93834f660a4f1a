// A scene's view in the window's session: its traces, sliders and ghost, and what becomes of them.
#include <fmt/format.h>

#include <cmath>

#include "app/run.hpp"
#include "app/window/session.hpp"
#include "ballpit/support/random.hpp"
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

namespace ask = ui::ask;

struct Viewer : Folder {
  ui::Canvas canvas;
  app::Session session{{}, {}, {960, 716}, canvas};
  std::uint64_t gesture = 1000;

  [[nodiscard]] const ui::Status& status() const { return session.status(); }
  [[nodiscard]] const View& view() const { return status().view; }
  [[nodiscard]] std::int64_t frame() const { return status().measures.frame; }
  [[nodiscard]] double trace(std::size_t i) const { return status().record->traces[i].at(frame()); }
  void request(const ui::Request& asked) {
    session.submit(asked);
    session.advance({}, app::Session::Seconds(100));
  }
  void open(const std::string& text) {
    write("in.toml", text);
    request(ask::Pause{true});
    request(ask::Open{*this / "in.toml"});
    REQUIRE(status().notice.text.empty());
  }
  void edit(const Edit& made) { request(ask::Apply{made, ++gesture}); }
  void step(std::int64_t frames) {
    for (; frames > 0; --frames) session.submit(ask::Step{});
    request(ask::Pause{true});
  }
  void play_for(int sixtieths) {
    for (; sixtieths > 0; --sixtieths)
      session.advance(app::Session::Seconds(1.0 / 60), app::Session::Seconds(100));
  }
  template <class Change>
  void change_view(Change change) {
    View changed = view();
    change(changed);
    request(ask::SetView{changed});
  }
  void add(const Probe& probe) {
    change_view([&](View& changed) { changed.probes.push_back(probe); });
  }
  Experiment saved() {
    request(ask::Save{*this / "out.toml"});
    return load_scene_file(*this / "out.toml").experiment;
  }
};

constexpr const char* two_falling = R"(
world = { width = 400, height = 4000, gravity = 0.1 }
ball = [{ x = 100, y = 50, r = 10, mass = 2 }, { x = 300, y = 50, r = 10, mass = 3 }]
)";

constexpr const char* busy_box = R"(
world = { width = 300, height = 200, gravity = 0.5 }
ball = [{ x = 50, y = 80, r = 10 }, { x = 150, y = 85, r = 10 }]
segment = [{ from = [0, 100], to = [300, 110] }]
range = [{ name = "middle", x = 150, y = 80, r = 60 }]
emitter = [{ x = 200, y = 50, rate = 0.1, limit = 5, spread = 3 }]
probe = [{ ball = 5, measure = "x", name = "late" }]
)";

bool same_reading(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

/// Runs the saved test with no window, and compares each of its probes and marks frame by frame.
std::size_t check_against_replay(Viewer& viewer) {
  viewer.request(ask::SaveTest{viewer / "test.toml"});
  app::Run run(load_scene_file(viewer / "test.toml"), {});
  const View view = run.experiment().view;
  const ui::Record& record = *viewer.status().record;
  std::vector<Trace> traces;
  for (const Probe& probe : view.probes) traces.push_back(probe.empty_trace(0));
  std::vector<Trace> heights(view.marks.size());
  for (std::int64_t frame = 0; frame <= viewer.status().last_frame; ++frame, run.step()) {
    Meter meter(run.world());
    for (std::size_t i = 0; i < traces.size(); ++i)
      traces[i].add(meter.read(view.probes[i]).value_or(NAN));
    for (std::size_t i = 0; i < heights.size(); ++i)
      heights[i].add(meter.read({Subject{Kind::ball, view.marks[i].ball}, "y"}).value_or(NAN));
  }
  std::size_t compared = 0;
  const auto compare = [&](const Trace& shown, const auto& entry, const auto& all,
                           const auto& plain, auto name) {
    CAPTURE(entry.*name);
    REQUIRE(shown.end() == viewer.status().last_frame + 1);
    const auto found = std::ranges::find(all, entry.*name, name);
    if (found == all.end()) {
      CHECK(std::ranges::all_of(shown.values(), [](double each) { return std::isnan(each); }));
      return;
    }
    ++compared;
    const Trace& wanted = plain[static_cast<std::size_t>(found - all.begin())];
    CHECK(std::ranges::equal(shown.values(), wanted.values(), same_reading));
  };
  for (std::size_t i = 0; i < record.traces.size(); ++i)
    compare(record.traces[i], viewer.view().probes.at(i), view.probes, traces, &Probe::name);
  for (std::size_t i = 0; i < record.paths.size(); ++i)
    compare(record.paths[i].y, viewer.view().marks.at(i), view.marks, heights, &Mark::label);
  return compared;
}

TEST_CASE_FIXTURE(Viewer, "view: traces are those of a plain replay, whatever was done") {
  std::size_t compared = 0;
  for (const std::uint64_t seed : seeds(12)) {
    CAPTURE(seed);
    Random random(seed);
    open(busy_box);
    for (int move = 0; move < 40; ++move) {
      const Scene now = status().moment.scene;
      const Id ball = now.balls.empty() ? 0 : now.balls[random.below(now.balls.size())].id;
      const Id wall = now.segments[random.below(now.segments.size())].id;
      const std::string name = fmt::format("move {}", move);
      const double x = random.uniform(20, 280);
      const std::vector<std::function<void()>> moves{
          [&] {
            add({{Subject{Kind::ball, ball}, "height", {}, Take::max}, name});
          },
          [&] {
            add({{Subject{Kind::segment, wall}, "force"}, name, 3});
          },
          [&] {
            add({{Subject{Kind::range, no_id, "middle"}, "balls"}, name});
          },
          [&] { change_view([&](View& all) {
                  all.marks.push_back({ball, name, true});
                }); },
          [&] { edit(Add<Ball>{{{.x = x, .y = 20}}}); },
          [&] {
            edit(Add<Segment>{{{{x, 60}, {x + 15, 70}}}});
          },
          [&] {
            edit(Remove{Kind::ball, {ball}});
          },
          [&] {
            edit(Set{{{"gravity", x / 300}}});
          },
          [&] { request(ask::Undo{}); },
          [&] { request(ask::Redo{}); },
          [&] { request(ask::Restart{}); },
          [&] { request(ask::Seek{30}); },  // a keyframe
          [&] { request(ask::Seek{static_cast<std::int64_t>(random.below(50))}); },
          [&] { step(7); },
          [&] { step(35); }};
      moves[random.below(moves.size())]();
      if (move % 20 == 19) compared += check_against_replay(*this);
    }
  }
  CHECK(compared > 100);
}

TEST_CASE_FIXTURE(Viewer, "view: a new probe fills in its past in slices, for the ghost too") {
  open(two_falling);
  step(50);
  request(ask::Seek{20});
  edit(Set{{{"gravity", 0.3}}});
  step(20);
  const auto hash = status().hash;
  View probed = view();
  probed.probes.push_back({{Subject{Kind::ball, 1}, "vy"}});
  session.submit(ask::SetView{probed});
  int turns = 0;
  for (; !session.is_idle(); ++turns) session.advance({}, app::Session::Seconds(-1));
  CHECK(turns > 80);
  CHECK(status().hash == hash);
  CHECK(trace(0) == doctest::Approx(20 * 0.1 + 20 * 0.3));
  CHECK(status().ghost_record->traces[0].at(50) == doctest::Approx(50 * 0.1));

  probed = view();
  probed.probes.insert(probed.probes.begin(), {{{}, "kinetic"}});
  session.submit(ask::SetView{probed});
  CHECK(status().record->traces[0].end() == 0);
  CHECK(status().record->traces[1].end() == 41);
}

TEST_CASE_FIXTURE(Viewer, "view: entries stay with their thing, and go and come back with it") {
  open(std::string(two_falling) + R"(
range = [{ name = "old", x = 300, y = 50, r = 90 }]
probe = [{ ball = 0, measure = "y" }, { ball = 1, measure = "x" },
         { ball = 1, measure = "vy", against = "ball 0 y" },
         { ball = 1, measure = "vx", against = "ball 1 x" }, { range = "old", measure = "balls" }]
reference = [{ probe = "ball 0 y", points = [[0, 0], [1, 1]] }]
slider = [{ key = "ball.0.mass" }, { key = "ball.1.mass" }]
mark = [{ ball = 1, path = true }]
view = { ghost = "ball.1.vx=2" }
)");
  step(3);
  edit(Change{Kind::range, 0, {{"name", "new"}}});
  CHECK(trace(4) == 1);
  edit(Remove{Kind::ball, {0}});
  CHECK(status().slider_values == std::vector<std::optional<Value>>{std::nullopt, 3.0});
  const auto check_is_without_first = [](const View& left) {
    REQUIRE(left.probes.size() == 3);
    CHECK(left.probes[1].title() == "ball 0 vx");
    CHECK(left.probes[1].against == "ball 0 x");
    CHECK(left.probes[2].of.value_or(Subject{}).name == "new");
    CHECK(left.references.empty());
    CHECK(left.sliders.at(0).key == "ball.0.mass");
    CHECK(left.marks.at(0).ball == 0);
    CHECK(left.display.ghost == "ball.0.vx=2");
  };
  check_is_without_first(saved().view);
  request(ask::Restart{});
  check_is_without_first(view());
  CHECK(trace(0) == 300);

  request(ask::Undo{});
  CHECK(view().probes.size() == 5);
  CHECK(view().references.size() == 1);
  CHECK(view().sliders.size() == 2);
  CHECK(view().marks.at(0).ball == 1);
  CHECK(view().display.ghost == "ball.1.vx=2");
  request(ask::Redo{});
  request(ask::StartFromHere{});
  check_is_without_first(view());
}

TEST_CASE_FIXTURE(Viewer, "view: a pin of a wall's force stays with its wall") {
  open(busy_box);
  step(5);
  edit(Add<Segment>{{{{40, 190}, {60, 190}}}});
  edit(Add<Ball>{{{.x = 50, .y = 180, .r = 10, .mass = 2}}});
  step(2);
  request(ask::Pin{{Subject{Kind::segment, 1}, "force"}});
  CHECK(status().record->checks.at(0).expectation.value.value_or(0) == doctest::Approx(2 * 0.5));
  request(ask::Seek{2});
  edit(Add<Segment>{{{{0, 5}, {9, 5}}}});
  step(10);
  CHECK(status().record->checks[0].expectation.words() == "segment 2 force");
  CHECK(status().record->checks[0].passed() == true);
}

TEST_CASE_FIXTURE(Viewer, "view: all of it is saved, and so is unsaved work in a file") {
  CHECK(saved().view == View{});
  CHECK(read("out.toml").starts_with("format = 3"));
  request(ask::Speed{0.5});
  change_view([](View& changed) { changed.display.grid = true; });
  CHECK(status().unsaved);
  change_view([](View& changed) { changed.labels.push_back({1, 2, "here"}); });
  CHECK(saved().view == View{.display = {.speed = 0.5, .grid = true}, .labels = {{1, 2, "here"}}});
  request(ask::NewScene{});
  CHECK(status().speed == 1);
  request(ask::Open{*this / "out.toml"});
  CHECK(status().speed == 0.5);
}

TEST_CASE_FIXTURE(Viewer, "view: a lesson stops, and plays again beside its ghost when slid") {
  open(std::string(two_falling) + R"(
view = { stop = 10, ghost = "gravity=0.02" }
probe = [{ ball = 0, measure = "vy" }]
slider = [{ key = "ball.0.vy" }, { key = "gravity" }, { key = "ball.0.mass" }]
)");
  const auto ghost_speed = [&] { return status().ghost_record->traces[0].at(frame()); };
  request(ask::Pause{false});
  play_for(20);
  CHECK(frame() == 10);
  CHECK(status().paused);
  CHECK(ghost_speed() == doctest::Approx(0.2));

  for (const double vy : {1.0, 2.0, 3.0}) request(ask::Slide{0, vy, 7});
  play_for(20);
  CHECK(frame() == 10);
  CHECK(trace(0) == doctest::Approx(4));
  CHECK(ghost_speed() == doctest::Approx(3.2));
  request(ask::Seek{5});
  request(ask::Slide{1, 0.5, 8});
  request(ask::Slide{2, -1.0, 9});
  CHECK(status().notice.is_error);
  CHECK(status().slider_values == std::vector<std::optional<Value>>{3.0, 0.5, 2.0});
  step(7);
  CHECK(trace(0) == doctest::Approx(3 + 5 * 0.1 + 7 * 0.5));
  CHECK(ghost_speed() == doctest::Approx(3 + 12 * 0.02));

  request(ask::Undo{});
  request(ask::Undo{});
  CHECK_FALSE(status().can_undo);
  CHECK(status().slider_values[0] == Value{0.0});
  CHECK(ghost_speed() == doctest::Approx(0.2));
  request(ask::DropGhost{});
  request(ask::Restart{});
  CHECK_FALSE(status().ghost);
}

TEST_CASE_FIXTURE(Viewer, "view: a slider keeps a fill a fill, and a mark on its ball") {
  open(R"(
fill = [{ count = 4, r = 5, to = [600, 700] }, { count = 3, r = 7, from = [640, 0] }]
slider = [{ key = "fill.0.count", min = 1, max = 9 }, { key = "ball.5.vx" }]
mark = [{ ball = 4, path = true }]
)");
  for (const double count : {6.0, 9.0}) request(ask::Slide{0, count, 7});
  CHECK(view().marks.at(0).ball == 9);
  request(ask::Undo{});
  CHECK(view().marks.at(0).ball == 4);
  request(ask::Slide{1, 2.0, 8});
  CHECK(status().slider_values == std::vector<std::optional<Value>>{4.0, 2.0});
  const Scene scene = saved().scene;
  CHECK(scene.fills.size() == 2);
  CHECK(scene.balls.size() == 1);
}

TEST_CASE_FIXTURE(Viewer, "view: pressure and temperature are running means") {
  open(R"(
world = { width = 100, height = 100, gravity = 0, bounce = 1 }
ball = [{ x = 50, y = 20, r = 5, mass = 1, vx = 3 }, { x = 50, y = 80, r = 5, mass = 1, vx = -3 }]
)");
  step(70);
  // In 60 frames each ball meets a wall twice, and turns 3 into -3.
  CHECK(status().record->pressure.at(70) == doctest::Approx(2 * 2 * 6 / 60.0 / 400).scale(0));
  CHECK(status().temperature == doctest::Approx(0.5 * 3 * 3));
}

TEST_CASE_FIXTURE(Viewer, "view: --set takes paths and units, and is no default") {
  write("in.toml", two_falling);
  const app::Session set({.scene = *this / "in.toml"},
                         {{app::parse_setting("ball.1.vx", "1.2 m/s"),
                           app::parse_setting("world.gravity", "18 m/s2")}},
                         {960, 716}, canvas);
  CHECK(set.status().moment.scene.balls[1].vx == doctest::Approx(2));
  CHECK(set.status().moment.scene.settings.gravity == doctest::Approx(0.5));
  CHECK(set.status().defaults.gravity == 0.1);
}

TEST_CASE_FIXTURE(Viewer, "view: a what-if ghost keeps its balls when ids are counted afresh") {
  open(two_falling);
  step(5);
  request(ask::Seek{0});
  edit(Remove{Kind::ball, {0}});
  step(3);
  add({{Subject{Kind::ball, 0}, "x"}});
  CHECK(trace(0) == 300);
  CHECK(status().ghost_record->traces.at(0).at(3) == 300);
}

TEST_CASE_FIXTURE(Viewer, "view: a new scene is solid and on Earth, and is refused in SI") {
  request(ask::NewScene{});
  CHECK(status().scale.text(status().moment.scene.settings.gravity, quantities::acceleration) ==
        "9.81 m/s²");
  CHECK(status().moment.scene.settings.spring == solid);
  edit(Add<Ball>{{{.x = 100, .y = 100}}});
  edit(Change{Kind::ball, 0, {{"r", -100.0}}});
  CHECK(status().notice.text == Holds{"-1 m"});
  CHECK_FALSE(status().notice.text == Holds{"-100"});
}

TEST_CASE_FIXTURE(Viewer, "view: a seed slider restarts, and changes one's own file") {
  open("# color = \"#ff0000\"\nfill = [{ count = 3 }]\n");
  CHECK(status().file.empty());  // or Save would drop that comment unasked
  open("fill = [{ count = 3 }]\nslider = [{ key = 'seed', min = 1, max = 9 }]\n");
  request(ask::Slide{0, 5.0});
  const World wanted({.settings = {.seed = 5}, .fills = {{.count = 3}}});
  CHECK(session.timeline().world().ball(0).x == wanted.ball(0).x);
  CHECK(status().unsaved);

  request(ask::Open{"projectile"});
  request(ask::DropGhost{});
  CHECK(view().display.name.empty());
}

}  // namespace
}  // namespace ballpit::testing
