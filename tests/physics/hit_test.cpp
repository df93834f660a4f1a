// Hits, held to mechanics, to the plain step, and to what contacts() shows between steps.
#include <set>

#include "tests/support/checks.hpp"
#include "tests/support/random_edits.hpp"

namespace ballpit::testing {
namespace {

std::vector<Hit> hits_of(Scene scene, int frames, double least_speed = 0) {
  World world(std::move(scene));
  world.report_hits(least_speed);
  run(world, frames);
  return world.take_hits();
}

TEST_CASE("a hit between balls has their time, place and approach speed, even with a damper") {
  for (const double restitution : {1.0, 0.2}) {
    const std::vector<Hit> hits =
        hits_of({.settings = {.gravity = 0, .spring = 2, .restitution = restitution},
                 .balls = {{.x = 300, .y = 100, .r = 20, .vx = -1}, {.x = 199, .y = 100, .vx = 2}}},
                40);
    REQUIRE(hits.size() == 1);
    CHECK((hits[0].ball == 0 && hits[0].kind == Kind::ball && hits[0].other == 1));
    CHECK(hits[0].time == Near{71.0 / 3, 1e-3});
    CHECK(hits[0].x == Near{280 - 71.0 / 3, 1e-2});
    CHECK(hits[0].y == 100);
    CHECK(hits[0].speed == Near{3});
    CHECK(hits[0].normal == Vec2{1, 0});
  }
}

TEST_CASE("kicking many balls at once is kicking each, or none if one is refused") {
  const Scene scene{.balls = {{.x = 100, .y = 100}, {.x = 200, .y = 100, .mass = 4}}};
  World all(scene);
  World each(scene);
  const std::vector<Vec2> impulses{{2, 0}, {0, 3}};
  CHECK_THROWS_AS(all.kick(std::vector<Id>{1, 7}, impulses), Error);
  CHECK(all.hash() == each.hash());
  all.kick(std::vector<Id>{1, 0}, impulses);
  each.kick(1, impulses[0]);
  each.kick(0, impulses[1]);
  CHECK(all.ball(1).vx == 0.5);
  CHECK(all.hash() == each.hash());
}

TEST_CASE("a hit's normal is the way that its own ball is pushed, whichever is on the left") {
  for (const double side : {-1, 1}) {
    const std::vector<Hit> hits =
        hits_of({.settings = {.gravity = 0},
                 .balls = {{.x = 600 + 30 * side, .y = 100, .vx = -side}, {.x = 600, .y = 112}}},
                20);
    REQUIRE(hits.size() == 1);
    CHECK(length(hits[0].normal - Vec2{0.8 * side, -0.6}) < 1e-9);
  }
}

TEST_CASE("every bullet's hit is seen once, though it is over within a step") {
  for (const Rule rule : {Rule::accurate, Rule::classic}) {
    Scene scene{
        .settings = {.width = 4000, .height = 6100, .gravity = 0, .spring = 1e-3, .rule = rule}};
    for (int row = 0; row < 200; ++row) {
      const double y = 30 + 30 * row;
      scene.balls.push_back({.x = 100, .y = y + row * 0.0299, .r = 1, .vx = 200.0 + row});
      scene.balls.push_back({.x = 1000, .y = y, .r = 5, .pinned = true});
    }
    std::vector<Hit> hits = hits_of(scene, 6);
    // Under the accurate rule the cores send many on, to hit other things.
    if (rule == Rule::accurate)
      std::erase_if(hits, [&](const Hit& hit) {
        return hit.time > 900 / scene.balls[hit.ball].vx || hit.other != hit.ball + 1;
      });
    REQUIRE(hits.size() == 200);
    for (const Hit& hit : hits) {
      const Ball& bullet = scene.balls[hit.ball];
      const double miss = bullet.y - scene.balls[hit.other].y;
      CHECK(hit.time == Near{(900 - std::sqrt(36 - miss * miss)) / bullet.vx, 1e-4});
    }
  }
}

TEST_CASE("each side of the box, a segment and an arc report a bounce") {
  for (const Rule rule : {Rule::accurate, Rule::classic}) {
    const std::vector<Hit> hits =
        hits_of({.settings = {.gravity = 0, .rule = rule},
                 .balls = {{.x = 21, .y = 100, .vx = -2},
                           {.x = 1257, .y = 100, .vx = 2},
                           {.x = 600, .y = 25, .vy = -2},
                           {.x = 600, .y = 693, .vy = 2},
                           {.x = 300, .y = 371, .vx = 1, .vy = 1},
                           {.x = 900, .y = 400, .vy = 4}},
                 .segments = {{.from = {200, 400}, .to = {400, 400}, .vy = -1, .id = 7}},
                 .arcs = {{.x = 900, .y = 400, .r = 52, .sweep = 180}}},
                15);
    const std::vector<Hit> wanted{{5.5, 0, Kind::wall, sides::left, 0, 100, 2, {1, 0}},
                                  {6.5, 1, Kind::wall, sides::right, 1280, 100, 2, {-1, 0}},
                                  {7.5, 2, Kind::wall, sides::top, 600, 0, 2, {0, 1}},
                                  {8.5, 3, Kind::wall, sides::bottom, 600, 720, 2, {0, -1}},
                                  {9.5, 4, Kind::segment, 7, 309.5, 390.5, 2, {0, -1}},
                                  {10.5, 5, Kind::arc, 0, 900, 452, 4, {0, -1}}};
    REQUIRE(hits.size() == wanted.size());
    for (std::size_t i = 0; i < hits.size(); ++i) {
      CAPTURE(i);
      CHECK((hits[i].ball == wanted[i].ball && hits[i].kind == wanted[i].kind &&
             hits[i].other == wanted[i].other));
      for (const auto member : {&Hit::time, &Hit::x, &Hit::y, &Hit::speed})
        CHECK(hits[i].*member == Near{wanted[i].*member, 1e-6});
      CHECK(length(hits[i].normal - wanted[i].normal) < 1e-9);
    }
  }
}

TEST_CASE("a dropped ball's hits die away by its bounce, and slow ones can be left out") {
  const Scene scene{.balls = {{.x = 100, .y = 530}}};  // 180 px, so it lands at 6 px/frame
  const std::vector<Hit> hits = hits_of(scene, 600);
  REQUIRE(hits.size() == 9);  // the next would end a hop of 180 / 4^9 px
  for (std::size_t i = 0; i < hits.size(); ++i) {
    CHECK(hits[i].speed == Near{std::ldexp(6, -static_cast<int>(i)), 1e-6});
    CHECK(hits[i].time == Near{180 - std::ldexp(120, -static_cast<int>(i)), 1e-4});
  }
  CHECK(hits_of(scene, 600, 1).size() == 3);
}

TEST_CASE("a ball that bounces many times in one step reports each") {
  const Scene scene{.settings = {.width = 30, .gravity = 0, .spring = 1e-3, .bounce = 1},
                    .balls = {{.x = 15, .y = 100, .vx = 500}}};
  CHECK(hits_of(scene, 2).size() == 100);
}

TEST_CASE("resting, sliding and rolling make no hits") {
  for (const Rule rule : {Rule::accurate, Rule::classic}) {
    for (const double bounce : {0.0, 0.5, 0.9}) {
      CAPTURE(bounce);
      CAPTURE(rule == Rule::classic);
      World world({.settings = {.spring = 1, .bounce = bounce, .restitution = 0.3, .rule = rule},
                   .balls = {{.x = 50, .y = 710, .vx = 1},
                             {.x = 1200, .y = 710},
                             {.x = 1200, .y = 690.1},
                             {.x = 50, .y = 90, .vx = 1},
                             {.x = 800 - 190 * 0.6, .y = 200 + 190 * 0.8},
                             {.x = 50, .y = 490, .friction = 0.5},
                             {.x = 1100, .y = 490}},
                   .segments = {{{0, 100}, {100, 100}},
                                {{100, 100}, {500, 100}},
                                {.from = {0, 500}, .to = {700, 500}, .belt = 1},
                                {.from = {1000, 500}, .to = {1200, 500}, .spin = 1e-4}},
                   .arcs = {{.x = 800, .y = 200, .r = 200, .sweep = 180}}});
      world.report_hits();
      run(world, 300);
      for (const Hit& hit : world.take_hits())
        FAIL_CHECK("ball " << hit.ball << " at " << hit.time << ", speed " << hit.speed);
    }
  }
}

TEST_CASE("a pendulum's bounce off a wall is one hit") {
  const std::vector<Hit> hits = hits_of({.settings = {.bounce = 0.8},
                                         .balls = {{.x = 210, .y = 100}},
                                         .links = {{.ball = 0, .anchor = Vec2{10, 100}}}},
                                        120);
  REQUIRE(hits.size() == 1);
  CHECK(hits[0].other == sides::left);
  CHECK(hits[0].speed == Near{std::sqrt(2 * 0.1 * 200), 1e-2});
  CHECK(hits[0].time == Near{1.8540747 * std::sqrt(200 / 0.1), 1e-2});  // K(1/2) sqrt(l / g)
}

TEST_CASE("an edit that makes two balls touch is a hit, and one that keeps them so is not") {
  World world({.settings = {.gravity = 0, .spring = 0.05}, .balls = {{.x = 100, .y = 100}}});
  world.report_hits();
  world.add(Ball{.x = 110, .y = 100, .vx = -3});
  world.add(Ball{.x = 83, .y = 100, .mask = 0});
  CHECK(world.take_hits() == std::vector<Hit>{{0, 0, Kind::ball, 1, 105, 100, 3, {-1, 0}}});
  world.apply(Change{Kind::ball, 1, {{"x", 112}}});
  world.step();
  CHECK(world.take_hits().empty());
  world.apply(Change{Kind::ball, 2, {{"mask", 1}}});
  CHECK(world.take_hits().size() == 1);
  world.stop_reporting_hits();
  world.add(Ball{.x = 100, .y = 105});
  CHECK(world.take_hits().empty());
  CHECK(refusal_of([&] { world.report_hits(-1); }) == Holds{"0 or more"});
}

TEST_CASE("under random edits hits match the plain step and a saved run, and change nothing") {
  std::size_t count = 0;
  for (const std::uint64_t seed : seeds(30)) {
    CAPTURE(seed);
    Random random(seed);
    const Scene scene = random_scene(random);
    World fast(scene), plain(scene), resumed(scene), silent(scene);
    plain.set_method(Method::plain);
    for (World* world : {&fast, &plain}) world->report_hits();
    for (int frame = 0; frame < 50; ++frame) {
      if (frame % 7 == 0) resumed = World(resumed.snapshot()), resumed.report_hits();
      const Edit edit = random.below(3) == 0 ? random_edit(random, silent) : Edit(Set{});
      for (World* world : {&fast, &plain, &resumed, &silent}) world->apply(edit), world->step();
      const std::vector<Hit> hits = fast.take_hits();
      REQUIRE(hits == plain.take_hits());
      REQUIRE(hits == resumed.take_hits());
      REQUIRE(std::ranges::is_sorted(hits, {}, &Hit::time));
      REQUIRE((hits.empty() || (hits[0].time >= frame && hits.back().time <= frame + 1)));
      count += hits.size();
    }
    CHECK(fast.hash() == silent.hash());
    CHECK(silent.take_hits().empty());
  }
  CHECK(count > 1000);
}

TEST_CASE("each contact that brute force sees begin has a hit, and those that last have no more") {
  using Pairs = std::set<std::pair<Id, Id>>;
  const auto touching_in = [](const World& world) {
    Pairs pairs;
    const std::vector<Ball> balls = world.balls();
    for (const Ball& a : balls) {
      for (const Ball& b : balls) {
        if (a.id < b.id && overlaps(a.circle(), b.circle()) && (a.mask & b.layer) != 0 &&
            (b.mask & a.layer) != 0)
          pairs.emplace(a.id, b.id);
      }
    }
    return pairs;
  };
  std::size_t begun = 0;
  std::size_t reported = 0;
  for (const std::uint64_t seed : seeds(10)) {
    CAPTURE(seed);
    Random random(seed);
    Scene scene = random_scene(random);
    scene.settings.spring = 5;  // so that none meets a core, and parts and hits again in one step
    scene.settings.contact_steps = 32;
    World world(scene);
    world.report_hits();
    world.step();
    world.take_hits();
    Pairs before = touching_in(world);
    while (world.frame() < 50) {
      world.substep();
      const Pairs now = touching_in(world);
      Pairs hit;
      for (const Hit& each : world.take_hits()) {
        if (each.kind != Kind::ball) continue;
        REQUIRE(hit.emplace(each.ball, each.other).second);
        REQUIRE(!before.contains({each.ball, each.other}));
      }
      for (const auto& pair : now) {
        if (before.contains(pair)) continue;
        REQUIRE(hit.contains(pair));
        ++begun;
      }
      reported += hit.size();
      before = now;
    }
  }
  CHECK(begun > 100);
  CHECK(reported <= begun + begun / 50);  // the rest are grazes within one step
}

TEST_CASE("a crowd's hits are the same for any thread count, and as in the plain step") {
  const Scene scene{.settings = {.width = 700, .height = 500, .spring = 0.02, .contact_steps = 4},
                    .fills = {{.count = 2000, .r = 2, .r_max = 5, .spread = 1},
                              {.count = 50, .r = 1, .spread = 60, .layer = 2, .mask = 1}}};
  const auto hits_with = [&](int threads, Method method) {
    World world(scene);
    world.set_threads(threads);
    world.set_method(method);
    world.report_hits();
    run(world, 2);
    return world.take_hits();
  };
  const std::vector<Hit> hits = hits_with(1, Method::plain);
  CHECK(hits.size() > 300);
  for (const int threads : {1, 2}) CHECK(hits_with(threads, Method::fast) == hits);
}

}  // namespace
}  // namespace ballpit::testing
