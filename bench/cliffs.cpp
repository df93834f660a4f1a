#include "bench/cliffs.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "ballpit/support/random.hpp"
#include "bench/timing.hpp"
#include "bench/workloads.hpp"
#include "tests/support/process.hpp"

namespace ballpit::bench {
namespace {

constexpr int cliff_rounds = 15;
constexpr double far_away = 900'000;

/// The two take turns, so that a slow moment falls on both.
template <class Plain, class Odd>
void print_cliff(std::string_view odd_thing, std::string_view against, int rounds, Plain plain,
                 Odd odd) {
  std::vector<double> ms;
  std::vector<double> ratios;
  for (int round = 0; round < rounds; ++round) {
    const double plain_ms = plain();
    ms.push_back(odd());
    ratios.push_back(ms.back() / plain_ms);
  }
  fmt::print("| {} | {} | {:.3g} | {:.3g} |\n", odd_thing, against, median(ms), median(ratios));
}

void compare_scenes(std::string_view odd_thing, std::string_view against, const Scene& plain,
                    const Scene& odd) {
  std::array worlds{World(plain), World(odd)};
  const auto ms_a_frame = [](World& world) {
    return milliseconds_for([&] {
             for (int frame = 0; frame < block_frames; ++frame) world.step();
           }) /
           block_frames;
  };
  for (World& world : worlds) {
    world.set_threads(1);
    ms_a_frame(world);
  }
  print_cliff(
      odd_thing, against, cliff_rounds, [&] { return ms_a_frame(worlds[0]); },
      [&] { return ms_a_frame(worlds[1]); });
}

/// Short segments 30 px apart, in rows of 60, and a ball for every third.
void add_thicket(Scene& scene, Vec2 corner, int rows) {
  Random random(1);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < 60; ++column) {
      const Vec2 at = corner + Vec2{20.0 + 30 * column, 20.0 + 30 * row};
      scene.segments.push_back({at, at + Vec2{8, random.uniform(-5, 5)}});
      if (column % 3 != 0) continue;
      scene.balls.push_back({.x = at.x + 18,
                             .y = at.y + 15,
                             .r = 3,
                             .vx = random.uniform(-2, 2),
                             .vy = random.uniform(-2, 2)});
    }
  }
}

template <class Thing>
Scene with_one_more(Scene scene, std::vector<Thing> Scene::*list, const Thing& thing) {
  (scene.*list).push_back(thing);
  return scene;
}

