// Pulleys, breaking points and the measures of links, in files and on the command line.
#include "ballpit/io/scene_file.hpp"
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

const std::string two_weights =
    "ball = [{ x = 600, y = 300, r = 15, mass = 2 }, { x = 680, y = 400, r = 12 }]\n";
const std::string atwood =
    two_weights +
    "link = [{ ball = 0, other = 1, slack = true, over = [[600, 100], [680, 100]] }]\n";

/// The spring's pull is 0.1 (1 - cos(t / 10)), so it passes 0.15 at t = 20.94: in frame 22's mean.
const std::string snapping_spring =
    "ball = [{ x = 600, y = 300, r = 15 }]\n"
    "link = [{ ball = 0, anchor = [600, 100], spring = 0.01, breaks = 0.15 }]\n";

Link link_in(const std::string& text) {
  return parse_scene_file(text, "in.toml").experiment.scene.links.at(0);
}

TEST_CASE_FIXTURE(Program, "an Atwood machine has the acceleration and the tension of theory") {
  // a = g (m1 - m2) / (m1 + m2), and the tension is 2 m1 m2 g / (m1 + m2).
  write("in.toml", atwood + R"(expect = [
    { frame = 60, ball = 0, measure = "y", value = 360, within = 0.01 },
    { frame = 60, link = 0, measure = "tension", value = 0.13333, within = 0.0001 },
    { frame = 60, link = 0, measure = "length", value = 580, within = 0.01 },
  ])");
  CHECK(output("check in.toml") == Holds{"link 0 tension at frame 60"});
}

TEST_CASE_FIXTURE(Program, "a ball's angle is that of the pulley nearest to it along the rope") {
  write("in.toml", two_weights + R"(
    link = [{ ball = 0, other = 1, slack = true, over = [[500, 200], [680, 100]] }]
    expect = [{ frame = 0, ball = 0, measure = "angle", value = 45, within = 1e-9 },
              { frame = 0, ball = 1, measure = "angle", value = 0, within = 1e-9 }])");
  CHECK(attempt("check in.toml").status == 0);
}

TEST_CASE("pulleys take units, and are saved as they were typed") {
  const std::string over = R"(over = [["1 m", "2 m"], ["150 cm", "2 m"]])";
  const std::string text =
      "ball = [{ x = '1 m', y = '3 m', r = '10 cm' }]\n"
      "link = [{ ball = 0, anchor = ['2 m', '3 m'], slack = true, " +
      over + " }]\n[units]\npixel = '1 cm'\n";
  CHECK(link_in(text).over == std::vector<Vec2>{{100, 200}, {150, 200}});
  CHECK(experiment_text(parse_scene_file(text, "in.toml").experiment) == Holds{over});
}

TEST_CASE_FIXTURE(Program, "pulleys can be set by path and by edit, and an empty list is none") {
  const std::string rope = "{ ball = 0, other = 1, slack = true";
  write("atwood.toml", atwood);
  write("plain.toml", two_weights + "link = [" + rope + " }]");
  write("empty.toml", two_weights + "link = [" + rope + ", over = [] }]");
  CHECK(hash("plain.toml --frames 9") != hash("atwood.toml --frames 9"));
  CHECK(hash("plain.toml --frames 9") == hash("empty.toml --frames 9"));
  CHECK(hash("plain.toml --frames 9") == hash("atwood.toml --frames 9 --set link.0.over=[]"));
  CHECK(hash("plain.toml --frames 9 --set link.0.over=[[600,100],[680,100]]") ==
        hash("atwood.toml --frames 9"));

  write("edits.toml",
        two_weights + "edit = [{ frame = 1, add_link = " + rope +
            ", over = [[1, 2]] } },\n"
            "{ frame = 1, change_link = { id = 0, over = [[640, 90]], length = [] } }]");
  output("run edits.toml --frames 0 --save before.toml");
  output("run before.toml --frames 2 --save after.toml");
  CHECK(link_in(read_file(*this / "after.toml")).over == std::vector<Vec2>{{640, 90}});
}

