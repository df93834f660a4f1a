// Things are drawn where they are.
#include <numbers>
#include "tests/support/checks.hpp"
#include "ui/draw/histograms.hpp"
#include "ui/draw/palette.hpp"
#include "ui/draw/picture.hpp"

namespace ballpit::testing {
namespace {

using namespace ui;

constexpr Color white{0xffffff};

Canvas picture_of(const Scene& scene, const Display& display = {}) {
  const Moment moment(World(scene), true);
  Canvas canvas;
  canvas.resize(1280, 720);
  draw({moment, {}, {.display = display}}, canvas);
  return canvas;
}

double red_of(Color color) { return static_cast<std::uint32_t>(color) >> 16; }

TEST_CASE("a disc has its true centre and area and a smooth edge") {
  for (const double r : {3.0, 9.5, 40.3}) {
    Canvas canvas{100, 100, std::vector<std::uint32_t>(10'000, 0)};
    Brush(canvas, 0, 100).disc({{50.3, 49.6}, r}, white);
    double area = 0;
    Vec2 moment;
    int partial = 0;
    for (int y = 0; y < 100; ++y) {
      for (int x = 0; x < 100; ++x) {
        const double cover = red_of(canvas.at(x, y)) / 255;
        area += cover;
        moment += Vec2{x + 0.5, y + 0.5} * cover;
        partial += cover > 0 && cover < 1 ? 1 : 0;
      }
    }
    CHECK(std::sqrt(area / std::numbers::pi) == Near{r, 0.06});
    CHECK(length(moment / area - Vec2{50.3, 49.6}) < 0.02);
    CHECK(partial > 4 * r);
  }
}

TEST_CASE("the first and last of 20000 balls are both in place") {
  Scene scene;
  for (int row = 0; row < 100; ++row) {
    for (int column = 0; column < 200; ++column)
      scene.balls.push_back({.x = 10.5 + 6 * column, .y = 10.5 + 6 * row, .r = 2, .color = white});
  }
  const Canvas canvas = picture_of(scene);
  CHECK(std::ranges::all_of(scene.balls, [&](const Ball& ball) {
    return canvas.at(static_cast<int>(ball.x), static_cast<int>(ball.y)) == white;
  }));
  CHECK(canvas.at(1210, 604) == palette::box);
}

TEST_CASE("a range's outline is at its radius") {
  const Canvas canvas = picture_of({.ranges = {{.x = 300, .y = 300, .r = 100}}});
  const double inside = red_of(canvas.at(300, 300));
  for (const Color on_outline :
       {canvas.at(400, 300), canvas.at(399, 300), canvas.at(300, 200), canvas.at(300, 199)}) {
    CHECK(red_of(on_outline) > inside + 25);
  }
  CHECK(canvas.at(403, 300) == palette::box);
  CHECK(red_of(canvas.at(300, 203)) == inside);
}

TEST_CASE("a range is lit only while a ball overlaps it") {
  const auto edge_with_ball_at = [](double distance) {
    return picture_of({.balls = {{.x = 300 + distance, .y = 300}},
                       .ranges = {{.x = 300, .y = 300, .r = 60}}})
        .at(240, 300);
  };
  CHECK(edge_with_ball_at(65) == palette::orange);
  CHECK(edge_with_ball_at(70) != palette::orange);
  CHECK(edge_with_ball_at(75) == edge_with_ball_at(70));
}

TEST_CASE("the colour scale grows lighter all the way") {
  const auto lightness = [](Color color) {
    const auto rgb = static_cast<std::uint32_t>(color);
    return 0.21 * (rgb >> 16) + 0.72 * (rgb >> 8 & 255) + 0.07 * (rgb & 255);
  };
  for (int i = 0; i < 20; ++i)
    CHECK(lightness(palette::scale(i / 20.0)) < lightness(palette::scale((i + 1) / 20.0)));
  const Canvas canvas = picture_of({.balls = {{.x = 100, .y = 100}, {.x = 200, .y = 100, .vx = 5}}},
                                   {.coloring = Coloring::speed});
  CHECK(canvas.at(100, 100) == palette::scale(0));
  CHECK(canvas.at(200, 100) == palette::scale(1));
}

TEST_CASE("zooming keeps the point under the pointer") {
  Camera camera = Camera::fitting({1000, 500}, {500, 500});
  CHECK(camera.to_screen({1000, 0}) == Vec2{500, 125});
  camera.zoom_about({100, 200}, 4);
  CHECK(camera.to_world({100, 200}) == Vec2{200, 150});
  CHECK(camera.zoom == 2);
}

TEST_CASE("the Maxwell curve is that of the balls' mean square speed") {
  // With <v²> = 4, the density is N (v / 2) exp(-v² / 4).
  const std::vector<Bin> bins = speed_histogram(std::vector<Ball>(1000, {.vx = 2}));
  const double width = bins[1].middle - bins[0].middle;
  for (const Bin& bin : bins) {
    CHECK(bin.ideal ==
          Near{1000 * width * bin.middle / 2 * std::exp(-bin.middle * bin.middle / 4), 1});
    CHECK((bin.balls == 0 || bin.middle == Near{2, width / 2 + 1e-9}));
  }
}

}  // namespace
}  // namespace ballpit::testing
