// Range queries, events and drains.
#include <map>
#include "tests/support/checks.hpp"
#include "tests/support/random_edits.hpp"

namespace ballpit::testing {
namespace {

using Ids = std::vector<Id>;

TEST_CASE("a ball that only touches a range is not in it") {
  World world({.settings = {.gravity = 0},
               .balls = {{.x = 365, .y = 300}, {.x = 300, .y = 370}, {.x = 225, .y = 300}},
               .ranges = {{.x = 300, .y = 300, .r = 60}}});
  run(world, 3);
  CHECK(world.balls_in_range(0) == Ids{0});
  CHECK(world.balls_in({{300, 300}, 60}) == Ids{0});
  const std::vector<RangeEvent> events = world.take_events();
  REQUIRE(events.size() == 1);
  CHECK(events[0].ball == 0);
  CHECK(events[0].time == 0);
}

TEST_CASE("a query lists the nearest first and breaks ties by id") {
  const World world({.balls = {{.x = 350, .y = 300},
                               {.x = 300, .y = 320},
                               {.x = 250, .y = 300},
                               {.x = 900, .y = 300}}});
  CHECK(world.balls_in({{300, 300}, 100}) == Ids{1, 0, 2});
  CHECK(world.balls_in({{-1e9, 0}, 5}).empty());
  CHECK(world.balls_in({{0, 0}, 1e300}).size() == 4);
}

TEST_CASE("a ball that crosses a range within one step is caught") {
  for (const Rule rule : {Rule::accurate, Rule::classic}) {
    const std::vector<RangeEvent> events =
        after(1, {.settings = {.gravity = 0, .rule = rule, .contact_steps = 4},
                  .balls = {{.x = 580, .y = 360, .r = 2, .vx = 120}},
                  .ranges = {{.name = "gate", .x = 640, .y = 360, .r = 20}}})
            .take_events();
    REQUIRE(events.size() == 2);
    CHECK(events[0].enter);
    CHECK(events[0].name == "gate");
    CHECK(events[0].time == Near{38.0 / 120});
    CHECK(events[1].time == Near{82.0 / 120});
  }
}

TEST_CASE("a visit between two legs of a bounce is caught") {
  const std::vector<RangeEvent> events =
      after(1, {.settings = {.gravity = 0, .bounce = 1, .contact_steps = 4},
                .balls = {{.x = 1178, .y = 360, .r = 2, .vx = 200}},
                .ranges = {{.x = 1280, .y = 360, .r = 20}}})
          .take_events();
  REQUIRE(events.size() == 2);
  CHECK(events[0].time == Near{0.4});
  CHECK(events[1].time == Near{0.6});
}

TEST_CASE("a range follows its ball and senses the others") {
  World world = after(30, {.settings = {.gravity = 0},
                           .balls = {{.x = 100, .y = 300, .vx = 10}, {.x = 300, .y = 330}},
                           .ranges = {{.r = 40, .follow = 0}}});
  CHECK(world.ranges()[0].x == Near{400});
  const std::vector<RangeEvent> events = world.take_events();
  REQUIRE(events.size() == 2);
  CHECK(events[0].time == Near{16});  // a 30-40-50 triangle
  CHECK(events[1].time == Near{24});
}

TEST_CASE("a drain takes out even a ball that only passes through") {
  World world = after(1, {.settings = {.gravity = 0},
                          .balls = {{.x = 580, .y = 360, .r = 2, .vx = 120}},
                          .ranges = {{.x = 640, .y = 360, .r = 20, .remove = true}}});
  CHECK(world.balls().empty());
  CHECK(world.take_events().size() == 2);
  CHECK(world.measures().work == Near{-7200});
}

TEST_CASE("removing a ball or its range gives the leave") {
  for (const Kind kind : {Kind::ball, Kind::range}) {
    World world = after(
        2, {.balls = {{.x = 300, .y = 300}}, .ranges = {{.name = "tower", .x = 300, .y = 300}}});
    world.take_events();
    world.remove(kind, 0);
    const std::vector<RangeEvent> events = world.take_events();
    REQUIRE(events.size() == 1);
    CHECK_FALSE(events[0].enter);
    CHECK(events[0].time == 2);
    CHECK(events[0].name == "tower");
  }
}

/// Who is in which range, by the plain circle test.
std::map<std::pair<Id, Id>, bool> occupancy_of(const World& world) {
  std::map<std::pair<Id, Id>, bool> inside;
  for (const Range& range : world.ranges()) {
    for (const Ball& ball : world.balls()) {
      if (range.follow != ball.id && (range.mask & ball.layer) != 0 &&
          overlaps(range.circle(), ball.circle()))
        inside[{range.id, ball.id}] = true;
    }
  }
  return inside;
}

TEST_CASE("under random edits the events alternate and add up to who is inside") {
  for (const std::uint64_t seed : seeds(30)) {
    CAPTURE(seed);
    Random random(seed);
    World world(random_scene(random));
    std::map<std::pair<Id, Id>, bool> inside;
    double last_time = 0;
    for (int frame = 0; frame < 150; ++frame) {
      if (random.below(4) == 0) world.apply(random_edit(random, world));
      world.step();
      for (const RangeEvent& event : world.take_events()) {
        REQUIRE(std::exchange(inside[{event.range, event.ball}], event.enter) != event.enter);
        REQUIRE(std::exchange(last_time, event.time) <= event.time);
      }
      std::erase_if(inside, [](const auto& entry) { return !entry.second; });
      REQUIRE(inside == occupancy_of(world));
    }
  }
}

}  // namespace
}  // namespace ballpit::testing
