// Friction with memory, rolling resistance and each ball's own material, between balls.
#include <numbers>

#include "ballpit/history/keyframes.hpp"
#include "tests/support/checks.hpp"

namespace ballpit::testing {
namespace {

constexpr double pyramid_top = 700 - 20 * std::numbers::sqrt3;

Scene pyramid(double friction) {
  return {{.spring = 20, .restitution = 0.2, .friction = friction},
          {{.x = 620, .y = 700, .r = 20},
           {.x = 660, .y = 700, .r = 20},
           {.x = 640, .y = pyramid_top, .r = 20}}};
}

/// Still moving, and with enough balls for three threads.
Scene rough_crowd() {
  return {.settings = {.width = 700,
                       .height = 500,
                       .spring = 1,
                       .restitution = 0.5,
                       .friction = 0.5,
                       .rolling = 0.1,
                       .contact_steps = 4},
          .fills = {{.count = 3000, .r = 3, .r_max = 6, .spread = 1},
                    {.count = 500, .r = 4, .mass = 2, .restitution = 0.9, .friction = 0.1}}};
}

TEST_CASE("grips: a pyramid of three stands for good above tan 15 degrees and falls below it") {
  World standing = after(600, pyramid(0.28));  // tan 15° = 0.268
  const double settled = standing.ball(2).y;
  CHECK(settled == Near{pyramid_top, 0.1});
  run(standing, 3000);
  CHECK(standing.ball(2).y == Near{settled, 1e-6});
  CHECK(after(600, pyramid(0.255)).ball(2).y > 690);
}

TEST_CASE("grips: what a pyramid's grips hold is elastic energy") {
  const World world = after(600, pyramid(0.8));
  // Each carries half the weight along the normal and tan 15° of that sideways.
  const double push = 0.1 / 2;
  const double rub = push * (2 - std::numbers::sqrt3);
  const double grip_spring = 20 * 2.0 / 7;
  REQUIRE(world.snapshot().grips.size() == 2);
  CHECK(std::abs(world.snapshot().grips[0].stretch) == Near{rub / grip_spring, 1e-5});
  CHECK(world.measures().elastic == Near{push * push / 20 + rub * rub / grip_spring, 1e-6});
}

TEST_CASE("grips: a ball rests on a pinned one up to the slope that rolling resistance gives") {
  // About the point of touch, the weight's torque m g r sin(a) meets rolling * m g cos(a) * r.
  const auto drift_at = [](double slope) {
    const Vec2 place = Vec2{600, 400} + Vec2{slope, -1} * (120 / std::hypot(slope, 1));
    const World world = after(
        400,
        {{.spring = 20, .restitution = 0.2, .friction = 1, .rolling = 0.2},
         {{.x = place.x, .y = place.y, .r = 20}, {.x = 600, .y = 400, .r = 100, .pinned = true}}});
    return length(world.ball(0).position() - place);
  };
  CHECK(drift_at(0.19) < 0.1);
  CHECK(drift_at(0.21) > 20);
}

/// A spinning ball hits another head on, with a normal impulse of 1 + restitution.
World after_hit(Settings settings, Ball first, Ball second) {
  settings.gravity = 0, settings.spring = 20, settings.contact_steps = 128;
  first.x = 300, first.y = 300, first.r = 20, first.vx = 2, first.spin = 0.5;
  second.x = 362, second.y = 300, second.r = 40;
  return after(10, {settings, {first, second}});
}

TEST_CASE("grips: rolling resistance gives equal and opposite torques at the smaller radius") {
  const World world = after_hit({.rolling = 0.1}, {}, {});
  const double angular_impulse = 0.1 * 2 * 20;
  CHECK(world.ball(0).spin == Near{0.5 - angular_impulse / (20 * 20 / 2.0), 1e-4});
  CHECK(world.ball(1).spin == Near{angular_impulse / (40 * 40 / 2.0), 1e-4});
  CHECK(world.ball(1).vy == 0);
}

TEST_CASE("grips: a ball's own value beats the world's and of two the lower wins") {
  using Own = std::optional<double>;
  struct Case {
    Own first, second;
    double wanted;  ///< where the world has 0.4
  };
  for (const Case& each : {Case{{}, {}, 0.4}, Case{0.8, {}, 0.8}, Case{{}, 0.2, 0.2},
                           Case{0.6, 0.9, 0.6}, Case{0.9, 0.3, 0.3}}) {
    CAPTURE(each.wanted);
    const auto tenth = [](Own own) { return own ? Own(*own / 10) : own; };
    const World bounced =
        after_hit({.restitution = 0.4}, {.restitution = each.first}, {.restitution = each.second});
    CHECK((bounced.ball(1).vx - bounced.ball(0).vx) / 2 == Near{each.wanted, 0.01});
    const World rubbed = after_hit({.friction = 0.04}, {.friction = tenth(each.first)},
                                   {.friction = tenth(each.second)});
    CHECK(rubbed.ball(1).vy == Near{2 * each.wanted / 10, 0.002});
    const World rolled = after_hit({.rolling = 0.04}, {.rolling = tenth(each.first)},
                                   {.rolling = tenth(each.second)});
    CHECK(rolled.ball(1).spin == Near{each.wanted / 10 * 2 * 20 / 800, 5e-5});
  }
}

TEST_CASE("grips: a grip that never slides swings without loss") {
  // Squeezed between two pinned balls and set turning: two springs of 2/7 against m r² / 2.
  World world({{.gravity = 0, .spring = 1, .friction = 1, .contact_steps = 512},
               {{.x = 300, .y = 300, .r = 100, .spin = 0.001},
                {.x = 101, .y = 300, .r = 100, .pinned = true},
                {.x = 499, .y = 300, .r = 100, .pinned = true}}});
  const double frequency = 0.995 * std::sqrt(2 * (2.0 / 7) * 2);
  const double kinetic = world.measures().kinetic;
  for (int frame = 1; frame <= 30; ++frame) {
    world.step();
    CHECK(world.ball(0).spin == Near{0.001 * std::cos(frequency * frame), 1e-5});
    CHECK(world.measures().dissipated == Near{0, 0.01 * kinetic});
    CHECK(world.measures().error == Near{0, 1e-6 * kinetic});
  }
}

TEST_CASE("grips: the ledger explains a heap and the friction being taken from it") {
  World world(
      {.settings = {.width = 200, .spring = 2, .restitution = 0.5, .friction = 0.6, .rolling = 0.2},
       .fills = {{.count = 60, .layout = Layout::grid, .r = 8, .r_max = 12, .jitter = 4}}});
  const double start = world.measures().energy;
  run(world, 500);
  CHECK(world.snapshot().grips.size() > 40);
  CHECK(world.measures().error == Near{0, 0.002 * start});
  world.apply(Set{{{"friction", 0.0}, {"rolling", 0.0}}});
  run(world, 100);
  CHECK(world.snapshot().grips.empty());
  CHECK(world.measures().error == Near{0, 0.002 * start});
}

TEST_CASE("grips: a ball that is moved or removed lets go and that is work") {
  const auto grips_after = [](const Edit& edit) {
    World world = after(300, pyramid(0.8));
    const double error = world.measures().error;
    world.apply(edit);
    CHECK(world.measures().error == Near{error, 1e-12});
    CHECK(world.measures().energy == World(world.snapshot()).measures().energy);
    return world.snapshot().grips.size();
  };
  CHECK(grips_after(Remove{Kind::ball, {0}}) == 1);
  CHECK(grips_after(Change{Kind::ball, 2, {{"x", 640.001}}}) == 0);
  CHECK(grips_after(Change{Kind::ball, 1, {{"r", 19.999}}}) == 1);
  CHECK(grips_after(Change{Kind::ball, 2, {{"mass", 2.0}}}) == 2);
  CHECK(grips_after(Set{{{"spring", 30.0}}}) == 2);
}

TEST_CASE("grips: the memory is the same whoever looks and however the world is run") {
  World alone(rough_crowd());
  alone.set_threads(1);
  run(alone, 12);

  World watched(rough_crowd());
  for (int frame = 0; frame < 12; ++frame) {
    if (frame % 5 == 4) watched = World(watched.snapshot());
    watched.set_method(frame == 6 ? Method::plain : Method::fast);
    watched.set_threads(1 + frame % 3);
    while (!watched.substep()) {
      REQUIRE(watched.measures().contacts > 0);
      REQUIRE(watched.hash() != 0);
    }
  }
  CHECK(alone.snapshot().grips.size() > 1000);
  CHECK(watched.hash() == alone.hash());
}

TEST_CASE("grips: they are hashed and checked and counted in a keyframe") {
  const World world = after(30, pyramid(0.8));
  const Scene saved = world.snapshot();
  const auto changed = [&](auto change) {
    Scene scene = saved;
    change(scene);
    return World(scene);
  };
  CHECK(changed([](Scene& s) { s.grips[0].stretch *= 2; }).hash() != world.hash());
  CHECK(changed([](Scene& s) { s.grips[0].twist = 1; }).hash() != world.hash());
  CHECK(changed([](Scene& s) { std::ranges::reverse(s.grips); }).hash() == world.hash());
  CHECK(changed([](Scene& s) { s.balls.pop_back(); }).snapshot().grips.empty());

  const auto refusal = [&](Grip grip) {
    return refusal_of([&] { changed([&](Scene& s) { s.grips.push_back(grip); }); });
  };
  CHECK(refusal({2, 0, 1}) == Holds{"balls 0 and 2 have two grips"});
  CHECK(refusal({1, 1, 1}) == Holds{"cannot grip itself"});
  CHECK(refusal({0, 1, std::nan("")}) == Holds{"stretch is NaN"});

  Keyframes with;
  Keyframes without;
  with.offer(world, 0, 1'000'000);
  without.offer(changed([](Scene& s) { s.grips.clear(); }), 0, 1'000'000);
  CHECK(with.bytes() == without.bytes() + saved.grips.size() * sizeof(Grip));
}

TEST_CASE("grips: the roughest crowd at the longest step is stable") {
  for (const double restitution : {1.0, 0.9, 0.1}) {
    for (const int count : {30, 50}) {
      World world({.settings = {.width = 200,
                                .height = 200,
                                .spring = 1,
                                .restitution = restitution,
                                .friction = 10,
                                .rolling = 1,
                                .contact_steps = 4},
                   .fills = {{.count = count, .r = 20}, {.count = 10, .r = 8, .pinned = true}}});
      const double start = world.measures().energy;
      run(world, 300);
      CHECK(world.measures().energy < start + world.measures().work);
    }
  }
}

}  // namespace
}  // namespace ballpit::testing
