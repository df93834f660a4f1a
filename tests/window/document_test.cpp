// One rule decides what Restart, Save, Undo and recovery keep: every change to the scene.
#include <fmt/ranges.h>

#include <set>

#include "ballpit/model/surfaces.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/random.hpp"
#include "tests/window/builder.hpp"

namespace ballpit::testing {
namespace {

namespace ask = ui::ask;

struct Author : Builder {
  /// As the pointer does while the run plays.
  void drag_in_play(const std::vector<Id>& segments, Vec2 shift,
                    ask::DragWall::Part part = ask::DragWall::Part::whole) {
    const auto pass = [&](int frames) {
      for (int i = 0; i < frames; ++i)
        session->advance(app::Session::Seconds(1.0 / 60), app::Session::Seconds(100));
    };
    session->submit(ask::Pause{false});
    ++gesture;
    for (const Id id : segments) {
      const Segment& wall = *find_by_id(scene().segments, id);
      const Vec2 held = part == ask::DragWall::Part::whole ? pivot_of(wall) : wall.to;
      session->submit(ask::DragWall{Kind::segment, id, part, held + shift, gesture});
    }
    pass(6);
    session->submit(ask::DropWall{});
    pass(12);
    request(ask::Pause{true});
  }

  void change_view(const std::function<void(View&)>& change) {
    View view = status().view;
    change(view);
    request(ask::SetView{view, ++gesture});
  }

  /// All on the screen that time does not change, once every edit has been played.
  std::multiset<std::string> on_screen() {
    while (!status().edits->empty() && status().measures.frame < status().edits->back().frame)
      play(1);
    std::multiset<std::string> all{status().title, status().about};
    const auto add = [&](std::string_view kind, auto... numbers) {
      all.insert(fmt::format("{} {:.3f}", kind, fmt::join(std::vector<double>{numbers...}, " ")));
    };
    add("world", scene().settings.gravity, scene().settings.bounce);
    for (const Segment& it : scene().segments) add("wall", it.from.x, it.from.y, it.to.x, it.to.y);
    for (const Ball& it : scene().balls)
      it.pinned ? add("peg", it.x, it.y, it.mass) : add("ball", it.mass);
    for (const Link& it : scene().links) add("rod", it.length.value(), it.anchor->x);
    for (const Label& it : status().view.labels) add(it.text, it.x, it.y);
    for (const Ruler& it : status().view.rulers) add("ruler", it.from.x, it.to.x);
    add("probes and pins", 1.0 * status().view.probes.size(), 1.0 * status().record->checks.size());
    return all;
  }

