// Runs the examples in the manual, and checks that it is complete.
#include <fmt/format.h>

#include <regex>

#include "ballpit/history/experiment.hpp"
#include "ballpit/schema/kinds.hpp"
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

std::vector<std::string> matches(const std::string& text, const char* pattern) {
  const std::regex regex(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), regex, 1), {}};
}

/// Each "# prints TEXT" and "# FILE has N lines" must be true, and each output hold something.
void check_outputs(const std::string& block, const std::string& printed, const Program& program) {
  for (const std::string& text : matches(block, "# prints (.*)")) CHECK(printed == Holds{text});
  for (const std::string& claim : matches(block, "# (\\S+ has \\d+) lines")) {
    const Words words = split(claim, ' ');
    CHECK(std::to_string(lines_of(program.read(words[0])).size()) == words[2]);
  }
  const std::vector<std::string> files =
      matches(block, "(?:--\\w+|>) (\\S+\\.[a-z]{3,4})(?![=\\w])");
  for (const std::string& file : files) CHECK_MESSAGE(program.read(file).size() > 20, file);
  if (block.find("the same hash") != std::string::npos) {
    const std::vector<std::string> hashes = matches(printed, R"re("hash": "(\w+)")re");
    CHECK(hashes == std::vector(2, hashes.at(0)));
  }
  CHECK_MESSAGE((!files.empty() || block.find("# prints") != std::string::npos),
                "it claims nothing");
}

/// Goes through a page in order. A toml or csv block whose first line is "# NAME" is saved under
/// that name, any other is loaded, and the ballpit commands of an sh block are run.
int run_examples_of(const std::string& page) {
  const Program program;
  std::filesystem::create_directory(program / "bin");
  std::filesystem::create_symlink(BALLPIT_PROGRAM, program / "bin/ballpit");
  int examples = 0;
  std::string language;
  std::string block;
  for (const std::string& line : lines_of(read_file(source_file(page)))) {
    if (!line.starts_with("```")) {
      block += line + "\n";
      continue;
    }
    INFO(block);
    if (language == "toml" || language == "csv") {
      const std::string name =
          block.starts_with("# ") ? lines_of(block)[0].substr(2) : "example." + language;
      program.write(name, block);
      const Result result = program.attempt("run " + name + " --frames 200");
      CHECK(result.status == 0);
      CHECK(result.err == "");
      ++examples;
    } else if (language == "sh" && block.starts_with("ballpit ")) {
      const Result result = program.run({"bash", "-ec", "PATH=$PWD/bin:$PATH\n" + block});
      INFO(result.err);
      CHECK(result.status == 0);
      CHECK(result.err == "");
      check_outputs(block, result.out, program);
      ++examples;
    }
    language = line.substr(3);
    block.clear();
  }
  return examples;
}

TEST_CASE("the examples of the command-line page run") {
  CHECK(run_examples_of("docs/command-line.md") >= 4);
}
TEST_CASE("the examples of the scene-format page run") {
  CHECK(run_examples_of("docs/scene-format.md") >= 4);
}
TEST_CASE("the example of the lessons page runs") {
  CHECK(run_examples_of("docs/lessons.md") == 2);
}

/// From a heading of the scene format to the next.
std::string section(const std::string& heading) {
  static const std::string page = read_file(source_file("docs/scene-format.md"));
  const std::size_t start = page.find("# " + heading + "\n");
  REQUIRE_MESSAGE(start != std::string::npos, heading);
  return page.substr(start, page.find("\n##", start) - start);
}

TEST_CASE("the manual has each key in the section for its table") {
  const auto check = [](const Schema& schema, const std::string& heading) {
    for (const Field& field : schema.fields) {
      const std::array<std::string, 6> by_group{heading,  "Materials", "Moving walls",
                                                "Forces", "Forces",    "Layers"};
      const std::string& where = by_group.at(static_cast<std::size_t>(field.group));
      CHECK_MESSAGE(section(field.bookkeeping ? "Saved runs" : where) ==
                        Holds{fmt::format("`{}`", field.name)},
                    std::string(schema.name));
    }
  };
  check(schema_of<Units>(), "Units");
  check(schema_of<Settings>(), "`[world]`");
  check(schema_of<Fill>(), "`[[fill]]`");
  check(schema_of<Hand>(), "`[[edit]]`");
  check(schema_of<Kick>(), "`[[edit]]`");
  check(schema_of<Expectation>(), "`[[expect]]`");
  check(schema_of<Display>(), "`[view]`");
  check(schema_of<Progress>(), "Saved runs");
  check(schema_of<Grip>(), "Saved runs");
  const View view;
  for_each_list(view, [&]<class Entry>(const std::vector<Entry>&) {
    check(schema_of<Entry>(), std::is_same_v<Entry, Probe> ? "`[[probe]]`" : "The rest");
  });
  const auto check_measures = [](std::optional<Kind> kind) {
    for (const Measure& measure : measures_of(kind))
      CHECK(section("Measures") == Holds{fmt::format("`{}`", measure.name)});
  };
  check_measures({});
  for_each_kind([&](auto info) {
    const std::string part = info.kind == Kind::field ? "Forces" : "Things to build with";
    check(schema_of(info.kind), info.kind == Kind::ball ? "`[[ball]]`" : part);
    check_measures(info.kind);
  });
}

TEST_CASE("the library page shows the example as it is built") {
  CHECK(read_file(source_file("docs/library.md")) ==
        Holds{read_file(source_file("examples/tower/tower.cpp"))});
  CHECK(read_file(source_file("docs/library.md")) ==
        Holds{read_file(source_file("examples/level/level.cpp"))});
}

}  // namespace
}  // namespace ballpit::testing
