// The library's own reading and writing of files, and the facts that its errors carry.
#include "ballpit/io.hpp"

#include <fmt/format.h>

#include "ballpit/io/text_file.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scenes.hpp"

namespace ballpit::testing {
namespace {

template <class Action>
Error error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error;
  }
  return Error("nothing was refused");
}

TEST_CASE_FIXTURE(Program, "io: a game runs a level as the program does") {
  write("level.toml", "[units]\n[[ball]]\nx = \"1 m\"\ny = \"1 m\"\nr = \"10 cm\"\n");
  World world(load_scene(*this / "level.toml"));
  while (world.frame() < 30) world.step();
  CHECK(world.ball(0).y == doctest::Approx(100 + 981 * 0.5 * 0.5 / 2).epsilon(1e-12));
  CHECK(fmt::format("{:016x}", world.hash()) == hash("level.toml --frames 30"));
  CHECK(World(load_scene("classic")).balls().size() == 50);
}

TEST_CASE("io: the text of a snapshot carries on bit for bit") {
  World world(busy_scene());
  world.step();
  World resumed(parse_scene(scene_text(world.snapshot())));
  world.step();
  resumed.step();
  CHECK(resumed.hash() == world.hash());
}

TEST_CASE("io: an error has its line, and its amounts in the scene's units") {
  const Error error =
      error_of([] { parse_scene("[units]\n\n[[ball]]\nx = 0\ny = 0\nr = \"5 m\"\n"); });
  CHECK(error.facts.line == 3);
  CHECK(error.facts.table == "ball");
  CHECK(error.what() == Holds{"scene:3: a ball of radius 5 m does not fit"});
  CHECK(error.what() == Holds{"the limit there is radius 3.6 m. It would fit with [units] pixel = "
                              "\"1 m\""});
}

TEST_CASE("io: the same facts can be told in other units and with another label") {
  World world;
  const Error error = error_of([&] { world.apply(Set{{{"width", 2e6}}}); });
  CHECK(std::string(error.what()) == "width is 2000000 px; the limit is 1,000,000 px");
  CHECK(Scale{.si = true}.told(error, "across").what() ==
        Holds{"across is 20000 m; the limit is 10,000 m. It would fit with [units] pixel"});
}

TEST_CASE("io: a user's text that looks like an amount is left as it was typed") {
  const Error error = error_of([] {
    parse_scene(R"([units]
[[range]]
name = "a 5 px gap"
follow = 0
r = "1 m"
[[range]]
name = "a 5 px gap"
follow = 0
r = "1 m"
[[ball]]
x = 0
y = 0
r = "1 cm"
)");
  });
  CHECK(error.what() == Holds{"'a 5 px gap'"});
}

TEST_CASE("io: bytes that are not UTF-8 are refused only in text that matters") {
  CHECK(parse_scene("# caf\xe9\n[world]\ngravity = 2\n").settings.gravity == 2);
  for (const char* text :
       {"\ntitle = \"caf\xe9\"\n", "[[label]]\ntext = \"caf\xe9\"\nx = 1\ny = 1\n"}) {
    const Error error = error_of([&] { parse_scene(text); });
    CHECK(error.facts.line == 2);
    CHECK(error.what() == Holds{"as UTF-8"});
  }
  const auto table = [](const char* bytes) { return parse_table(decode_text(bytes, "t"), "t"); };
  CHECK(table("x;y;r;Gr\xf6\xdf"
              "e\n1,5;2;3;gro\xdf\n")
            .experiment.scene.balls.at(0)
            .x == 1.5);
  CHECK(error_of([&] {
          table(
              "x;y;r\n1\xa0"
              "000;2;3\n");
        }).what() == Holds{"t:2: this line has"});
  CHECK(error_of([&] { table("x (\xb5m);y;r\n1;2;3\n"); }).what() == Holds{"t:1: this line has"});
}

}  // namespace
}  // namespace ballpit::testing