  void change_at_random(Random& random) {
    const double number = std::round(random.uniform(50, 600));
    const auto any = [&](const auto& things) { return things[random.below(things.size())]; };
    const Ball ball = any(scene().balls);
    const Segment wall = any(scene().segments);
    const Vec2 shift{std::round(random.uniform(5, 40)), std::round(random.uniform(-20, 20))};
    const auto is_tied = std::ranges::count(scene().links, ball.id, &Link::ball) > 0;
    switch (random.below(13)) {
      case 0:
        return edit(Add<Ball>{{{.x = number, .y = 60, .r = 5, .mass = number / 100}}});
      case 1:
        return edit(Add<Segment>{{{{number, 500}, {number + 80, 520}}}});
      case 2:
        return drag_in_play({wall.id}, shift);
      case 3:
        return drag_in_play({wall.id}, shift, ask::DragWall::Part::to);
      case 4:
        return edit(Change{Kind::segment, wall.id, {{"from", wall.from - shift}}});
      case 5:
        if (is_tied || ball.pinned)
          return edit(Change{Kind::ball, ball.id, {{"mass", number / 99}}});
        return edit(Add<Link>{{{.ball = ball.id, .anchor = Vec2{number, 10}}}});
      case 6:
        return edit(Change{Kind::ball,
                           ball.id,
                           {{is_tied ? "mass" : "pinned", is_tied ? Value(2) : Value(true)}}});
      case 7:
        return edit(Set{{{number < 300 ? "gravity" : "bounce", number / 1000}}});
      case 8:
        return change_view([&](View& view) { view.labels.push_back({number, 9, "label"}); });
      case 9:
        return change_view([&](View& view) {
          view.labels.empty() ? view.rulers.push_back({{number, 9}, {9, 9}})
                              : view.labels.pop_back();
        });
      case 10:
        return change_view([&](View& view) {
          view.probes.push_back({{{}, "kinetic"}, "probe " + std::to_string(gesture)});
        });
      case 11:
        return request(ask::Describe{"Title " + std::to_string(++gesture), "About"});
      default:
        return request(ask::Restart{.seed = number});
    }
  }
};

const std::string workshop = R"(title = "Workshop"
world = { restitution = 0.5 }
ball = [{ x = 700, y = 100, r = 10 }, { x = 800, y = 200, r = 10, vx = 1, mass = 2 }]
segment = [{ from = [100, 300], to = [300, 350] }])";

TEST_CASE_FIXTURE(Author, "document: whatever is done at random, it comes back as it was") {
  for (const std::uint64_t seed : seeds(30)) {
    CAPTURE(seed);
    Random random(seed);
    open(workshop);
    std::vector history{on_screen()};
    for (int move = 0; move < 25; ++move) {
      CAPTURE(move);
      play(static_cast<int>(random.below(12)));
      if (random.below(4) == 0) request(ask::Seek{status().measures.frame / 2});
      change_at_random(random);
      history.push_back(on_screen());
      REQUIRE(status().unsaved);

      const std::uint64_t check = random.below(5);
      if (check == 0) {
        request(ask::Restart{});
      } else if (check == 1) {
        const std::size_t steps = 1 + random.below(history.size() - 1);
        for (std::size_t i = 0; i < steps; ++i) request(ask::Undo{});
        for (std::size_t i = 0; i < steps; ++i) request(ask::Redo{});
      } else if (check == 2) {
        request(ask::Undo{});
        history.pop_back();
      } else if (check == 3) {
        request(ask::Save{*this / "a.toml"});
        CHECK_FALSE(status().unsaved);
        request(ask::Open{*this / "a.toml"});
        history = {history.back()};
      } else {
        session->keep_work();
        session.reset();
        session = another_start();
        request(ask::Recover{});
        history = {history.back()};
      }
      CAPTURE(check);
      REQUIRE(fmt::to_string(fmt::join(on_screen(), "\n")) ==
              fmt::to_string(fmt::join(history.back(), "\n")));
    }
  }
}

TEST_CASE_FIXTURE(Author,
                  "document: a ramp that is dragged in play stays, and then one end moves") {
  open(workshop);
  drag_in_play({0}, {200, 100});
  edit(Change{Kind::segment, 0, {{"to", Vec2{510, 460}}}});
  request(ask::Restart{});
  CHECK(length(scene().segments[0].from - Vec2{300, 400}) < 1e-6);
  CHECK(scene().segments[0].to == Vec2{510, 460});
  CHECK_FALSE(is_driven(scene().segments[0]));
}

TEST_CASE_FIXTURE(Author, "document: a rod that is tied in play starts as it was tied") {
  open(
      "ball = [{ x = 100, y = 100, r = 10, vx = 2 }, { x = 500, y = 100, r = 10 }]\nworld = { "
      "gravity = 0 }");
  play(100);
  edit(Add<Link>{{{.ball = 0, .other = 1}}});
  request(ask::Restart{});
  CHECK(scene().links.at(0).length.value() == Near{200, 1e-9});
  CHECK(scene().balls[1].x - scene().balls[0].x == Near{200, 1e-9});
}

TEST_CASE_FIXTURE(Author, "document: a wheel keeps its shape when one paddle is changed in play") {
  open(R"(segment = [{ from = [300, 300], to = [400, 300], pivot = [300, 300], spin = 0.02 },
                     { from = [300, 300], to = [200, 300], pivot = [300, 300], spin = 0.02 }])");
  play(50);
  drag_in_play({0, 1}, {100, 0});
  const Segment paddle = scene().segments[0];
  edit(Change{Kind::segment, 0, {{"to", paddle.from + (paddle.to - paddle.from) * 2}}});
  request(ask::Restart{});
  const Vec2 hub{400, 300};
  for (const Segment& each : scene().segments) {
    CHECK(length(each.from - hub) + length(pivot_of(each) - hub) < 1e-6);
    CHECK(each.spin == 0.02);
  }
  CHECK(length((scene().segments[0].to - hub) + (scene().segments[1].to - hub) * 2) < 1e-6);
}

TEST_CASE_FIXTURE(Author,
                  "document: sliders are unsaved until undone, and throws and looks are not") {
  request(ask::Open{"collision"});
  edit(Kick{0, 1, 0});
  request(ask::Speed{2});
  change_view([](View& view) { view.display.trails = true; });
  CHECK_FALSE(status().unsaved);
  request(ask::Slide{0, 3.0, ++gesture});
  CHECK(status().unsaved);
  request(ask::Undo{});
  CHECK_FALSE(status().unsaved);
  CHECK(status().view.display.trails);

  request(ask::Save{*this / "a.toml"});
  edit(Set{{{"gravity", 0.3}}});
  CHECK(status().unsaved);
  request(ask::Undo{});
  CHECK_FALSE(status().unsaved);
  request(ask::Undo{});
  request(ask::Redo{});
  request(ask::Redo{});
  CHECK(status().unsaved);
}

TEST_CASE_FIXTURE(Author, "document: a slider that moved later is kept unless it is moved again") {
  open(workshop);
  play(20);
  edit(Set{{{"gravity", 0.3}, {"bounce", 0.9}}});
  request(ask::Seek{5});
  edit(Set{{{"bounce", 0.2}}});
  request(ask::Restart{});
  CHECK(scene().settings.gravity == 0.3);
  CHECK(scene().settings.bounce == 0.2);
}

