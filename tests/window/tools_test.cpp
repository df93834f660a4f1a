// The tools: first with a pointer worked by the test, and then through the real window.
#include "app/window/session.hpp"
#include "ballpit/model/surfaces.hpp"
#include "ballpit/schema/kinds.hpp"
#include "ballpit/support/random.hpp"
#include "tests/window/building.hpp"
#include "tests/window/driver.hpp"

namespace ballpit::testing {
namespace {

using ui::Tool;
using Role = ui::Handle::Role;

using Key = std::pair<std::string, Value>;

/// Every key of every thing but its id, for comparing what has been built.
std::vector<Key> keys_of(Scene scene) {
  // Restart counts the ids afresh, so a ball is known by its place in the list.
  const auto place = [&](Id id) {
    return static_cast<Id>(find_by_id(scene.balls, id) - scene.balls.data());
  };
  for (Link& link : scene.links) {
    link.ball = place(link.ball);
    if (link.other) link.other = place(*link.other);
  }
  for (Range& range : scene.ranges) {
    if (range.follow) range.follow = place(*range.follow);
  }
  std::vector<Key> values;
  for_each_kind([&](auto info) {
    for (const auto& thing : scene.*info.list) {
      for (const Field& field : schema_of(info.kind).fields) {
        if (!field.bookkeeping)
          values.emplace_back(name_of(info.kind) + " " + std::string(field.name),
                              field.get(&thing));
      }
    }
  });
  return values;
}

bool is_at(Vec2 a, Vec2 b) { return length(a - b) < 0.005; }

/// How many ends of walls have no other end that goes on from them in the same direction.
std::ptrdiff_t loose_ends(const Scene& scene) {
  const std::vector<ui::WallEnd> ends = ui::ends_of(scene);
  return std::ranges::count_if(ends, [&](const ui::WallEnd& end) {
    return std::ranges::none_of(ends, [&](const ui::WallEnd& other) {
      return is_at(end.at, other.at) && length(end.onward + other.onward) < 0.01;
    });
  });
}

const std::string three_balls =
    "ball = [{ x = 100, y = 100, r = 10 }, { x = 200, y = 100, r = 10, vx = 2 }, { x = 600, y = "
    "100, r = 10 }]\n";

TEST_CASE_FIXTURE(Building, "a box selects what reaches into it, and Shift adds and takes out") {
  open(three_balls +
       "segment = [{ from = [0, 300], to = [900, 140] }, { from = [240, 200], to = [400, 100] }]\n"
       "link = [{ ball = 0, other = 1 }, { ball = 1, other = 2 }]");
  using List = std::vector<ui::Selection>;
  drag({50, 50}, {250, 150});
  CHECK(tools.selection == List{{Kind::ball, 0}, {Kind::ball, 1}, {Kind::link, 0}});
  pointer.shift = true;
  click({100, 100});
  drag({440, 200}, {460, 240});
  CHECK(tools.selection == List{{Kind::ball, 1}, {Kind::segment, 0}, {Kind::link, 0}});
  pointer.shift = false;
  click({900, 600});
  CHECK(tools.selection.empty());
}

TEST_CASE_FIXTURE(Building, "a selection moves and turns as one rigid thing") {
  open(three_balls);
  drag({50, 50}, {250, 150});
  drag({100, 100}, {150, 300});
  CHECK(scene().balls[1].position() == Vec2{250, 300});
  drag(handle(Role::turn).at, {300, 301});  // within the pull of a quarter turn
  CHECK(scene().balls[0].position() == Vec2{200, 250});
  CHECK(scene().balls[1].position() == Vec2{200, 350});
  CHECK(scene().balls[1].velocity() == Vec2{0, 2});
  CHECK(scene().balls[2].position() == Vec2{600, 100});
}

TEST_CASE_FIXTURE(Building, "a crowd moves when it is let go") {
  open("[[fill]]\ncount = 100\nlayout = 'grid'\nto = [400, 400]\n");
  const Scene before = scene();
  press("Ctrl+A");
  drag(before.balls[55].position(), before.balls[55].position() + Vec2{300, 50});
  for (const Ball& ball : before.balls)
    CHECK(is_at(scene().balls[ball.id].position(), ball.position() + Vec2{300, 50}));
}

TEST_CASE_FIXTURE(Building, "copies bring their links and the ranges that follow them") {
  open(three_balls +
       "link = [{ ball = 0, other = 1 }, { ball = 1, other = 2 }, { ball = 0, anchor = [100, 20] "
       "}]\n"
       "range = [{ name = 'halo', r = 30, follow = 1 }]");
  tools.selection = {{Kind::ball, 0}, {Kind::ball, 1}};
  press("Ctrl+D");
  REQUIRE(scene().links.size() == 5);
  CHECK(scene().balls.at(3).position() == Vec2{120, 120});
  CHECK((scene().links[3].ball == 3 && scene().links[3].other == 4));
  CHECK((scene().links[4].ball == 3 && scene().links[4].anchor == Vec2{120, 40}));
  CHECK((scene().ranges.at(1).follow == 4 && scene().ranges[1].name == "halo 2"));
  CHECK(tools.selection.size() == 5);

  press("Ctrl+X");
  CHECK(ui::count_of(scene()) == 7);
  point({700, 400}, false);
  press("Ctrl+V");
  CHECK(is_at(ui::bounds_of(ui::gather(scene(), tools.selection)).centre(), {700, 400}));
  press("Ctrl+V");
  REQUIRE(ui::count_of(scene()) == 17);
  CHECK(scene().balls[5].position() - scene().balls[3].position() == Vec2{20, 20});
}

TEST_CASE_FIXTURE(Building, "walls snap to ends and angles and the grid, unless Ctrl is held") {
  draw(Tool::segment, {100, 100}, {300, 103});
  CHECK(scene().segments[0].to == Vec2{300, 100});
  point({303, 98}, false);
  CHECK(tools.preview().snap.value().to == ui::Snap::To::end);
  drag({303, 98}, {1277, 211});
  CHECK((scene().segments[1].from == Vec2{300, 100} && scene().segments[1].to == Vec2{1280, 211}));
  press("G");
  drag({207, 395}, {452, 333});
  CHECK((scene().segments[2].from == Vec2{200, 400} && scene().segments[2].to == Vec2{460, 340}));
  pointer.ctrl = true;
  drag({203, 398}, {403, 399});
  CHECK((scene().segments[3].from == Vec2{203, 398} && scene().segments[3].to == Vec2{403, 399}));
  pointer.ctrl = false;
  press("G");
  pointer.shift = true;
  drag({600, 600}, {700, 510});
  CHECK(ui::degrees_of(scene().segments[4].to - Vec2{600, 600}) == Near{-45, 1e-3});
  pointer.shift = false;
  draw(Tool::grab, {650, 550}, {152, 53});
  CHECK(scene().segments[4].from == Vec2{100, 100});
}

TEST_CASE_FIXTURE(Building, "a chain of walls is one step, however it ends") {
  tools.tool = Tool::segment;
  for (const Vec2 corner : {Vec2{100, 100}, {300, 140}, {900, 600}}) click(corner);
  press("Backspace");
  click({340, 330});
  std::size_t walls = 2;
  SUBCASE("by Enter") { press("Return"); }
  SUBCASE("by another tool") { press("1"); }
  SUBCASE("by a second click") { click({341, 330}); }
  SUBCASE("by closing it") {
    click({102, 99});
    walls = 3;
  }
  REQUIRE(scene().segments.size() == walls);
  CHECK((scene().segments[1].from == Vec2{300, 140} && scene().segments[1].to == Vec2{340, 330}));
  CHECK(ui::joined_to(scene(), {Kind::segment, 1}).size() == walls);
  ask(ui::ask::Undo{});
  CHECK(scene().segments.empty());
}

TEST_CASE_FIXTURE(Building, "an arc runs on from a wall's end, and its handles reshape it") {
  draw(Tool::segment, {100, 400}, {300, 400});
  draw(Tool::arc, {302, 401}, {400, 300});
  const auto is_arc = [&](Vec2 centre, double r, double sweep) {
    const Arc& arc = scene().arcs.at(0);
    return is_at(centre_of(arc), centre) && is_at({arc.r, arc.sweep}, {r, sweep});
  };
  CHECK(is_arc({300, 300}, 100, -90));
  CHECK(loose_ends(scene()) == 2);
  tools.tool = Tool::grab;
  click({360, 380});
  drag(handle(Role::to).at, {500, 200});
  CHECK(is_arc({300, 200}, 200, -90));
  drag(handle(Role::bend).at, {300, 200});
  CHECK(is_arc({400, 300}, 100 * std::sqrt(2.0), 180));
}

TEST_CASE_FIXTURE(Building, "handles give joined walls one motion") {
  draw(Tool::box, {400, 200}, {600, 300});
  tools.tool = Tool::grab;
  pointer.twice = true;
  click({450, 200});
  pointer.twice = false;
  REQUIRE(tools.selection.size() == 4);
  const Vec2 dial = handle(Role::spin).origin;
  drag(handle(Role::spin).at, dial + Vec2{30, 0});
  drag(handle(Role::velocity).at, dial - Vec2{48, 0});
  CHECK(handle(Role::pivot).at == Vec2{500, 250});
  drag({500, 250}, {402, 203});
  for (const Segment& wall : scene().segments) {
    CHECK((wall.spin == 0.05 && wall.vx == -2 && wall.vy == 0));
    CHECK(wall.pivot == Vec2{400, 200});
  }
}

TEST_CASE("a marble keeps its speed along a curve that a shaking hand drew") {
  for (const std::uint64_t seed : seeds(10)) {
    Random random(seed);
    std::vector<Vec2> stroke;
    const auto height = [](double x) { return 400 + 150 * std::sin((x - 100) / 250); };
    for (int x = 100; x <= 880; x += 3)
      stroke.push_back({1.0 * x, std::round(height(x) + random.either_way(1.5))});
    Scene scene = ui::smooth_curve(stroke, 16);
    CHECK(loose_ends(scene) == 2);
    CHECK(ui::count_of(scene) < 25);
    for_each_wall(scene, [&](const auto& wall) {
      for (const Vec2 point : ui::path_of(wall)) CHECK(point.y == Near{height(point.x), 4});
    });
    // With no bounce, a corner would take speed. With none, it climbs to the height that it left.
    scene.settings.bounce = 0;
    scene.balls = {{.x = 160, .y = height(160) - 14, .r = 10}};
    World world(scene);
    Vec2 farthest;
    for (int frame = 0; frame < 400; ++frame) {
      world.step();
      const Vec2 at = world.snapshot().balls[0].position();
      if (at.x > farthest.x) farthest = at;
    }
    CHECK(farthest.x > 780);
    CHECK(farthest.y == Near{scene.balls[0].y, 6});
  }
}

TEST_CASE_FIXTURE(Building, "paint makes a gas of the balls that its options describe") {
  tools.options.balls = {
      .r = 4, .vx = 1, .spread = 3, .mass = 2, .color = Color{0x123456}, .friction = 0.5};
  tools.tool = Tool::paint;
  std::vector<Vec2> path;
  for (int x = 100; x < 1200; x += 40) path.push_back({1.0 * x, 300});
  stroke(path);
  const std::vector<Ball>& gas = scene().balls;
  REQUIRE(gas.size() > 500);
  Vec2 drift;
  double variance = 0;
  for (const Ball& ball : gas) {
    CHECK((ball.r == 4 && ball.mass == 2 && ball.color == Color{0x123456} && ball.friction == 0.5));
    drift += ball.velocity() / static_cast<double>(gas.size());
    variance += ball.vy * ball.vy / static_cast<double>(gas.size());
  }
  CHECK(length(drift - Vec2{1, 0}) < 0.3);
  CHECK(variance == Near{3.0 * 3 / 3, 0.4});  // of a uniform spread
}

TEST_CASE_FIXTURE(Building, "a rope can have some length to spare") {
  open(three_balls);
  tools.options.spare = 0.2;
  tools.options.link = ui::LinkStyle::rope;
  draw(Tool::link, {100, 100}, {200, 100});
  CHECK((scene().links.at(0).slack && scene().links[0].length == 120));
}

using Points = std::vector<Vec2>;

const std::string two_weights =
    "ball = [{ x = 300, y = 400, r = 10, mass = 2 }, { x = 500, y = 400, r = 10 }]\n";
const std::string atwood =
    two_weights +
    "link = [{ ball = 0, other = 1, slack = true, over = [[300, 100], [500, 100]] }]\n";

TEST_CASE_FIXTURE(Building, "clicks lead a taut rope over pulleys, which line up with its balls") {
  open(two_weights);
  tools.tool = Tool::link;
  for (const Vec2 at : Points{{300, 400}, {303, 100}, {700, 50}}) click(at);
  press("Backspace");
  click({496, 101});
  CHECK(scene().links.empty());
  click({500, 400});
  const Link rope = scene().links.at(0);
  REQUIRE(rope.over.size() == 2);
  CHECK((rope.slack && rope.other == 1 && rope.over[0].x == 300 && rope.over[1].x == 500));
  CHECK(rope.over[0].y == rope.over[1].y);
  CHECK(*rope.length == Near{200 + 2 * (400 - rope.over[0].y)});
  ask(ui::ask::Undo{});
  CHECK(scene().links.empty());
}

TEST_CASE_FIXTURE(Building, "Enter ties a loose rope at its last point, and Escape drops it") {
  open(two_weights);
  tools.tool = Tool::link;
  for (const char* key : {"Escape", "Return"}) {
    for (const Vec2 at : Points{{300, 400}, {300, 100}, {100, 100}}) click(at);
    press(key);
  }
  REQUIRE(scene().links.size() == 1);
  CHECK(scene().links[0].over == Points{{300, 100}});
  CHECK(scene().links[0].anchor == Vec2{100, 100});
}

TEST_CASE_FIXTURE(Building, "a pulley is moved, added and removed, and its rope stays taut") {
  open(atwood);
  pointer.ctrl = true;
  drag({300, 100}, {300, 250});
  CHECK(scene().links[0].over == Points{{300, 250}, {500, 100}});
  CHECK(scene().links[0].length == 150 + 250 + 300);
  click({500, 200});
  drag(handle(Role::new_pulley).at, {100, 400});
  CHECK(scene().links[0].over == Points{{100, 400}, {300, 250}, {500, 100}});
  pointer.twice = true;
  click({300, 250});
  ask(ui::ask::Restart{});
  CHECK(scene().links[0].over == Points{{100, 400}, {500, 100}});
  CHECK(scene().links[0].length == 200 + 500 + 300);
}

TEST_CASE_FIXTURE(Building, "a copy takes its pulleys along, and no copy or setup takes a load") {
  open(atwood);
  for (int frame = 0; frame < 5; ++frame) ask(ui::ask::Step{});
  press("Ctrl+A");
  press("Ctrl+D");
  CHECK(scene().links.at(1).over == Points{{320, 120}, {520, 120}});
  CHECK(scene().links[0].tension == Near{0.4 / 3, 1e-4});
  CHECK(scene().links[1].tension == 0);
  ask(ui::ask::StartFromHere{});
  ask(ui::ask::Save{*this / "out.toml"});
  const std::string saved = read_file(*this / "out.toml");
  CHECK(saved == Holds{"over = [[320, 120], [520, 120]]"});
  CHECK(saved.find("tension") == std::string::npos);
  CHECK(saved.find("stretch") == std::string::npos);
}

TEST_CASE_FIXTURE(Building, "a probe keeps to its link, and rewinding mends one that broke") {
  open(two_weights +
       "link = [{ ball = 0, anchor = [300, 100] }, { ball = 1, anchor = [500, 100], breaks = 0.05 "
       "}]\n"
       "probe = [{ link = 1, measure = 'tension' }]");
  ask(ui::ask::Apply{Remove{Kind::link, {0}}});
  ask(ui::ask::Restart{});
  CHECK(session.status().view.probes.at(0).words().starts_with("link 0 "));
  ask(ui::ask::Pause{true});
  ask(ui::ask::Seek{0});
  ask(ui::ask::Step{});
  CHECK(scene().links.empty());
  CHECK(session.status().view.probes.size() == 1);
  ask(ui::ask::Seek{0});
  CHECK(scene().links.at(0).breaks == 0.05);
}

TEST_CASE("each of any mix of gestures undoes and redoes in one step, and Restart loses none") {
  for (const std::uint64_t seed : seeds(12)) {
    CAPTURE(seed);
    Building box;
    Random random(seed);
    const auto anywhere = [&] { return Vec2{random.uniform(200, 1000), random.uniform(150, 550)}; };
    for (int turn = 0; turn < 60; ++turn) {
      CAPTURE(turn);
      const std::vector<Key> before = keys_of(box.scene());
      const std::vector<ui::Handle> handles = box.tools.preview().handles;
      const std::vector<Ball>& balls = box.scene().balls;
      const std::uint64_t choice = random.below(10);
      if (choice < 2) {
        box.press(
            std::array{"Ctrl+C", "Ctrl+X", "Ctrl+V", "Ctrl+D", "Delete", "G"}[random.below(6)]);
      } else if (choice < 5 && !handles.empty()) {
        box.drag(handles[random.below(handles.size())].at, anywhere());
      } else {
        const Tool tool = ui::tool_list[random.below(ui::tool_list.size())].tool;
        box.tools.tool = choice < 7 || tool == Tool::push ? Tool::grab : tool;
        const Vec2 from = balls.empty() || random.below(3) > 0
                              ? anywhere()
                              : balls[random.below(balls.size())].position();
        box.stroke({from, anywhere(), anywhere()});
      }
      const std::vector<Key> after = keys_of(box.scene());
      if (after == before) continue;
      box.ask(ui::ask::Undo{});
      REQUIRE((keys_of(box.scene()) == before));
      box.ask(ui::ask::Redo{});
      REQUIRE((keys_of(box.scene()) == after));
    }
    const std::vector<Key> built = keys_of(box.scene());
    box.ask(ui::ask::Restart{});
    const std::vector<Key> restarted = keys_of(box.scene());
    REQUIRE(restarted.size() == built.size());
    for (std::size_t i = 0; i < built.size(); ++i)
      CHECK_MESSAGE((restarted[i] == built[i]), built[i].first);
  }
}

TEST_CASE_FIXTURE(Driver,
                  "walls are drawn, selected, copied and inspected together in the real window") {
  write("in.toml", "[world]");
  open({.scene = *this / "in.toml", .paused = true});
  const ui::Tools& tools = window().lab().stage().tools;
  key("b");
  drag(on_screen({400, 300}), on_screen({600, 400}));
  key("a");
  drag(on_screen({700, 300}), on_screen({900, 300}));
  key("1");
  move_to(on_screen({450, 300}));
  xdotool("click --repeat 2 --delay 1 1");
  CHECK(tools.selection.size() == 4);
  move_to(on_screen(point_on(scene().arcs.at(0), 0.5)));
  xdotool("keydown shift");
  xdotool("click 1");
  xdotool("keyup shift");
  REQUIRE(tools.selection.size() == 5);

  click("Material");
  click("set bounce");
  type_into("bounce box", "1.5");
  key("ctrl+c");
  move_to(on_screen({650, 600}));
  key("ctrl+v");
  REQUIRE(ui::count_of(scene()) == 10);
  for_each_wall(scene(), [](const auto& wall) { CHECK(wall.bounce == 1.5); });
  CHECK(tools.selection.back() == ui::Selection{Kind::arc, 1});
  key("ctrl+z");
  CHECK(ui::count_of(scene()) == 5);
}

TEST_CASE_FIXTURE(Driver, "a wall can begin at the very side of the box") {
  write("in.toml", "[world]");
  open({.scene = *this / "in.toml", .paused = true});
  key("5");
  drag(on_screen({2, 300}), on_screen({1278, 400}));
  CHECK((scene().segments.at(0).from.x == 0 && scene().segments[0].to.x == 1280));
}

TEST_CASE_FIXTURE(Driver, "a tool's options reach its balls, and a bad one is refused") {
  write("in.toml", "[world]");
  open({.scene = *this / "in.toml", .paused = true});
  key("2");
  type_into("mass box", "3");
  type_into("mass box", "-1");
  CHECK(shows("refusal: mass is -1, which is negative; it must be at least 1e-09"));
  type_into("mass box", "1,280");
  CHECK(shows("refusal"));  // it could be either of two numbers
  type_into("size box", "25");
  click(on_screen({900, 500}));
  CHECK((scene().balls.at(0).mass == 3 && scene().balls[0].r == 25));
}

TEST_CASE("tools: things that are turned together keep their shape") {
  const Scene things{.arcs = {{.x = 300,
                               .y = 100,
                               .r = 50,
                               .start = 300,
                               .sweep = 90,
                               .vx = 1,
                               .pivot = Vec2{200, 100}}}};
  const Arc turned = ui::turned_about(things, {100, 100}, 90).arcs.at(0);
  CHECK(centre_of(turned) == Vec2{100, 300});
  CHECK(turned.pivot == Vec2{100, 200});
  CHECK(turned.start == 30);
  CHECK(Vec2{turned.vx, turned.vy} == Vec2{0, 1});
}

TEST_CASE_FIXTURE(Driver, "a chain of walls that is still being drawn is saved, or asked about") {
  write("a.toml", "[world]");
  open({.scene = *this / "a.toml", .paused = true});
  key("5");
  for (const Vec2 corner : {Vec2{100, 100}, {300, 240}, {500, 100}, {700, 240}})
    click(on_screen(corner));
  SUBCASE("Save") {
    key("ctrl+s");
    CHECK(load_scene_file(*this / "a.toml").experiment.scene.segments.size() == 3);
  }
  SUBCASE("Quit") {
    key("ctrl+q");
    CHECK_FALSE(has_quit());
    CHECK(shows("Discard"));
  }
  SUBCASE("a signal, or a page that goes") {
    window().end_typing();
    settle();
    CHECK(status().unsaved);
  }
  CHECK(scene().segments.size() == 3);
}

}  // namespace
}  // namespace ballpit::testing
