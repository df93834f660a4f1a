// Rewind, undo and the memory budget.
#include "ballpit/history/timeline.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/random_edits.hpp"
#include "tests/support/scenes.hpp"

namespace ballpit::testing {
namespace {

std::uint64_t straight_replay(const Experiment& experiment, std::int64_t frame) {
  World world(experiment.scene);
  for (const TimedEdit& each : experiment.edits) {
    if (each.frame > frame) break;
    while (world.frame() < each.frame) world.step();
    world.apply(each.edit);
  }
  while (world.frame() < frame) world.step();
  return world.hash();
}

TEST_CASE("random edits and undos and seeks always equal straight replay") {
  for (const std::uint64_t seed : seeds(12)) {
    CAPTURE(seed);
    Random random(seed);
    Timeline timeline({.scene = random_scene(random)}, seed % 2 == 0 ? 20'000 : 1 << 20);
    std::uint64_t gesture = 1;
    for (int move = 0; move < 80; ++move) {
      const std::uint64_t choice = random.below(10);
      if (choice < 4) {
        gesture += random.below(2);
        timeline.apply(random_edit(random, timeline.world()), gesture);
      } else if (choice == 4) {  // a slider being dragged
        for (int i = 0; i < 4; ++i)
          timeline.apply(Set{{{"bounce", random.uniform(0, 1)}}}, gesture);
      } else if (choice == 5 && timeline.can_undo()) {
        timeline.seek(timeline.undo().target);
      } else if (choice == 6 && timeline.can_redo()) {
        timeline.seek(timeline.redo().target);
      } else {
        timeline.seek(timeline.frame() + static_cast<std::int64_t>(random.below(90)) - 35);
      }
      REQUIRE(timeline.world().hash() ==
              straight_replay(timeline.written().experiment, timeline.frame()));
    }
  }
}

TEST_CASE("undo takes back a whole gesture and redo returns to its end") {
  Timeline timeline({.scene = classic_scene()}, 1 << 20);
  timeline.seek(20);
  for (int frame = 21; frame <= 30; ++frame) {
    timeline.apply(Hand{.x = 10.0 * frame, .y = 100, .ball = 3}, 1);
    timeline.seek(frame);
  }
  const std::uint64_t dragged = timeline.world().hash();
  timeline.seek(timeline.undo().target);
  CHECK(timeline.world().hash() == after(20, classic_scene()).hash());
  CHECK_FALSE(timeline.can_undo());
  timeline.seek(timeline.redo().target);
  CHECK(timeline.world().hash() == dragged);
}

TEST_CASE("changing the past keeps later building and all but the slider moves that it overrules") {
  Timeline timeline({}, 1 << 20);
  timeline.seek(20);
  timeline.apply(Add<Ball>{{{.x = 300, .y = 100, .r = 33}}}, 1);
  timeline.apply(Add<Link>{{{.ball = 0, .anchor = Vec2{300, 0}}}}, 2);
  timeline.apply(Set{{{"bounce", 1.0}, {"drag", 0.02}}}, 3);
  timeline.seek(10);
  timeline.apply(Add<Ball>{{{.x = 900, .y = 100}}}, 4);
  timeline.apply(Set{{{"drag", 0.01}}}, 5);
  timeline.seek(30);
  const Scene scene = timeline.world().snapshot();
  REQUIRE(scene.links.size() == 1);
  CHECK(timeline.world().ball(scene.links[0].ball).r == 33);
  CHECK(scene.settings.bounce == 1);
  CHECK(scene.settings.drag == 0.01);
}

double radius_on_the_rod(const Timeline& timeline) {
  REQUIRE(timeline.world().parts().links.size() == 1);
  return timeline.world().ball(timeline.world().parts().links[0].ball).r;
}

const Add<Ball> bob{{{.x = 300, .y = 100, .r = 33}}};
Add<Link> rod_on(Id ball) { return {{{.ball = ball, .anchor = Vec2{300, 0}}}}; }

TEST_CASE("a file's link keeps its ball when another is added before it") {
  Timeline timeline({.edits = {{5, bob}, {5, rod_on(0)}}}, 1 << 20);
  timeline.apply(Add<Ball>{{{.x = 900, .y = 100}}}, 1);
  timeline.seek(10);
  CHECK(radius_on_the_rod(timeline) == 33);
}

TEST_CASE("a pendulum keeps its bob when an emitter is added before it") {
  Timeline timeline({}, 1 << 20);
  timeline.seek(60);
  timeline.apply(bob, 1);
  timeline.apply(rod_on(0), 2);
  timeline.seek(10);
  timeline.apply(Add<Emitter>{{{.x = 900, .y = 100}}}, 3);
  timeline.seek(70);
  CHECK(radius_on_the_rod(timeline) == 33);
}

TEST_CASE("an edit whose ball is erased is skipped with one notice until that is undone") {
  Timeline timeline({.edits = {{0, bob}, {20, rod_on(0)}}}, 1 << 20);
  timeline.apply(Remove{Kind::ball, {0}}, 1);
  CHECK(timeline.written().skipped == 1);
  timeline.seek(25);
  CHECK(timeline.take_complaint() == "The edit at frame 20 is skipped: its ball is not there.");
  timeline.seek(0);
  timeline.seek(25);
  CHECK(timeline.take_complaint().empty());
  timeline.undo();
  timeline.seek(25);
  CHECK(radius_on_the_rod(timeline) == 33);
}

TEST_CASE("a range keeps its automatic name when another is added before it") {
  Timeline timeline({.edits = {{5, Add<Range>{{{.r = 33}}}}}}, 1 << 20);
  timeline.apply(Add<Range>{{{.r = 44}}}, 1);
  timeline.seek(5);
  const std::vector<Range> ranges = timeline.world().ranges();
  REQUIRE(ranges.size() == 2);
  CHECK(ranges[1].r == 33);
  CHECK(ranges[1].name == "range 0");
}

TEST_CASE("edits too far ahead to play are written with the ids that they will need") {
  constexpr std::int64_t far = 1'000'000'000;
  const Scene scene{.emitters = {{.x = 900, .y = 100, .limit = 3}}};
  Timeline timeline({.scene = scene, .edits = {{far, bob}, {far, rod_on(3)}}}, 1 << 20);
  timeline.apply(Change{Kind::emitter, 0, {{"limit", 7.0}}}, 1);
  const Edit last = timeline.written().experiment.edits.back().edit;
  CHECK(std::get<Add<Link>>(last).things.at(0).ball == 7);
}

TEST_CASE("an id past the end of the dry run is kept as written") {
  const Scene scene{
      .ranges = {{.r = 5000, .remove = true}},
      .emitters = {{.x = 900, .y = 100, .rate = 50, .limit = 2'000'000'000, .r = 1, .jitter = 99}}};
  const Timeline timeline({.scene = scene, .edits = {{1'000'000'000, rod_on(1'999'999'999)}}},
                          1 << 20);
  const Edit last = timeline.written().experiment.edits.at(0).edit;
  CHECK(std::get<Add<Link>>(last).things.at(0).ball == 1'999'999'999);
}

TEST_CASE("keyframes thin out to stay within the budget") {
  constexpr std::size_t budget = 60'000;
  Timeline timeline({.scene = classic_scene()}, budget);
  for (int frame = 100; frame <= 6000; frame += 100) {
    timeline.seek(frame);
    REQUIRE(timeline.bytes() <= budget);
  }
  CHECK(timeline.bytes() > budget / 3);
  timeline.seek(4321);
  CHECK(timeline.world().hash() == after(4321, classic_scene()).hash());
}

TEST_CASE("a fork keeps the run as it was") {
  Timeline timeline({.scene = classic_scene()}, 1 << 20);
  timeline.seek(100);
  timeline.seek(40);
  Timeline earlier = timeline.fork();
  timeline.apply(Set{{{"gravity", -0.1}}}, 1);
  CHECK(timeline.last_frame() == 40);
  earlier.seek(100);
  CHECK(earlier.world().hash() == after(100, classic_scene()).hash());
}

TEST_CASE("an edit with no gesture does not join one that is still ahead") {
  Timeline timeline({}, 1 << 20);
  for (std::uint64_t gesture = 1; gesture <= 3; ++gesture) {
    timeline.seek(timeline.frame() + 10);
    timeline.apply(Set{{{"gravity", static_cast<double>(gesture)}}}, gesture);
  }
  timeline.seek(0);
  timeline.apply(Set{{{"gravity", 0.25}}}, 0);
  CHECK(timeline.edits().size() == 1);
  timeline.seek(timeline.undo().target);
  CHECK(timeline.edits().size() == 3);
}

}  // namespace
}  // namespace ballpit::testing
