// Pulleys, and links coloured by their tension.
#include <doctest/doctest.h>

#include "ui/draw/palette.hpp"
#include "ui/draw/picture.hpp"

namespace ballpit::ui {
namespace {

/// A level link from x = 100 to x = 300, along the middle of row 100.
Canvas drawn_with(Link link) {
  link.anchor = Vec2{300, 100.5};
  const Moment moment{World(Scene{.balls = {{.x = 100, .y = 100.5, .r = 5}}, .links = {link}})};
  Canvas canvas;
  canvas.resize(400, 200);
  draw({moment, {}, {.display = {.tension = true}}}, canvas);
  return canvas;
}

int pixels_of(Color color, const Canvas& canvas) {
  return static_cast<int>(std::ranges::count(canvas.pixels, static_cast<std::uint32_t>(color)));
}

TEST_CASE("a pull is drawn whole and a push in dashes, each in its own colour") {
  const int pull = pixels_of(palette::dark.red, drawn_with({.tension = 2}));
  const int push = pixels_of(palette::dark.blue, drawn_with({.tension = -2}));
  CHECK(pull > 500);
  CHECK(push > pull / 4);
  CHECK(push < pull * 3 / 4);
}

TEST_CASE("a link's dial fills as it nears its breaking point") {
  const auto filled = [](double tension) {
    return pixels_of(palette::dark.text, drawn_with({.breaks = 4, .tension = tension}));
  };
  CHECK(filled(-3) == filled(0));
  CHECK(filled(1) > filled(0));
  CHECK(filled(3) > filled(1));
}

TEST_CASE("a slack rope's path goes over its pulleys, and is as long as the rope") {
  const Link rope{
      .anchor = Vec2{500, 300}, .length = 800, .slack = true, .over = {{100, 100}, {500, 100}}};
  Link loose = rope;
  loose.length = 860;
  const Moment moment{World(Scene{.balls = {{.x = 100, .y = 300, .r = 5}}})};
  CHECK(moment.path(rope) == std::vector<Vec2>{{100, 300}, {100, 100}, {500, 100}, {500, 300}});
  const std::vector<Vec2> path = moment.path(loose);
  double total = 0;
  for (std::size_t i = 1; i < path.size(); ++i) total += length(path[i] - path[i - 1]);
  CHECK(std::abs(total - 860) < 0.5);
  for (const Vec2 pulley : rope.over) CHECK(std::ranges::count(path, pulley) > 0);
}

}  // namespace
}  // namespace ballpit::ui