TEST_CASE_FIXTURE(Author, "document: a change after rewinding beats an older one of that key") {
  open(workshop);
  play(20);
  edit(Change{Kind::ball, 0, {{"mass", 5}, {"r", 12}}});
  edit(Change{Kind::segment, 0, {{"to", Vec2{310, 360}}}});
  request(ask::Seek{5});
  edit(Change{Kind::ball, 0, {{"mass", 3}}});
  edit(Change{Kind::segment, 0, {{"to", Vec2{320, 370}}}});
  request(ask::Restart{});
  CHECK(scene().balls[0].mass == 3);
  CHECK(scene().balls[0].r == 12);
  CHECK(scene().segments[0].to == Vec2{320, 370});
}

TEST_CASE_FIXTURE(Author, "document: Restart and Play leave Redo as it was") {
  open(workshop);
  edit(Add<Ball>{{{.x = 50, .y = 60, .r = 5}}});
  edit(Add<Ball>{{{.x = 90, .y = 60, .r = 5}}});
  request(ask::Undo{});
  play(5);
  request(ask::Restart{});
  request(ask::Restart{});
  CHECK(scene().balls.size() == 3);
  request(ask::Redo{});
  CHECK(scene().balls.size() == 4);
  request(ask::Undo{});
  request(ask::Restart{});
  request(ask::Undo{});
  CHECK(scene().balls.size() == 2);
  request(ask::Redo{});
  request(ask::Redo{});
  CHECK(scene().balls.size() == 4);
}

TEST_CASE_FIXTURE(Author, "document: with a pin, a reopened run restarts as the open one would") {
  open(workshop);
  play(10);
  request(ask::Pin{{Subject{Kind::ball, 0}, "x"}});
  drag_in_play({0}, {200, 100});
  edit(Add<Segment>{{{{500, 500}, {580, 520}}}});
  edit(Set{{{"gravity", 0.3}}});
  const std::multiset<std::string> before = on_screen();
  const std::int64_t frame = status().measures.frame;
  for (int round = 0; round < 2; ++round) {
    request(ask::Save{*this / "a.toml"});
    request(ask::Open{*this / "a.toml"});
    CHECK(status().measures.frame == frame);
    CHECK(output("check a.toml").ends_with("1 passed, 0 failed\n"));
  }
  request(ask::Restart{});
  CHECK(status().edits->empty());
  CHECK(on_screen() == before);
}

TEST_CASE_FIXTURE(Author, "document: a pin keeps its run through Save and recovery") {
  open(workshop);
  play(10);
  edit(Kick{0, 3, 0});
  play(10);
  request(ask::Pin{{Subject{Kind::ball, 0}, "x"}});
  request(ask::Seek{15});
  session->keep_work();
  session.reset();
  session = another_start();
  request(ask::Recover{});
  CHECK(status().measures.frame == 20);
  CHECK(status().record->checks.at(0).expectation.value.value() == Near{730, 1e-9});
  CHECK(status().record->checks.at(0).passed() == true);

  open(workshop);
  edit(Kick{0, 3, 0});
  play(10);
  request(ask::Pin{{Subject{Kind::ball, 0}, "x"}});
  request(ask::Save{*this / "a.toml"});
  CHECK_FALSE(status().unsaved);
  CHECK(output("check a.toml").ends_with("1 passed, 0 failed\n"));
  request(ask::Undo{});
  CHECK(status().record->checks.empty());
  CHECK(status().measures.frame == 10);
}

TEST_CASE_FIXTURE(Author,
                  "document: a test that is saved with nothing pinned passes and can fail") {
  open(workshop);
  play(30);
  request(ask::SaveTest{*this / "a.toml"});
  CHECK(output("check a.toml").ends_with("3 passed, 0 failed\n"));
  CHECK(run(command("check a.toml --set gravity=0.2")).status == 1);
}

TEST_CASE_FIXTURE(Author,
                  "document: work is offered unless its window is running, whatever its name") {
  open(workshop);
  edit(Set{{{"gravity", 0.3}}});
  session->keep_work();
  CHECK_FALSE(another_start()->status().recoverable);
  write("state/unsaved-1-0.toml", workshop);  // process 1 is always running
  CHECK(another_start()->status().recoverable == "Workshop");
}

TEST_CASE_FIXTURE(Author, "document: saving moves a pin that the changed run has yet to reach") {
  open("[world]\ngravity = 0\n[[ball]]\nx = 100\ny = 100\nr = 10\n");
  play(10);
  edit(Set{{{"gravity", 0.5}}});
  play(10);
  request(ask::Pin{{Subject{Kind::ball, 0}, "vy"}});
  REQUIRE(status().record->checks.at(0).expectation.value.value() == Near{5, 1e-9});
  double speed = 10;
  SUBCASE("after a restart") { request(ask::Restart{}); }
  SUBCASE("after a change to the past") {
    request(ask::Seek{15});
    edit(Set{{{"gravity", 0.25}}});
    speed = 3.75;
  }
  const std::int64_t frame = status().measures.frame;
  request(ask::Save{*this / "a.toml"});
  CHECK(status().notice.text == Holds{"Pins moved to the changed run's values: 1."});
  CHECK(status().measures.frame == frame);
  CHECK(status().record->checks.at(0).expectation.value.value() == Near{speed, 1e-9});
  CHECK(output("check a.toml").ends_with("1 passed, 0 failed\n"));
}

}  // namespace
}  // namespace ballpit::testing
