// Themes, ghosts and thumbnails.
#include <doctest/doctest.h>

#include <cmath>
#include <numbers>

#include "ui/draw/glide.hpp"
#include "ui/draw/palette.hpp"
#include "ui/draw/thumbnails.hpp"

namespace ballpit::ui {
namespace {

/// WCAG 2's ratio, which should be 4.5 or more for text.
double wcag_ratio(Color a, Color b) {
  const auto luminance = [](Color color) {
    const auto linear = [&](int shift) {
      const double value = (static_cast<std::uint32_t>(color) >> shift & 255) / 255.0;
      return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0) + 0.05;
  };
  return std::max(luminance(a) / luminance(b), luminance(b) / luminance(a));
}

Scene one_ball(Color color, double x = 640) {
  return {.balls = {{.x = x, .y = 360, .r = 100, .color = color}}};
}

TEST_CASE("text of every colour can be read in both themes") {
  for (const Palette& theme : {palette::dark, palette::light}) {
    for (const Color color : {theme.text, theme.quiet, theme.blue, theme.orange, theme.green,
                              theme.yellow, theme.red, theme.purple})
      CHECK(std::min(wcag_ratio(color, theme.panel), wcag_ratio(color, theme.box)) >= 4.5);
    CHECK(wcag_ratio(theme.quiet, theme.control) >= 4.5);
    CHECK(wcag_ratio(theme.quiet, theme.outside) >= 4.5);
    CHECK(wcag_ratio(theme.text, mix(theme.control, theme.blue, 0.35)) >= 4.5);  // a lit button
    // Words may take any colour that a scene gives its balls.
    for (std::uint32_t rgb = 0; rgb <= 0xffffff; rgb += 0x070503)
      CHECK(wcag_ratio(readable(Color{rgb}, theme.panel), theme.panel) >= 4.5);
    CHECK(readable(theme.blue, theme.panel) == theme.blue);
  }
}

TEST_CASE("between two frames, balls and walls are drawn part of the way") {
  World world({.settings = {.gravity = 0},
               .balls = {{.x = 100, .y = 100, .vx = 8}},
               .segments = {{.from = {500, 0}, .to = {500, 99}, .vx = -2}}});
  Glide glide;
  CHECK(glide.behind(Moment(world), 0).scene.balls[0].x == 100);
  for (const int frames : {1, 3}) {
    for (int i = 0; i < frames; ++i) world.step();
    const Moment now(world);
    for (const double lag : {0.75, 0.25}) {
      const double time = static_cast<double>(world.frame()) - lag;
      CHECK(glide.behind(now, lag).scene.balls[0].x == doctest::Approx(100 + 8 * time));
      CHECK(glide.behind(now, lag).scene.segments[0].to.x == doctest::Approx(500 - 2 * time));
    }
  }
}

TEST_CASE("a ball that spins has a dot that goes round, and one that does not has none") {
  for (const double spin : {0.0, std::numbers::pi / 20}) {
    Scene scene = one_ball(Color{0xffffff});
    scene.settings.gravity = 0;
    scene.balls[0].spin = spin;
    World world(scene);
    Photographer photographer({}, world);
    while (world.frame() < 10) world.step();
    const Canvas& canvas = photographer.take(world, {1280, 720});
    CHECK((canvas.at(640, 415) != Color{0xffffff}) == (spin != 0));  // a quarter turn clockwise
    CHECK(canvas.at(695, 360) == Color{0xffffff});
  }
}

TEST_CASE("a white ball shows in the light theme, and the window's theme leaves pictures alone") {
  const Moment moment{World(one_ball(Color{0xffffff}))};
  Canvas canvas;
  canvas.resize(1280, 720);
  draw({.moment = moment, .camera = {}, .light = true}, canvas);
  CHECK(wcag_ratio(canvas.at(640, 360), canvas.at(10, 10)) > 1.5);
  palette::current = palette::light;
  draw({moment, {}}, canvas);
  palette::current = palette::dark;
  CHECK(canvas.at(10, 10) == palette::dark.box);
  CHECK(canvas.at(640, 360) == Color{0xffffff});
}

TEST_CASE("solid balls are coloured by the weight that they bear") {
  Scene scene{.settings = {.bounce = 0, .restitution = 0}};
  for (const double y : {670, 570, 470, 370}) scene.balls.push_back({.x = 640, .y = y, .r = 50});
  scene.balls.push_back({.x = 200, .y = 670, .r = 50});
  World world(scene);
  while (world.frame() < 100) world.step();
  const Moment moment(world, true);
  Canvas canvas;
  canvas.resize(1280, 720);
  draw({moment, {}, {.display = {.coloring = Coloring::pressure}}}, canvas);
  // Other balls press on these with 0, 1, 3, 5 and 3 times the weight of one.
  const auto apart = [&](int y, int other_y) {
    return wcag_ratio(canvas.at(640, y), canvas.at(640, other_y));
  };
  CHECK(canvas.at(200, 670) != canvas.at(640, 370));
  CHECK(apart(370, 470) > 1.1);
  CHECK(apart(370, 570) > apart(370, 470));
  CHECK(apart(470, 670) < 1.02);
}

TEST_CASE("a ghost has its ball's colour") {
  const Moment moment{World(one_ball(Color{0xff0000}, 200))};
  const Moment ghost{World(one_ball(Color{0xff0000}, 640.5))};
  Canvas canvas;
  canvas.resize(1280, 720);
  draw({.moment = moment, .camera = {}, .ghost = &ghost}, canvas);
  const auto rim = static_cast<std::uint32_t>(canvas.at(740, 360));
  CHECK((rim >> 16) > 0xc0);
  CHECK((rim & 0xe0e0) == 0);
  CHECK(canvas.at(640, 360) == palette::dark.box);
}

TEST_CASE("each thumbnail shows its own scene in action") {
  Thumbnails thumbnails;
  thumbnails.prepare(6, 160, false);
  while (const auto index = thumbnails.wanted()) {
    // It starts at the left, and is in the middle three quarters of the way to its stop.
    Scene scene = one_ball(Color{0x102030 + static_cast<std::uint32_t>(*index)}, 190);
    scene.settings.gravity = 0;
    scene.balls[0].vx = 15;
    thumbnails.work_on(scene, {.display = {.stop = 40}},
                       std::chrono::steady_clock::time_point::max());
  }
  const Canvas& sheet = thumbnails.sheet();
  for (std::uint32_t i = 0; i < 6; ++i) {
    const auto [from, to] = thumbnails.place_of(i);
    CHECK(sheet.at(static_cast<int>((from.x + to.x) / 2 * sheet.width),
                   static_cast<int>((from.y + to.y) / 2 * sheet.height)) == Color{0x102030 + i});
  }
  thumbnails.prepare(6, 160, true);
  CHECK(thumbnails.wanted() == 0U);
}

}  // namespace
}  // namespace ballpit::ui
