// Casts, held to geometry and to a circle that creeps along the path.
#include <map>

#include "ballpit/model/surfaces.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/random_edits.hpp"

namespace ballpit::testing {
namespace {

void check_cast(const std::optional<Hit>& cast, Hit wanted) {
  REQUIRE(cast.has_value());
  const Hit hit = cast.value_or(Hit{});
  CHECK((hit.ball == no_id && hit.kind == wanted.kind && hit.other == wanted.other));
  for (const auto member : {&Hit::time, &Hit::x, &Hit::y, &Hit::speed})
    CHECK(hit.*member == Near{wanted.*member});
}

TEST_CASE("a cast finds the first ball, segment, arc or side in its mask") {
  const World world(
      {.balls = {{.x = 100, .y = 100}, {.x = 300, .y = 112, .layer = 2}},
       .segments = {{.from = {400, 0}, .to = {400, 200}, .layer = 4}},
       .arcs = {{.x = 600, .y = 100, .r = 50, .start = -90, .sweep = 180, .layer = 8}}});
  const Circle own = world.ball(0).circle();
  check_cast(world.cast(own, {400, 0}), {0.46, 0, Kind::ball, 1, 292, 106, 320});
  check_cast(world.cast({own.centre, 0}, {400, 0}), {0.75, 0, Kind::segment, 0, 400, 100, 400});
  check_cast(world.cast(own, {1000, 0}, 8), {0.54, 0, Kind::arc, 0, 650, 100, 1000});
  check_cast(world.cast(own, {2000, 0}, 0), {0.585, 0, Kind::wall, sides::right, 1280, 100, 2000});
  CHECK(!world.cast(own, {183, 0}));
  CHECK(!world.cast(own, {}));
  CHECK(refusal_of([&] { return world.cast({{}, -1}, {1, 0}); }) == Holds{"radius of 0 or more"});
  CHECK(refusal_of([&] { return world.cast(own, {std::nan(""), 0}); }) == Holds{"finite"});
}

TEST_CASE("what a cast touches at the start stops it only if it goes further in") {
  const World world({.balls = {{.x = 500, .y = 500}},
                     .segments = {{{0, 100}, {100, 100}}, {{100, 100}, {300, 100}}},
                     .arcs = {{.x = 900, .y = 300, .r = 100}}});
  CHECK(!world.cast({{50, 90}, 10}, {400, 0}));
  check_cast(world.cast({{50, 90}, 10}, {4, 3}), {0, 0, Kind::segment, 0, 50, 100, 3});
  CHECK(!world.cast({{485, 500}, 10}, {-50, 0}));
  check_cast(world.cast({{485, 500}, 10}, {50, 0}), {0, 0, Kind::ball, 0, 495, 500, 50});
  check_cast(world.cast({{805, 300}, 10}, {370, 0}), {0.5, 0, Kind::arc, 0, 1000, 300, 370});
  // A ray may go on from where the last one ended, and none slips through a joint.
  CHECK(!world.cast({{50, 100}, 0}, {30, -30}));
  check_cast(world.cast({{800, 300}, 0}, {400, 0}), {0.5, 0, Kind::arc, 0, 1000, 300, 400});
  for (int x = 1; x < 200; ++x) CHECK(world.cast({{x * 1.1, 7}, 0}, Vec2{100 - x * 1.1, 93} * 1.7));
}

/// The gap from a circle to the nearest thing, or to one thing.
double gap_in(const Scene& scene, Circle circle, Layers mask, const Hit* only = nullptr) {
  double gap = 1e9;
  const auto take = [&](Kind kind, Id id, Layers layer, double its_gap) {
    if (only != nullptr && (only->kind != kind || only->other != id)) return;
    if (kind == Kind::wall || (layer & mask) != 0) gap = std::min(gap, its_gap);
  };
  for (const Ball& ball : scene.balls)
    take(Kind::ball, ball.id, ball.layer,
         length(ball.position() - circle.centre) - ball.r - circle.r);
  for (const Segment& each : scene.segments)
    take(Kind::segment, each.id, each.layer, surface_of(each, circle).gap);
  for (const Arc& each : scene.arcs)
    take(Kind::arc, each.id, each.layer, surface_of(each, circle).gap);
  for (Id side = 0; side < 4; ++side)
    take(Kind::wall, side, 0, walls_of(scene.settings, circle)[side].gap);
  return gap;
}

TEST_CASE("under random edits a cast stops where a creeping circle does") {
  std::map<Kind, int> kinds;
  for (const std::uint64_t seed : seeds(15)) {
    CAPTURE(seed);
    Random random(seed);
    World world(random_scene(random));
    for (int round = 0; round < 120; ++round) {
      if (round % 8 == 0) world.step();
      if (round % 2 == 0) world.apply(random_edit(random, world));
      const Scene scene = world.snapshot();
      const Circle start{{random.uniform(0, 300), random.uniform(0, 400)},
                         maybe(random, 15).value_or(0)};
      const Vec2 travel{random.either_way(400), random.either_way(400)};
      const Layers mask = random.below(2) == 0 ? all_layers : static_cast<Layers>(random.below(8));
      if (gap_in(scene, start, mask) <= 0) continue;
      const auto at = [&](double time) { return Circle{start.centre + travel * time, start.r}; };
      double time = 0;
      for (double gap = 1; gap > 1e-9 && time <= 1; time += gap / length(travel))
        gap = gap_in(scene, at(time), mask);

      const std::optional<Hit> cast = world.cast(start, travel, mask);
      REQUIRE(cast.has_value() == (time <= 1));
      if (!cast) continue;
      CHECK(cast->time == Near{time, 1e-7});
      CHECK(gap_in(scene, at(cast->time), mask, &*cast) == Near{0, 1e-7});
      CHECK(gap_in(scene, {{cast->x, cast->y}, 0}, mask, &*cast) == Near{0, 1e-7});
      ++kinds[cast->kind];
    }
  }
  for (const Kind kind : {Kind::ball, Kind::segment, Kind::arc, Kind::wall})
    CHECK(kinds[kind] > 30);
}

}  // namespace
}  // namespace ballpit::testing
