// Layers, kicks and hits through files and flags, and the example games.
#include <bit>

#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

// The kick sets ball 0 off at 2 px/frame. It passes ball 1 and meets the right wall after 25
// frames. Ball 2 drifts into the segment after 40.
constexpr const char* kicked_scene = R"(
world = { width = 200, gravity = 0 }
ball = [
  { x = 140, y = 100, r = 10, mass = 2, mask = 0b1 },
  { x = 170, y = 100, r = 10, layer = 0x80000000 },
  { x = 50, y = 280, r = 10, vy = 0.25 },
]
segment = [{ from = [0, 300], to = [100, 300] }]
edit = [{ frame = 5, kick = { ball = 0, x = 4 } }]
)";

Words rounded_rows(const std::string& csv) {
  Words rows = lines_of(csv);
  for (std::string& row : rows) {
    std::ostringstream out;
    for (const std::string& cell : split(row, ',')) {
      if (cell[0] <= '9') out << std::stod(cell) << ' ';
      if (cell[0] > '9') out << cell << ' ';
    }
    row = out.str();
  }
  return rows;
}

TEST_CASE("--hits writes each hit, in px or in SI, and --hit-speed may carry a unit") {
  const Program program;
  program.write("a.toml", kicked_scene);
  const std::string run = "run a.toml --frames 50 --hits -";
  CHECK(lines_of(program.output(run))[0] == "time,ball,kind,other,x,y,speed");
  CHECK(rounded_rows(program.output(run)) == Words{"time ball kind other x y speed ",
                                                   "30 0 wall right 200 100 2 ",
                                                   "40 2 segment 0 50 300 0.25 "});
  CHECK(rounded_rows(program.output(run + " --units si --hit-speed 0.2m/s")) ==
        Words{"time (s) ball kind other x (m) y (m) speed (m/s) ", "0.5 0 wall right 2 1 1.2 "});
  CHECK(lines_of(program.output(run + " --hit-speed 0.2")).size() == 3);
  CHECK(program.refusal(run + " --hit-speed 2kg") == Holds{"--hit-speed is a speed"});
  CHECK(program.refusal(run + " --hit-speed=-1") == Holds{"at least 0"});
  CHECK(program.refusal("run a.toml --frames 1 --hit-speed 1") == Holds{"needs --hits"});
  CHECK(program.refusal("run a.toml --frames 1 --hits a.toml") == Holds{"a.toml"});
}

TEST_CASE("a run that is saved and resumed has the hits and the hash of an unbroken one") {
  const Program program;
  const std::string first = program.output("run classic --frames 70 --hits - --save half.toml");
  const std::string rest = program.output("run half.toml --frames 50 --hits -");
  CHECK(lines_of(rest).size() > 20);
  CHECK(first + rest.substr(rest.find('\n') + 1) ==
        program.output("run classic --frames 120 --hits -"));
  CHECK(program.hash("classic --frames 120 --hits hits.csv") ==
        program.hash("classic --frames 120"));
}

TEST_CASE("layers and kicks are saved, and layers go through a table") {
  const Program program;
  program.write("a.toml", kicked_scene);
  program.output("run a.toml --frames 2 --save b.toml --state b.csv --set ball.2.mask=0b11");
  for (const char* part : {"layer = 0x80000000", "mask = 0b11", "kick = { ball = 0, x = 4 }"})
    CHECK(program.read("b.toml") == Holds{part});
  CHECK(program.hash("b.toml --frames 48") ==
        program.hash("a.toml --frames 50 --set ball.2.mask=3"));
  CHECK(lines_of(program.read("b.csv"))[0] == "id,x,y,vx,vy,r,mass,spin,color,layer,mask");
  CHECK(program.output("run b.csv --frames 0 --state -") == program.read("b.csv"));

  program.write("strata.csv", "x,y,r,layer\n50,50,5,clay\n");
  CHECK(program.attempt("run strata.csv --frames 0").err == Holds{"passed over"});
  program.write("bad.toml", "ball = [{ x = 50, y = 50, r = 5, layer = 0x100000000 }]");
  CHECK(program.refusal("run bad.toml --frames 0") == Holds{"the limit is 4,294,967,295"});
  program.write("bad.toml", "edit = [{ frame = 1, kick = { ball = 3, x = 1 } }]");
  CHECK(program.refusal("run bad.toml --frames 2") == Holds{"there is no ball 3"});
}

TEST_CASE("the towers of the example shoot each enemy once, and spare their friends") {
  const Result result = Program().run({BALLPIT_BULLETS_EXAMPLE});
  CHECK(result.status == 0);
  Words shot;
  for (const std::string& line : lines_of(result.out)) shot.push_back(split(line, ' ').back());
  CHECK(std::ranges::is_permutation(shot, Words{"2", "3", "4", "5", "6"}));
}

TEST_CASE("the merge game of the example keeps its mass, in few fruits") {
  const Result result = Program().run({BALLPIT_MERGE_EXAMPLE});
  CHECK(result.status == 0);
  unsigned total = 0;
  for (const std::string& line : lines_of(result.out)) {
    const auto mass = static_cast<unsigned>(std::stoi(split(line, ' ').back()));
    CHECK(std::has_single_bit(mass));
    total += mass;
  }
  CHECK(total == 16);
  CHECK(lines_of(result.out).size() <= 8);
}

}  // namespace
}  // namespace ballpit::testing