TEST_CASE_FIXTURE(Program, "bad pulleys and bad measures of links are refused with the cause") {
  const auto refused = [&](const std::string& keys, const std::string& more = "") {
    write("in.toml", two_weights + "link = [{ ball = 0, other = 1, " + keys + " }]\n" + more);
    return refusal("run in.toml --frames 1");
  };
  std::string many;
  for (std::size_t i = 0; i <= limits::pulleys; ++i) many += "[1, 2], ";
  CHECK(refused("slack = true, over = [" + many + "]") == Holds{"65 points; the limit is 64"});
  for (const std::string over : {"[600, 100]", "[[600]]", "[[1, 2], 3]", "[[1, true]]", "7"})
    CHECK(refused("slack = true, over = " + over) == Holds{"over must be a list of points"});
  CHECK(refused("slack = true, over = [[1, 2e7]]") == Holds{"the limit is 10,000,000"});
  CHECK(refused("slack = true, over = [[nan, 2]]") == Holds{"over is NaN"});
  CHECK(refused("over = [[1, 2]]") == Holds{"add slack = true"});
  CHECK(refused("breaks = -1") == Holds{"negative"});
  CHECK(refused("slack = true", "probe = [{ measure = 'tension' }]") == Holds{"add link = ID"});
  CHECK(refused("slack = true", "probe = [{ link = 0, ball = 0, measure = 'x' }]") ==
        Holds{"a ball or a link, not both"});
  write("in.toml", atwood);
  CHECK(refusal("run in.toml --frames 1 --set link.0.over=[[1,2],[3]]") ==
        Holds{"a list of points"});
}

TEST_CASE_FIXTURE(Program, "a saved run keeps its tensions, and goes on bit for bit") {
  write("in.toml", atwood);
  output("run in.toml --frames 20 --save half.toml");
  CHECK(link_in(read_file(*this / "half.toml")).tension == Near{0.4 / 3, 1e-4});
  CHECK(hash("half.toml --frames 0") == hash("in.toml --frames 20"));
  CHECK(hash("half.toml --frames 20") == hash("in.toml --frames 40"));
}

TEST_CASE_FIXTURE(Program, "a probe of a link has a gap once that has broken") {
  write("in.toml", snapping_spring + "probe = [{ link = 0, measure = 'tension' }]");
  output("run in.toml --frames 30 --stats stats.csv");
  const Words rows = lines_of(read_file(*this / "stats.csv"));
  CHECK(rows.at(0).ends_with(",link 0 tension"));
  CHECK(std::stod(split(rows.at(1 + 21), ',').back()) == Near{0.1 * (1 - std::cos(2.05)), 1e-3});
  CHECK(rows.at(1 + 22).ends_with(","));

  const Words swept = lines_of(output("sweep in.toml --frames 31 --vary link.0.breaks=0.15,1"));
  CHECK(swept.at(1).ends_with(","));
  CHECK(std::stod(split(swept.at(2), ',').back()) == Near{0.1 * (1 - std::cos(3.05)), 1e-3});
}

TEST_CASE_FIXTURE(Program, "an expectation or an edit of a broken link says that it is gone") {
  write("in.toml",
        snapping_spring + "expect = [{ frame = 30, link = 0, measure = 'length', min = 0 }]");
  CHECK(attempt("check in.toml").out == Holds{"there is no such link"});
  write("in.toml",
        snapping_spring + "edit = [{ frame = 30, change_link = { id = 0, length = 9 } }]");
  CHECK(refusal("run in.toml --frames 40") == Holds{"there is no link 0"});
}

TEST_CASE("an added link starts with no load") {
  World world(Scene{.balls = {{.x = 100, .y = 100, .r = 10}}});
  world.add(Link{.ball = 0, .anchor = Vec2{100, 0}, .tension = 5, .stretch = 1});
  CHECK(world.parts().links[0].tension == 0);
  CHECK(world.parts().links[0].stretch == 0);
}

}  // namespace
}  // namespace ballpit::testing
