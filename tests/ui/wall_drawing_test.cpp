// Curved and moving walls, and ropes, are drawn where they are and as what they are.
#include <numbers>

#include "tests/support/checks.hpp"
#include "ui/draw/palette.hpp"
#include "ui/draw/picture.hpp"

namespace ballpit::testing {
namespace {

using namespace ui;

constexpr double pi = std::numbers::pi;

Canvas walls_drawn(const Scene& scene, int frames = 0, const Moment* ghost = nullptr) {
  World world(scene);
  while (world.frame() < frames) world.step();
  const Moment moment(world);
  Canvas canvas;
  canvas.resize(1280, 720);
  draw({.moment = moment, .camera = {}, .ghost = ghost}, canvas);
  return canvas;
}

struct Ink {
  double area = 0;
  Vec2 centre;
};

Ink ink_of(Bend bend, double width) {
  Canvas canvas{200, 200, std::vector<std::uint32_t>(40'000, 0)};
  Brush(canvas, 0, 200).arc(bend, width, Color{0xffffff});
  Ink ink;
  for (int y = 0; y < 200; ++y) {
    for (int x = 0; x < 200; ++x) {
      const double cover = (static_cast<std::uint32_t>(canvas.at(x, y)) >> 16) / 255.0;
      ink.area += cover;
      ink.centre += Vec2{x + 0.5, y + 0.5} * cover;
    }
  }
  ink.centre = ink.centre / ink.area;
  return ink;
}

TEST_CASE("an arc has the area and centroid of its curve") {
  for (const double sweep : {0.7, pi, -2.0, 5.0, 2 * pi}) {
    const Vec2 centre{100.3, 99.6};
    const Ink ink = ink_of({{centre, 80}, 1, sweep}, 2);
    const double half = std::abs(sweep) / 2;
    const double tips = half < pi ? pi : 0;
    CHECK(ink.area == Near{2 * 80 * std::abs(sweep) + tips, 0.01 * ink.area});
    const Vec2 middle{std::cos(1 + sweep / 2), std::sin(1 + sweep / 2)};
    CHECK(length(ink.centre - centre - middle * (80 * std::sin(half) / half)) < 0.5);
  }
}

TEST_CASE("the largest arc at the closest zoom is a straight line") {
  const Ink ink = ink_of({{{100, 50 + 1e11}, 1e11}, pi, pi}, 2);
  CHECK(ink.area == Near{400, 4});
  CHECK(length(ink.centre - Vec2{100, 50}) < 0.05);
}

TEST_CASE("a bowl is open at the top, and its ghost is drawn too") {
  const Scene bowl{.arcs = {{.x = 640, .y = 300, .r = 200, .sweep = 180}}};
  CHECK(walls_drawn(bowl).at(640, 500) == palette::dark.segment);
  CHECK(walls_drawn(bowl).at(640, 100) == palette::box);
  const Moment ghost{World(bowl)};
  CHECK(walls_drawn({}, 0, &ghost).at(640, 500) != palette::box);
}

TEST_CASE("a bumper and a paddle and its pivot stand out") {
  const Canvas canvas = walls_drawn(
      {.segments = {{.from = {100, 100}, .to = {300, 100}, .bounce = 1.5},
                    {.from = {100, 200}, .to = {300, 200}, .bounce = 1},
                    {.from = {100, 300}, .to = {300, 300}, .spin = 0.1, .pivot = Vec2{500, 500}}}});
  CHECK(canvas.at(150, 100) == palette::dark.red);
  CHECK(canvas.at(150, 200) == palette::dark.segment);
  CHECK(canvas.at(150, 300) == palette::driven);
  CHECK(canvas.at(503, 500) == palette::driven);
}

TEST_CASE("the dashes of a belt and of a ring go with the surface") {
  const Scene belt{.segments = {{.from = {100, 100}, .to = {500, 100}, .belt = 2}}};
  const Canvas before = walls_drawn(belt);
  const Canvas after = walls_drawn(belt, 3);
  int changed = 0;
  for (int x = 200; x < 300; ++x) {
    CHECK(after.at(x + 6, 100) == before.at(x, 100));
    changed += after.at(x, 100) != before.at(x, 100) ? 1 : 0;
  }
  CHECK(changed > 20);

  // A dash is centred on the start, at the right, and moves down from there.
  for (const Arc& ring : {Arc{.x = 300, .y = 300, .r = 200, .spin = 0.01},
                          Arc{.x = 300, .y = 300, .r = 200, .belt = 2}}) {
    CHECK(walls_drawn({.arcs = {ring}}).at(499, 295) == palette::driven);
    const Canvas later = walls_drawn({.arcs = {ring}}, 5);
    CHECK(later.at(499, 295) != palette::driven);
    CHECK(later.at(499, 315) == palette::driven);
  }
}

TEST_CASE("a slack rope is drawn at its length, hanging") {
  for (const Vec2 anchor : {Vec2{300, 200}, Vec2{700, 150}, Vec2{500, 20}}) {
    const Moment moment{World({.balls = {{.x = 500, .y = 200}},
                               .links = {{.anchor = anchor, .length = 300, .slack = true}}})};
    const std::vector<Vec2> path = moment.path(moment.scene.links[0]);
    double total = 0;
    for (std::size_t i = 1; i < path.size(); ++i) total += length(path[i] - path[i - 1]);
    CHECK(total == Near{300, 0.5});
    CHECK(length(path.back() - anchor) < 1e-9);
    CHECK(path[path.size() / 2].y > (200 + anchor.y) / 2 + 30);
  }
}

}  // namespace
}  // namespace ballpit::testing
