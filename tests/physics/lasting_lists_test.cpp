// The neighbour lists outlast a few fast balls, and a flow. No pair may be missed for that.
#include "tests/support/checks.hpp"
#include "tests/support/scenes.hpp"

namespace ballpit::testing {
namespace {

/// The plain step looks at every pair, and keeps no lists.
void check_against_plain_step(const Scene& scene, int frames, bool with_hits = false) {
  World plain(scene);
  World fast(scene);
  plain.set_method(Method::plain);
  fast.set_threads(2);
  if (with_hits) plain.report_hits(0), fast.report_hits(0);
  std::size_t events = 0;
  for (int frame = 0; frame < frames; ++frame) {
    CAPTURE(frame);
    plain.step();
    fast.step();
    REQUIRE(fast.hash() == plain.hash());
    REQUIRE(fast.take_hits().size() == plain.take_hits().size());
    const std::size_t expected = plain.take_events().size();
    REQUIRE(fast.take_events().size() == expected);
    if (frame > 0) events += expected;
  }
  CHECK(events > 0);
  CHECK(fast.measures().dissipated > 0);
}

Scene bullets_in_gas(int balls, double friction) {
  const double width = balls * 0.8;
  Scene scene{
      .settings = {.width = width,
                   .height = 320,
                   .gravity = 0,
                   .spring = 4,
                   .bounce = 1,
                   .restitution = 0.8,
                   .friction = friction,
                   .contact_steps = 4},
      .fills = {{.count = balls, .layout = Layout::grid, .r = 4, .r_max = 6, .spread = 0.5}}};
  scene.balls = {{.x = 20, .y = 150, .r = 3, .vx = 30, .vy = 4, .mass = 50},
                 {.x = width - 20, .y = 150, .r = 9, .vx = -25, .vy = 4, .mass = 50},
                 {.x = 100, .y = 20, .r = 5, .vx = 24, .vy = 32}};
  scene.balls.back().mask = 0;
  scene.ranges = {{.x = 140, .y = 120, .r = 50}};
  return scene;
}

TEST_CASE("a few fast balls among slow ones meet all that the plain step says") {
  check_against_plain_step(bullets_in_gas(400, 0), 25);
  check_against_plain_step(bullets_in_gas(400, 0.4), 10, true);
  check_against_plain_step(bullets_in_gas(2050, 0.4), 5);
}

TEST_CASE("a fast ball from afar hits balls at rest when the plain step says") {
  for (const double start : {500, 540, 580, 620}) {
    CAPTURE(start);
    check_against_plain_step(
        {.settings = {.width = 700,
                      .height = 300,
                      .gravity = 0,
                      .spring = 4,
                      .restitution = 0.8,
                      .contact_steps = 4},
         .balls = {{.x = start, .y = 140, .r = 5, .vx = -20}},
         .fills = {{.count = 300, .layout = Layout::grid, .to = Vec2{200, 300}, .r = 5}},
         .ranges = {{.x = 300, .y = 150, .r = 40}}},
        25);
  }
}

/// Each moves as one, so they have no shear until they are near.
Scene colliding_blocks(int each, double gap, double speed) {
  const double height = each * 1.1;
  const auto block = [&](double left, double vx) {
    return Fill{.count = each,
                .layout = Layout::grid,
                .from = {left, 0},
                .to = Vec2{left + 140, height},
                .r = 4,
                .r_max = 5,
                .vx = vx,
                .spread = 0.05};
  };
  return {.settings = {.width = 600,
                       .height = height,
                       .gravity = 0,
                       .spring = 4,
                       .restitution = 0.8,
                       .contact_steps = 4},
          .fills = {block(0, speed), block(140 + gap, -speed)},
          .ranges = {{.x = 150, .y = 100, .r = 40}}};
}

TEST_CASE("blocks of balls that fly into each other meet when the plain step says") {
  for (const double gap : {50, 90, 130, 170}) {
    CAPTURE(gap);
    check_against_plain_step(colliding_blocks(200, gap, 8), 14);
  }
  check_against_plain_step(colliding_blocks(1030, 60, 8), 6);
}

TEST_CASE("lists that are mended for a few edits a frame give the plain step's bits") {
  for (const std::uint64_t seed : seeds(6)) {
    CAPTURE(seed);
    Random random(seed);
    const bool is_large = seed >= 4;  // enough for two threads
    const Scene scene{.settings = {.gravity = 0,
                                   .spring = seed % 2 == 0 ? solid : 0.5,
                                   .restitution = 0.8,
                                   .friction = 0.2,
                                   .contact_steps = 4},
                      .balls = {{.x = 640, .y = 360, .r = 3, .vx = 9}},
                      .fills = {{.count = is_large ? 2100 : 600,
                                 .layout = Layout::grid,
                                 .r = 3,
                                 .r_max = 7,
                                 .spread = 0.05}},
                      .ranges = {{.x = 600, .y = 300, .r = 200}}};
    World fast(scene);
    World plain(scene);
    fast.set_threads(2);
    plain.set_method(Method::plain);
    for (int frame = 0; frame < (is_large ? 8 : 40); ++frame) {
      for (std::uint64_t edits = 1 + random.below(6); edits > 0; --edits) {
        const Ball ball{.x = random.uniform(20, 1260),
                        .y = random.uniform(20, 700),
                        .r = random.uniform(2, 12),
                        .vx = random.either_way(0.3)};
        const Id id = fast.balls().at(random.below(500)).id;
        const std::array<Edit, 3> choices{Add<Ball>{{ball}}, Remove{Kind::ball, {id}},
                                          Change{Kind::ball, id, {{"x", ball.x}}}};
        const Edit& edit = choices.at(random.below(3));
        fast.apply(edit);
        plain.apply(edit);
        REQUIRE(fast.balls_in({ball.position(), 40}) == plain.balls_in({ball.position(), 40}));
      }
      fast.step();
      plain.step();
      REQUIRE(fast.hash() == plain.hash());
      REQUIRE(fast.take_events().size() == plain.take_events().size());
    }
  }
}

TEST_CASE("hits that are switched on after a mend are those of the plain step") {
  std::array<std::vector<Hit>, 2> hits;
  for (const Method method : {Method::fast, Method::plain}) {
    World world({.settings = {.gravity = 0, .rule = Rule::classic},
                 .fills = {{.count = 200, .layout = Layout::grid, .to = Vec2{1280, 400}}}});
    world.set_method(method);
    world.step();
    world.remove(Kind::ball, 3);
    world.add(Ball{.x = 600, .y = 600, .vx = 0.01});
    world.add(Ball{.x = 620.005, .y = 600});
    CHECK(world.measures().contacts == 0);
    world.report_hits();
    world.step();
    hits.at(method == Method::fast ? 0 : 1) = world.take_hits();
  }
  CHECK(hits[0].size() == 1);
  CHECK(hits[0] == hits[1]);
}

}  // namespace
}  // namespace ballpit::testing
