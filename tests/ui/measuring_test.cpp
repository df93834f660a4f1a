// The grid, paths, arrows, rulers and captions are where geometry puts them.
#include "ui/draw/measuring.hpp"

#include <limits>

#include "ballpit/support/random.hpp"
#include "tests/support/checks.hpp"
#include "ui/draw/captions.hpp"
#include "ui/draw/grid.hpp"
#include "ui/draw/photographer.hpp"

namespace ballpit::testing {
namespace {

using namespace ui;

constexpr Color empty_box = palette::dark.box;

Moment small_box(std::vector<Ball> balls, std::int64_t frame = 0) {
  Scene scene{.balls = std::move(balls)};
  scene.settings.width = 400;
  scene.settings.height = 330;
  scene.settings.gravity = 0;
  Moment moment{World(scene)};
  moment.scene.progress.frame = frame;
  return moment;
}

Canvas small_canvas() {
  Canvas canvas;
  canvas.resize(400, 330);
  return canvas;
}

bool is_inked(const Canvas& canvas, Vec2 at) {
  return canvas.at(static_cast<int>(at.x), static_cast<int>(at.y)) != empty_box;
}

/// Keeps what is written in place of drawing it.
struct Notebook : Typeface {
  mutable std::vector<std::pair<std::string, Area>> lines;

