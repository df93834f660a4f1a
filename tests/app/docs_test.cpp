// Runs the examples in the manual, and checks that it is complete.
#include "physics/history/experiment.hpp"
#include "physics/schema/kinds.hpp"
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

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
      program.output("run " + name + " --frames 200");
      ++examples;
    } else if (language == "sh" && block.starts_with("ballpit ")) {
      const Result result = program.run({"bash", "-ec", "PATH=$PWD/bin:$PATH\n" + block});
      INFO(result.err);
      CHECK(result.status == 0);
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

TEST_CASE("the manual names every key and measure") {
  const std::string page = read_file(source_file("docs/scene-format.md"));
  const auto is_named = [&](std::string_view name) {
    return page.find("`" + std::string(name) + "`") != std::string::npos;
  };
  std::vector<const Schema*> schemas{
      &schema_of<Settings>(),    &schema_of<Fill>(), &schema_of<Hand>(),  &schema_of<Progress>(),
      &schema_of<Expectation>(), &schema_of<Grip>(), &schema_of<Units>(), &schema_of<Display>()};
  schemas.push_back(&schema_of<Kick>());
  const View view;
  for_each_list(view, [&]<class Entry>(const std::vector<Entry>&) {
    schemas.push_back(&schema_of<Entry>());
  });
  for_each_kind([&](auto info) { schemas.push_back(&schema_of<ThingOf<decltype(info)>>()); });
  for (const Schema* schema : schemas) {
    for (const Field& field : schema->fields)
      CHECK_MESSAGE(is_named(field.name), std::string(field.name));
  }
  for (const std::optional<Kind> kind :
       {std::optional<Kind>(), {Kind::ball}, {Kind::segment}, {Kind::range}, {Kind::link}}) {
    for (const MeasureInfo& measure : measures_of(kind))
      CHECK_MESSAGE(is_named(measure.name), std::string(measure.name));
  }
}

TEST_CASE("the library page shows the example as it is built") {
  CHECK(read_file(source_file("docs/library.md")) ==
        Holds{read_file(source_file("examples/tower/tower.cpp"))});
}

}  // namespace
}  // namespace ballpit::testing
