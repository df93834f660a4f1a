// The public interface's answer to bad arguments.
#include <functional>
#include <limits>
#include "tests/support/checks.hpp"
#include "tests/support/scenes.hpp"

namespace ballpit::testing {
namespace {

TEST_CASE("a bad argument is named and leaves the world as it was") {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  World world = after(5, classic_scene());
  const std::vector<std::pair<std::string, std::function<void()>>> mistakes{
      {"r is -1", [&] { world.add(Ball{.r = -1}); }},
      {"NaN", [&] { world.add(Ball{.x = nan}); }},
      {"mass is 0", [&] { world.add(Ball{.mass = 0}); }},
      {"does not fit", [&] { world.add(Ball{.r = 400}); }},
      {"substeps", [&] { world.add(Ball{.mass = 1e-9}); }},
      {"r is 0",
       [&] {
         world.apply(Add<Ball>{{{.x = 50, .y = 50}, {.r = 0}}});
       }},
      {"no ball 50", [&] { world.remove(Kind::ball, 50); }},
      {"no ball 50",
       [&] {
         world.apply(Remove{Kind::ball, {3, 50}});
       }},
      {"no ball 77", [&] { world.add(Range{.follow = 77}); }},
      {"no ball 77", [&] { world.apply(Hand{.ball = 77}); }},
      {"no ball 77", [&] { world.update({.id = 77}); }},
      {"no segment 0", [&] { world.remove(Kind::segment, 0); }},
      {"no range 2", [&] { static_cast<void>(world.balls_in_range(2)); }},
      {"finite",
       [&] {
         static_cast<void>(world.balls_in({{nan, 0}, 1}));
       }},
      {"either other", [&] { world.add(Link{.ball = 0}); }},
      {"itself", [&] { world.add(Link{.ball = 0, .other = 0}); }},
      {"did you mean 'gravity'",
       [&] {
         world.apply(Set{{{"spring", 1.0}, {"gravty", 1.0}}});
       }},
      {"bounce is 2", [&] { world.set({.bounce = 2}); }},
      {"does not fit", [&] { world.set({.width = 30}); }},
      {"rule", [&] { world.set({.rule = static_cast<Rule>(7)}); }},
      {"kind", [&] { world.remove(static_cast<Kind>(9), 0); }},
      {"threads", [&] { world.set_threads(-1); }},
  };
  for (const auto& mistake : mistakes) CHECK(refusal_of(mistake.second) == Holds{mistake.first});
  run(world, 5);
  CHECK(world.hash() == after(10, classic_scene()).hash());
}

TEST_CASE("an edit that would overfill the lists with pairs that nearly touch is refused") {
  World world({.settings = {.rule = Rule::classic},
               .fills = {{.count = 4500, .from = {100, 100}, .to = Vec2{100, 100}}}});
  const std::uint64_t before = world.hash();
  const Add<Ball> beside{std::vector<Ball>(4500, {.x = 120.1, .y = 100})};
  CHECK(refusal_of([&] { world.apply(beside); }) == Holds{"too many balls overlap"});
  CHECK(world.hash() == before);
  CHECK(world.balls_in({{100, 100}, 1}).size() == 4500);
}

TEST_CASE("an edit in the middle of a frame is refused") {
  World world({.balls = {{.x = 100, .y = 100}}});
  REQUIRE_FALSE(world.substep());
  CHECK(refusal_of([&] { world.add(Ball{}); }) == Holds{"under way"});
  world.step();
  CHECK(world.frame() == 1);
}

TEST_CASE("update and set change what they are given") {
  World world({.balls = {{.x = 100, .y = 100}}});
  Ball ball = world.ball(0);
  ball.vx = 3;
  world.update(ball);
  world.set({.gravity = 0});
  world.step();
  CHECK(world.ball(0).x == Near{103});
  CHECK(world.ball(0).y == 100);
}

TEST_CASE("an empty world runs") { CHECK(after(3, {}).measures().speed_rms == 0); }

TEST_CASE("a wall that is added just after most balls are removed stops the next") {
  World world(
      {.settings = {.bounce = 0}, .fills = {{.count = 1500, .layout = Layout::grid, .r = 2}}});
  world.step();
  Remove all;
  for (const Ball& ball : world.balls()) all.ids.push_back(ball.id);
  world.apply(all);
  world.add(Segment{.from = {0, 300}, .to = {1280, 300}});
  const Id ball = world.add(Ball{.x = 640, .y = 280, .r = 10});
  run(world, 30);
  CHECK(world.ball(ball).y == Near{290, 1e-6});
}

}  // namespace
}  // namespace ballpit::testing
