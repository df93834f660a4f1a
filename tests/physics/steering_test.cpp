// What a game does to every ball in every frame: kicks, and the view for drawing.
#include "tests/support/checks.hpp"
#include "tests/support/random_edits.hpp"

namespace ballpit::testing {
namespace {

TEST_CASE("a value may be written as a whole number") {
  World world;
  world.apply(Set{{{"gravity", 0}}});
  CHECK(world.settings().gravity == 0);
  const Id ball = world.add(Ball{.x = 50, .y = 50});
  world.apply(Add<Range>{{{}}});
  world.apply(Change{Kind::range, 0, {{"follow", ball}, {"remove", true}, {"name", "pit"}}});
  CHECK(world.ranges()[0].follow == ball);
  CHECK(world.ranges()[0].remove);
  CHECK(world.ranges()[0].name == "pit");
}

TEST_CASE("a kick changes the momentum by its impulse and is booked as work") {
  World world({.settings = {.gravity = 0},
               .balls = {{.x = 100, .y = 100, .vx = 1, .mass = 4, .spin = 0.3},
                         {.x = 500, .y = 500, .pinned = true}}});
  world.kick(0, {8, 16});
  world.apply(Kick{1, 5, 5});
  CHECK(world.ball(0).velocity() == Vec2{3, 4});
  CHECK(world.ball(1).velocity() == Vec2{});
  CHECK(world.measures().work == 4 * (25 - 1) / 2.0);
  run(world, 10);
  CHECK(world.ball(0).x == Near{130});
  CHECK(world.measures().error == Near{0});
}

TEST_CASE("a bad kick is refused and changes nothing") {
  World world({.balls = {{.x = 100, .y = 100}}});
  const std::uint64_t before = world.hash();
  CHECK(refusal_of([&] { world.kick(1, {1, 0}); }) == Holds{"there is no ball 1"});
  CHECK(refusal_of([&] { world.kick(0, {0, std::nan("")}); }) == Holds{"y is NaN"});
  CHECK(refusal_of([&] { world.kick(0, {1e13, 0}); }) == Holds{"vx is"});
  CHECK(world.hash() == before);
  world.substep();
  CHECK(refusal_of([&] { world.kick(0, {1, 0}); }) == Holds{"a frame is under way"});
}

TEST_CASE("kicks among other edits give the same bits as in a world made afresh for each") {
  for (const std::uint64_t seed : seeds(10)) {
    CAPTURE(seed);
    Random random(seed);
    World world(random_scene(random));
    World fresh(world.snapshot());
    const auto both = [&](const Edit& edit) {
      world.apply(edit);
      fresh = World(fresh.snapshot());
      fresh.apply(edit);
    };
    for (int frame = 0; frame < 30; ++frame) {
      for (int edit = 0; edit < 3 && !fresh.balls().empty(); ++edit) {
        const std::vector<Ball> balls = fresh.balls();
        both(random.below(3) == 0
                 ? random_edit(random, fresh)
                 : Kick{balls[random.below(balls.size())].id, random.either_way(3), 1});
      }
      world.step();
      fresh.step();
      REQUIRE(world.hash() == fresh.hash());
    }
  }
}

TEST_CASE("the view shows every ball once, and outlasts any query") {
  for (const std::uint64_t seed : seeds(10)) {
    CAPTURE(seed);
    Random random(seed);
    World world(random_scene(random));
    for (int frame = 0; frame < 40; ++frame) {
      world.step();
      if (random.below(2) == 0) world.apply(random_edit(random, world));
      const BallView view = world.ball_view();
      const std::vector<Vec2> shown(view.positions.begin(), view.positions.end());
      REQUIRE(std::cmp_equal(view.size(), world.measures().balls));
      REQUIRE(world.balls_in({{0, 0}, 1e4}).size() == view.size());
      std::vector<Id> ids;
      for (std::size_t i = 0; i < view.size(); ++i) {
        const Ball ball = world.ball(ids.emplace_back(view.id(i)));
        REQUIRE((ball.position() == view.positions[i] && ball.position() == shown[i] &&
                 ball.velocity() == view.velocities[i] && ball.r == view.radii[i] &&
                 ball.color == view.color(i) && ball.layer == view.layer(i)));
      }
      std::ranges::sort(ids);
      REQUIRE(std::ranges::equal(ids, world.balls(), {}, {}, &Ball::id));
    }
  }
}

}  // namespace
}  // namespace ballpit::testing
