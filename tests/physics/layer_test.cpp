// Layers and masks, held to brute force and to worlds that lack what is filtered out.
#include "tests/support/checks.hpp"
#include "tests/support/random_edits.hpp"

namespace ballpit::testing {
namespace {

bool layers_meet(const Ball& a, const Ball& b) {
  return (a.layer & b.mask) != 0 && (b.layer & a.mask) != 0;
}

void check_against_brute_force(const World& world) {
  const std::vector<Ball> balls = world.balls();
  std::vector<std::pair<Id, Id>> touching;
  for (auto a = balls.begin(); a != balls.end(); ++a) {
    for (auto b = a + 1; b != balls.end(); ++b) {
      if (overlaps(a->circle(), b->circle()) && layers_meet(*a, *b))
        touching.emplace_back(a->id, b->id);
    }
  }
  REQUIRE(std::ranges::equal(world.contacts(), touching, {},
                             [](const Contact& each) { return std::pair(each.a, each.b); }));
  for (const Range& range : world.ranges()) {
    std::vector<Id> inside;
    for (const Ball& ball : balls) {
      if (overlaps(range.circle(), ball.circle()) && (ball.layer & range.mask) != 0 &&
          range.follow != ball.id)
        inside.push_back(ball.id);
    }
    REQUIRE(std::ranges::is_permutation(world.balls_in_range(range.id), inside));
  }
}

TEST_CASE("contacts, ranges and an edit's work follow the layers under random edits") {
  int filled_up = 0;  // an emitter may be in a pocket between walls
  for (const std::uint64_t seed : seeds(25)) {
    CAPTURE(seed);
    Random random(seed);
    World world(random_scene(random));
    for (int frame = 0; frame < 40; ++frame) {
      const double error = world.measures().error;
      world.apply(random_edit(random, world));
      REQUIRE(world.measures().error == Near{error, 1e-6});
      check_against_brute_force(world);
      try {
        world.step();
      } catch (const Error& refusal) {
        REQUIRE(refusal.what() == Holds{"an emitter has filled its space"});
        ++filled_up;
        break;
      }
      check_against_brute_force(world);
    }
  }
  CHECK(filled_up <= 1);
}

TEST_CASE("two balls meet only if each one's mask has the other's layer") {
  for (const Layers mask : {0b01U, 0b10U, 0b11U}) {
    for (const Layers others_mask : {0b01U, 0b10U, 0x80000001U}) {
      const World world =
          after(60, {.settings = {.gravity = 0, .spring = 5},
                     .balls = {{.x = 100, .y = 100, .vx = 2, .layer = 0b01, .mask = mask},
                               {.x = 150, .y = 100, .layer = 0b10, .mask = others_mask}}});
      const bool meet = mask != 0b01 && others_mask != 0b10;
      CHECK(world.ball(1).vx == Near{meet ? 2.0 : 0, meet ? 0.01 : 0});
    }
  }
}

TEST_CASE("walls that a ball does not meet might as well not be there") {
  for (const Rule rule : {Rule::accurate, Rule::classic}) {
    Scene bare{
        .settings = {.width = 400, .height = 400, .spring = 1, .bounce = 0.9, .rule = rule},
        .balls = {{.x = 300, .y = 60, .mask = 0b101}, {.x = 200, .y = 205, .mask = 0b101}},
        .fills = {{.count = 12, .spread = 4, .mask = 0b101}},
        .segments = {{.from = {0, 300}, .to = {200, 380}, .bounce = 1.1, .layer = 0b100}},
        .emitters = {{.x = 50, .y = 190, .rate = 3, .limit = 6, .r = 2, .vy = 30, .mask = 1}},
        .links = {{.ball = 0, .anchor = Vec2{150, 60}}}};
    Scene walled = bare;
    walled.segments.push_back({.from = {0, 200}, .to = {400, 200}, .layer = 0b010});
    walled.arcs.push_back({.x = 200, .y = 200, .r = 120, .sweep = 200, .mask = 0b010});
    const World with = after(150, walled);
    const World without = after(150, bare);
    CHECK(std::ranges::equal(with.balls(), without.balls(), {}, &Ball::position, &Ball::position));
  }
}

TEST_CASE("a ball falls through its shelf once their layers part, and the box stops it") {
  World world = after(200, {.settings = {.bounce = 0},
                            .balls = {{.x = 100, .y = 100}},
                            .segments = {{{0, 200}, {300, 200}}}});
  CHECK(world.ball(0).y == Near{190});
  world.apply(Change{Kind::ball, 0, {{"mask", 0}}});
  run(world, 200);
  CHECK(world.ball(0).y == Near{710});
}

TEST_CASE("streams that pass through their like hit all that they meet, as in the plain step") {
  Scene scene{.settings = {.width = 500, .height = 300, .restitution = 0.5},
              .balls = {{.x = 250, .y = 150, .r = 30, .mass = 50}},
              .fills = {{.count = 300, .from = {0, 260}, .r = 2, .layer = 8, .mask = 1}}};
  for (const Layers layer : {2U, 4U}) {
    const bool left = layer == 2;
    scene.emitters.push_back({.x = left ? 150.0 : 350.0,
                              .y = 120,
                              .rate = 2,
                              .limit = 12,
                              .r = left ? 2.0 : 7.0,
                              .vx = left ? 12.0 : -12.0,
                              .spread = 3,
                              .layer = layer,
                              .mask = 7 & ~layer});
  }
  World fast(scene);
  World plain(scene);
  plain.set_method(Method::plain);
  for (int frame = 0; frame < 30; ++frame) {
    fast.step();
    plain.step();
    REQUIRE(fast.hash() == plain.hash());
    check_against_brute_force(fast);
  }
  CHECK(fast.ball(0).vx != 0);
}

TEST_CASE("any number of balls that never meet can leave one spot") {
  const World world = after(
      12, {.settings = {.gravity = 0},
           .balls = {{.x = 120, .y = 100, .r = 10, .pinned = true, .layer = 2}},
           .emitters = {
               {.x = 100, .y = 100, .rate = 1000, .limit = 10'000, .r = 3, .vx = 2, .mask = 2}}});
  REQUIRE(world.balls().size() == 10'001);
  CHECK(world.ball(1).vx == Near{-2});
  CHECK(world.measures().contacts == 0);
}

TEST_CASE("a drain takes only the layers in its mask") {
  const World world = after(100, {.balls = {{.x = 100, .y = 100}, {.x = 150, .y = 100, .layer = 2}},
                                  .ranges = {{.x = 125, .y = 400, .remove = true, .mask = 2}}});
  CHECK(world.has(Kind::ball, 0));
  CHECK(!world.has(Kind::ball, 1));
}

}  // namespace
}  // namespace ballpit::testing
