// Solid balls in files, flags and outputs.
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

TEST_CASE_FIXTURE(Program, "solid is the default, and is spelt so wherever it is shown") {
  CHECK(output("--help") == Holds{"spring         solid "});
  CHECK(output("--man") == Holds{"spring=solid"});
  output("run gas --frames 20 --save saved.toml");
  CHECK(read("saved.toml") == Holds{"spring = \"solid\""});
  CHECK(hash("saved.toml --frames 20") == hash("gas --frames 40 --set spring=solid"));
}

TEST_CASE_FIXTURE(Program, "a sweep lists solid beside numbers, and has no range up to it") {
  const Words rows = lines_of(output("sweep gas --frames 20 --vary spring=1,solid,inf"));
  REQUIRE(rows.size() == 4);
  CHECK(rows[1].starts_with("1,"));
  CHECK(rows[1].ends_with(hash("gas --frames 20 --set spring=1")));
  CHECK(rows[2].starts_with("solid,"));
  CHECK(rows[2].ends_with(hash("gas --frames 20")));
  CHECK(rows[3] == rows[2]);
  CHECK(output("sweep collision --frames 1 --units si --vary spring=9N/m,solid") ==
        Holds{"\nsolid,"});
  for (const std::string range : {"1:solid:3", "solid:1:3", "1:inf:3"})
    CHECK(refusal("sweep gas --frames 1 --vary spring=" + range) == Holds{"with commas"});
}

TEST_CASE_FIXTURE(Program, "the classic rule refuses solid balls with the cause") {
  write("a.toml", "world = { rule = 'classic', spring = 'solid' }");
  for (const std::string scene : {"a.toml", "classic --set spring=solid"})
    CHECK(refusal("run " + scene + " --frames 1") == Holds{"classic rule has no solid balls"});
}

TEST_CASE_FIXTURE(Program, "an overfull box is refused, at its start or as it fills") {
  const std::string box = "world = { width = 100, height = 100 }\n";
  write("fill.toml", box + "fill = [{ count = 40, r = 10 }]");
  CHECK(refusal("run fill.toml --frames 0") == Holds{"fill.toml:2: there is no room"});
  write("spout.toml", box + "emitter = [{ x = 50, y = 50, r = 10, rate = 1, limit = 40 }]");
  CHECK(refusal("run spout.toml --frames 50") == Holds{"there is no room"});
}

}  // namespace
}  // namespace ballpit::testing