  [[nodiscard]] double height() const override { return 16; }
  [[nodiscard]] double width(std::string_view text) const override {
    return 7.0 * static_cast<double>(text.size());
  }
  void write(std::string_view text, Vec2 corner, Color /*color*/,
             Canvas& /*canvas*/) const override {
    lines.emplace_back(text, Area{corner, corner + Vec2{width(text), height()}});
  }
  [[nodiscard]] std::optional<Vec2> middle_of(const std::string& text) const {
    for (const auto& [words, plate] : lines) {
      if (words == text) return plate.centre();
    }
    return std::nullopt;
  }
};

TEST_CASE("the grid's steps are round in the units on show, at any zoom") {
  const Moment moment = small_box({});
  const View view{.units = Units{.pixel = 0.003}};
  for (int power = -2; power < 30; ++power) {
    const double zoom = std::pow(1.45, power);
    const Picture picture{.moment = moment, .camera = {{}, zoom}, .view = view};
    std::vector<GridLine> lines = grid_lines(picture, &Vec2::x, 400);
    std::erase_if(lines, [](const GridLine& line) { return !line.major; });
    REQUIRE(lines.size() >= 2);
    const double metres = lines[1].pixel / zoom * 0.003;
    const double digit = metres / std::pow(10, std::floor(std::log10(metres) + 1e-9));
    CHECK((digit == Near{1} || digit == Near{2} || digit == Near{5}));
    CHECK(lines[1].pixel == Near{100, 45});
  }
}

TEST_CASE("the grid counts height from the floor in SI, and y from the ceiling in px") {
  const Moment moment = small_box({});
  for (const bool si : {true, false}) {
    const View view{.display = {.si = si, .grid = true}};
    const Picture picture{.moment = moment, .camera = {}, .view = view};
    Canvas canvas = small_canvas();
    draw(picture, canvas);
    CHECK(is_inked(canvas, {50, 230}) == si);
    CHECK(is_inked(canvas, {50, 200}) != si);
    const Notebook notebook;
    write_captions(picture, 0, notebook, canvas);
    CHECK(notebook.middle_of(si ? "3 m" : "300 px").value_or(Vec2{}).x == Near{300, 1});
    const auto up_the_side =
        std::ranges::find(notebook.lines.rbegin(), notebook.lines.rend(), si ? "1 m" : "100 px",
                          &std::pair<std::string, Area>::first);
    REQUIRE(up_the_side != notebook.lines.rend());
    CHECK(up_the_side->second.from.y + 8 == Near{si ? 230.0 : 100.0, 1});
  }
}

TEST_CASE("a path and its strobes run up to the frame on show, and break where there is no ball") {
  Path path{Trace(), Trace()};
  for (int frame = 0; frame <= 100; ++frame) {
    const bool gone = frame > 70 && frame < 80;
    path.x.add(gone ? std::numeric_limits<double>::quiet_NaN() : 20.5 + 3 * frame);
    path.y.add(100.5);
  }
  const View view{.marks = {{.ball = 0, .path = true, .strobe = 20}}};
  const auto drawn = [&](Backdrop& backdrop, std::int64_t frame) {
    const Moment moment = small_box({{.x = 50, .y = 50, .r = 10}}, frame);
    return backdrop.update({.moment = moment, .camera = {}, .view = view}, small_canvas(),
                           {&path, 1}, {});
  };
  Backdrop kept;
  const Canvas halfway = drawn(kept, 50);
  CHECK(is_inked(halfway, {169, 100}));
  CHECK_FALSE(is_inked(halfway, {174, 100}));
  for (const double x : {20, 80, 140}) {
    CHECK(is_inked(halfway, {x, 90}));
    CHECK_FALSE(is_inked(halfway, {x + 30, 90}));
  }
  const Canvas whole = drawn(kept, 100);
  CHECK_FALSE(is_inked(whole, {240, 100}));
  CHECK(is_inked(whole, {290, 100}));

  Backdrop fresh;
  CHECK((drawn(fresh, 100).pixels == whole.pixels));
  CHECK((drawn(kept, 50).pixels == halfway.pixels));
  // Another run, at the same frame.
  path.y = Trace();
  for (int frame = 0; frame <= 100; ++frame) path.y.add(200.5);
  CHECK_FALSE(is_inked(drawn(kept, 50), {110, 100}));
  CHECK(is_inked(drawn(kept, 50), {110, 200}));
}

TEST_CASE("a picture with no window has the scene's path, on the parabola") {
  Scene scene = small_box({{.x = 20, .y = 300, .r = 4, .vx = 4, .vy = -10}}).scene;
  scene.settings.gravity = 0.25;
  World world(scene);
  Photographer photographer({.marks = {{.ball = 0, .path = true}}}, world);
  for (photographer.watch(world); world.frame() < 70; photographer.watch(world)) world.step();
  const Canvas& canvas = photographer.take(world, {400, 330});
  for (const double t : {10, 25, 40, 60}) {
    const Vec2 at{20 + 4 * t, 300 - 10 * t + 0.125 * t * t};
    CHECK(is_inked(canvas, at));
    CHECK_FALSE(is_inked(canvas, at + Vec2{0, 8}));
  }
}

TEST_CASE("arrows are in proportion, and can be read whether the scene is slow or fast") {
  for (const double speed : {0.01, 5.0 / 3, 200.0}) {
    const Moment moment = small_box({{.x = 50, .y = 100.5, .r = 2, .vx = speed},
                                     {.x = 50, .y = 200.5, .r = 2, .vx = speed / 2, .mass = 4}});
    const auto lengths = [&](const Display& display) {
      Canvas canvas = small_canvas();
      draw({moment, {}, {.display = display}}, canvas);
      Vec2 both{340, 340};
      while (!is_inked(canvas, {50 + both.x, 100})) --both.x;
      while (!is_inked(canvas, {50 + both.y, 200})) --both.y;
      return both;
    };
    const Vec2 velocity = lengths({.velocity = true});
    CHECK(velocity.x == Near{80, 40});
    CHECK(velocity.y == Near{velocity.x / 2, 1.5});
    const Vec2 momentum = lengths({.momentum = true});
    CHECK(momentum.y == Near{80, 40});
    CHECK(momentum.x == Near{momentum.y / 2, 1.5});
  }
}

TEST_CASE("the arrows keep their scale through a fall, and take a new one when far outgrown") {
  Scene scene = small_box({{.x = 200, .y = 30}}).scene;
  scene.settings.gravity = 0.25;
  World world(scene);
  ArrowScale scale;
  scale.begin_with(Moment(world));
  const double first = scale.velocity;
  CHECK(first * std::sqrt(2 * 0.25 * 290) == Near{80, 40});
  for (; world.frame() < 120; world.step()) scale.keep_up_with(Moment(world));
  CHECK(scale.velocity == first);
  scale.keep_up_with(small_box({{.x = 200, .y = 30, .vx = 100}}));
  CHECK(scale.velocity * 100 == Near{80, 40});
}

TEST_CASE("the centre of mass, a ruler and the readings are true to the scene") {
  const Moment moment = small_box({{.x = 100.5, .y = 200.5, .vx = 5.0 / 3},
                                   {.x = 300.5, .y = 200.5, .mass = 3},
                                   {.x = 30, .y = 30, .pinned = true}});
  const View view{.units = Units{},
                  .display = {.coloring = Coloring::speed,
                              .velocity = true,
                              .momentum = true,
                              .centre_of_mass = true},
                  .rulers = {{{20, 300}, {140, 250}}}};
  const Picture picture{.moment = moment,
                        .camera = {},

                        .view = view};
  Canvas canvas = small_canvas();
  const double top = draw(picture, canvas);
  CHECK(canvas.at(250, 200) == palette::dark.green);
  CHECK(is_inked(canvas, {80, 275}));
  const Notebook notebook;
  write_captions(picture, top, notebook, canvas);
  for (const char* words : {"1.3 m, 22.6°", "1 m/s", "1 kg m/s", "centre of mass"})
    CHECK_MESSAGE(notebook.middle_of(words).has_value(), std::string(words));
  CHECK((top == Near{5.0 / 3} || top == Near{10.0 / 3}));  // 1 or 2 m/s
}

TEST_CASE("no words cover others or leave the picture") {
  for (const std::uint64_t seed : seeds(20)) {
    Random random(seed);
    const auto anywhere = [&] { return Vec2{random.uniform(10, 390), random.uniform(10, 320)}; };
    View view{.units = Units{},
              .display = {.coloring = Coloring::speed,
                          .velocity = true,
                          .momentum = true,
                          .grid = true,
                          .ghost_name = "Moon",
                          .name = "Earth"}};
    std::vector<Ball> balls;
    for (Id i = 0; i < 5; ++i) {
      const Vec2 at = anywhere();
      balls.push_back(
          {.x = at.x, .y = at.y, .vx = random.either_way(3), .vy = random.either_way(3)});
      view.marks.push_back({.ball = i, .label = "ball", .strobe = 6});
      view.labels.push_back(
          {at.x, anywhere().y,
           i > 0 ? "words" : "a label that is too long to fit on a single line of the picture"});
      view.rulers.push_back({anywhere(), anywhere()});
    }
    const Moment moment = small_box(balls);
    Canvas canvas = small_canvas();
    const Notebook notebook;
    write_captions({.moment = moment, .camera = {}, .view = view, .ghost = &moment}, 1, notebook,
                   canvas);
    CHECK(notebook.lines.size() > 25);
    for (std::size_t i = 0; i < notebook.lines.size(); ++i) {
      const Area plate = notebook.lines[i].second;
      CHECK((plate.from.x >= 0 && plate.from.y >= 0 && plate.to.x <= 400 && plate.to.y <= 330));
      for (std::size_t j = 0; j < i; ++j) CHECK_FALSE(plate.meets(notebook.lines[j].second));
    }
  }
}

}  // namespace
}  // namespace ballpit::testing