void wall_cliffs() {
  const Scene box{.settings = {.width = 1840, .height = 1540, .gravity = 0, .bounce = 1}};
  Scene plain = box;
  add_thicket(plain, {}, 50);
  const auto compare = [&](std::string_view odd_thing, const Scene& odd) {
    compare_scenes(odd_thing, "3,000 segments", plain, odd);
  };
  const Segment fast{.from = {far_away, 0}, .to = {far_away, 10}, .vy = 100};
  compare("a far segment", with_one_more(plain, &Scene::segments, {fast.from, fast.to}));
  compare("a far arc", with_one_more(plain, &Scene::arcs, {.x = far_away, .r = 10}));
  compare("a far range", with_one_more(plain, &Scene::ranges, {.x = far_away, .r = 10}));
  compare("a far, fast segment", with_one_more(plain, &Scene::segments, fast));
  compare("a segment 900,000 px long",
          with_one_more(plain, &Scene::segments, {{0, 5}, {far_away, 5}}));

  Scene huge = box;
  huge.settings.width = huge.settings.height = limits::box_side;
  Scene split = huge;
  add_thicket(huge, {}, 50);
  compare("the widest box", huge);
  add_thicket(split, {}, 25);
  add_thicket(split, {far_away, far_away}, 25);
  compare("half of them far away", split);

  const Scene gas = workload("gas", 10'000);
  compare_scenes("a far, fast segment", "the gas of 10,000", gas,
                 with_one_more(gas, &Scene::segments, fast));
}

/// Adds balls in a level row, with a rod from each to the last and from the first to `anchor`.
void add_chain(Scene& scene, Vec2 anchor, int balls, double pitch) {
  for (int i = 0; i < balls; ++i) {
    const auto id = static_cast<Id>(scene.balls.size());
    scene.balls.push_back({.x = anchor.x + pitch * (i + 1), .y = anchor.y, .r = 5});
    scene.links.push_back(i == 0 ? Link{.ball = id, .anchor = anchor}
                                 : Link{.ball = id, .other = id - 1});
  }
}

void rod_cliffs() {
  const Scene box{.settings = {.width = 26'000, .height = 13'000}};
  Scene pendulums = box;
  for (int row = 0; row < 25; ++row) {
    for (int column = 0; column < 40; ++column)
      add_chain(pendulums, {80.0 + 100 * column, 60.0 + 100 * row}, 1, 30);
  }
  for (const int balls : {1, 10}) {
    Scene taut = pendulums;
    add_chain(taut, {500, 2700}, balls, 30);
    taut.links.push_back(
        {.ball = taut.links.back().ball, .anchor = Vec2{500.0 + 30 * (balls + 1), 2700}});
    compare_scenes(balls == 1 ? "a ball taut between two rods" : "ten balls on a taut line of rods",
                   "1,000 pendulums", pendulums, taut);
  }
  Scene chain = box;
  add_chain(chain, {13'000, 100}, 1000, 12);
  compare_scenes("their rods in one chain", "1,000 pendulums", pendulums, chain);
}

/// They all leave one spot within 50 frames, and meet only a target.
Scene bullets(int count) {
  return {.balls = {{.x = 900, .y = 100, .r = 20, .layer = 2}},
          .emitters = {{.x = 100,
                        .y = 100,
                        .rate = count / 50.0,
                        .limit = count,
                        .r = 3,
                        .vx = 2,
                        .spread = 0.3,
                        .mask = 2}}};
}

void layer_cliff() {
  constexpr int frames = 120;
  const auto ms_a_frame = [](int count) {
    World world(bullets(count));
    world.set_threads(1);
    return milliseconds_for([&] {
             for (int frame = 0; frame < frames; ++frame) world.step();
           }) /
           frames;
  };
  print_cliff(
      "ten times the bullets", "1,000 that never meet", cliff_rounds,
      [&] { return ms_a_frame(1'000); }, [&] { return ms_a_frame(10'000); });
}

/// One for each frame, of four sorts in turn. The last sort all have one name.
std::string scene_expecting(int count) {
  constexpr std::array sorts{
      "frame = {0}\nball = 0\nmeasure = 'x'", "frame = {0}\nrange = 'all'\nmeasure = 'balls'",
      "since = 0\nframe = {0}\nmeasure = 'kinetic'", "frame = 1\nmeasure = 'balls'"};
  std::string text =
      "[[ball]]\nx = 99\ny = 99\nr = 9\n[[range]]\nname = 'all'\nx = 0\ny = 0\nr = 5000\n";
  for (int i = 0; i < count; ++i) {
    const char* const sort = sorts[static_cast<std::size_t>(i) % sorts.size()];
    text += fmt::format("[[expect]]\nmin = 0\n{}\n", fmt::format(fmt::runtime(sort), i));
  }
  return text;
}

void check_cliff() {
  const testing::Folder folder;
  folder.write("few.toml", scene_expecting(4'000));
  folder.write("many.toml", scene_expecting(40'000));
  const auto ms_to_check = [&](const std::string& scene) {
    return milliseconds_for([&] {
      const testing::Result result =
          folder.run({BALLPIT_PROGRAM, "check", scene, "--junit", "report.xml"});
      if (result.status != 0) throw Error("check failed: " + result.err);
    });
  };
  print_cliff(
      "ten times the expectations", "`check` of 4,000", 3, [&] { return ms_to_check("few.toml"); },
      [&] { return ms_to_check("many.toml"); });
}

}  // namespace

void cliffs() {
  fmt::print("\n| with | against | ms | ratio |\n| --- | --- | ---: | ---: |\n");
  wall_cliffs();
  rod_cliffs();
  layer_cliff();
  check_cliff();
}

}  // namespace ballpit::bench
