// Own materials and crushed balls, as the commands report them.
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

TEST_CASE_FIXTURE(Program, "a state table has the own materials that are in use, and loads again") {
  write("in.toml",
        "ball = [{ x = 100, y = 600, r = 10, bounce = 0.9 }, { x = 200, y = 600, r = 10 },\n"
        "  { x = 300, y = 600, r = 10, rolling = 0 }]\n");
  output("run in.toml --frames 0 --state state.csv");
  const Words rows = lines_of(read("state.csv"));
  REQUIRE(rows.size() == 4);
  CHECK(rows[0] == "id,x,y,vx,vy,r,mass,spin,color,bounce,rolling");
  CHECK(rows[1].ends_with(",0.9,"));
  CHECK(rows[2].ends_with(",,"));
  CHECK(rows[3].ends_with(",,0"));
  CHECK(hash("state.csv --frames 100") == hash("in.toml --frames 100"));
  write("bad.csv", "x,y,r,Restitution\n100,100,10,7\n");
  CHECK(refusal("run bad.csv --frames 1") == Holds{"restitution"});
}

TEST_CASE_FIXTURE(Program, "every command warns of a crushed ball, once") {
  write("press.toml",
        "ball = [{ x = 10, y = 710, r = 10 }]\n"
        "segment = [{ from = [50, 0], to = [50, 720], vx = -1 }]\n"
        "expect = [{ frame = 60, measure = 'balls', max = 0 }]\n");
  for (const std::string command : {"run press.toml --frames 60", "check press.toml",
                                    "sweep press.toml --frames 60 --vary bounce=0,0.5"}) {
    const Result result = attempt(command);
    CHECK(result.status == 0);
    CHECK(lines_of(result.err).size() == 1);
    CHECK(result.err == Holds{"1 ball was squeezed with nowhere to go"});
  }
  CHECK(attempt("run press.toml --frames 20").err.empty());
}

}  // namespace
}  // namespace ballpit::testing
