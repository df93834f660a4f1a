// The help's layout, which must not depend on CLI11's version, and the manual page.
#include "ballpit/schema/fields.hpp"
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

TEST_CASE_FIXTURE(Program, "the help's world keys stand in columns") {
  for (const char* arguments : {"--help", "sweep --help"}) {
    const std::string help = output(arguments);
    for (const Field& field : schema_of<Settings>().fields) {
      const std::string name(field.name);
      const std::size_t start = help.find("\n  " + name + " ", help.find("World keys"));
      REQUIRE_MESSAGE(start != std::string::npos, name);
      const std::string row = lines_of(help.substr(start + 1))[0];
      CHECK(row.find_first_not_of(' ', 2 + name.size()) == 17);
      CHECK(row.substr(27) == std::string(field.help));
    }
  }
}

TEST_CASE_FIXTURE(Program, "the manual page is sound and has every flag and key of the help") {
  write("ballpit.1", output("--man"));
  const Result page = run({"groff", "-man", "-ww", "-Tascii", "-P-cbou", "ballpit.1"});
  REQUIRE(page.status == 0);
  CHECK(page.err == "");
  CHECK(page.out == Holds{"ballpit run SCENE --frames N [OPTIONS]"});
  CHECK(page.out == Holds{"ballpit check SCENE... [OPTIONS]"});
  for (const Field& field : schema_of<Settings>().fields)
    CHECK(page.out == Holds{" " + std::string(field.name) + "="});

  for (const std::string command : {"", "run ", "check ", "sweep ", "scenes "}) {
    int flags = 0;
    for (std::string word : split(output(command + "--help"), ' ')) {
      if (word.starts_with("-h,")) word.erase(0, 3);
      if (!word.starts_with("--")) continue;
      const std::size_t end = word.find_first_not_of("-abcdefghijklmnopqrstuvwxyz");
      CHECK(page.out == Holds{"  " + word.substr(0, end)});
      ++flags;
    }
    CHECK(flags > 0);
  }
}

}  // namespace
}  // namespace ballpit::testing
