// What was written against release 1.0, or by it, still works.
#include "physics/schema/field_binding.hpp"
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

std::string released(const std::string& name) {
  return source_file("tests/fixtures/release-1.0/" + name);
}

TEST_CASE_FIXTURE(Program, "the runs of release 1.0 end on its hashes") {
  const Words lines = lines_of(read_file(released("hashes.txt")));
  REQUIRE(lines.size() == 13);
  for (const std::string& line : lines) {
    CAPTURE(line);
    const Words words = split(line, ' ');
    write("a.toml", read_file(released(words[0])));
    CHECK(hash("a.toml --frames " + words[1]) == words[2]);
  }
}

TEST_CASE_FIXTURE(Program, "a run that uses nothing new is saved just as release 1.0 saved it") {
  write("smooth.toml", read_file(released("smooth.toml")));
  CHECK(output("run smooth.toml --frames 37 --save -") == read_file(released("smooth-saved.toml")));
}

TEST_CASE("a key added to a table is dormant until it leaves its default") {
  const Schema grown("world", 1,
                     {bind<&Settings::spring>({.name = "spring", .help = ""}),
                      bind<&Settings::drag>({.name = "drag", .help = ""})});
  CHECK_FALSE(grown.field("spring").is_dormant(0.05));
  CHECK(grown.field("drag").format == 2);
  CHECK(grown.field("drag").is_dormant(0.0));
  CHECK_FALSE(grown.field("drag").is_dormant(0.1));
}

TEST_CASE_FIXTURE(Program, "a scene that says format 2 and needs only 1 is saved as 1") {
  write("a.toml", "format = 2\n[world]\ngravity = 0");
  CHECK(output("run a.toml --frames 1 --save -").starts_with("format = 1\n"));
}

TEST_CASE_FIXTURE(Program, "the CSV outputs keep the columns of release 1.0") {
  write("smooth.toml", read_file(released("smooth.toml")));
  output(
      "run smooth.toml --frames 60 --every 20 --stats stats.csv --state state.csv --events "
      "events.csv");
  write("sweep.csv",
        output("sweep smooth.toml --frames 20 --vary bounce=0.2,1 --vary gravity=0:0.2:2"));
  for (const std::string name : {"stats.csv", "events.csv", "sweep.csv"})
    CHECK(read(name) == read_file(released(name)));

  // This scene has pinned balls, which may add a column at the end.
  const Words rows = lines_of(read("state.csv"));
  const Words old_rows = lines_of(read_file(released("state.csv")));
  REQUIRE(rows.size() == old_rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i)
    CHECK((rows[i] + ",").starts_with(old_rows[i] + ","));
}

TEST_CASE_FIXTURE(Program, "a program written against release 1.0 prints what it did") {
  CHECK(run({BALLPIT_RELEASED_PROGRAM}).out == read_file(released("public_api.txt")));
}

}  // namespace
}  // namespace ballpit::testing
