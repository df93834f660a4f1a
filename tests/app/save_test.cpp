// Saved scenes carry on bit for bit.
#include "app/run.hpp"
#include "ballpit/io/builtin_scenes.hpp"
#include "ballpit/io/scene_file.hpp"
#include "tests/support/program.hpp"
#include "tests/support/random_edits.hpp"

namespace ballpit::testing {
namespace {

TEST_CASE_FIXTURE(Program, "37 frames and a save and 23 more are 60 frames for every scene") {
  write("every-key.toml", read_file(source_file("tests/fixtures/every-key.toml")));
  Words scenes{"every-key.toml"};
  for (const BuiltinScene& scene : builtin_scenes()) scenes.emplace_back(scene.name);
  for (const std::string& scene : scenes) {
    CAPTURE(scene);
    output("run " + scene + " --frames 37 --save half.toml");
    CHECK(hash("half.toml --frames 23") == hash(scene + " --frames 60"));
  }
}

TEST_CASE_FIXTURE(Program, "a run saved in format 1 goes on, and is saved again") {
  const std::string saved = read_file(source_file("tests/fixtures/saved-format-1.toml"));
  write("saved.toml", saved);
  output("run saved.toml --frames 0 --save again.toml");
  CHECK(hash("again.toml --frames 23") == hash("saved.toml --frames 23"));
  CHECK(output("check saved.toml").ends_with("2 passed, 0 failed\n"));
  CHECK(python("import tomllib; print(tomllib.load(open('again.toml', 'rb'))['title'])") ==
        "Every \"key\", <once> & é\n");
}

TEST_CASE_FIXTURE(Program, "grips are saved and a bad one is refused at its line") {
  write("a.toml",
        "ball = [{ x = 300, y = 300, r = 20, spin = 0.1 }, { x = 330, y = 300, r = 20 }]\n"
        "[world]\nspring = 0.05\nfriction = 0.5\n");
  const std::string saved = output("run a.toml --frames 1 --save -");
  CHECK(saved == Holds{"[[grip]]\nball = 0\nother = 1\nstretch = "});
  write("b.toml", saved);
  CHECK(hash("b.toml --frames 9") == hash("a.toml --frames 10"));
  CHECK(refusal_of([] {
          app::Run(parse_scene_file("[world]\n[[grip]]\nball = 1\nother = 1", "c.toml"), {});
        }) == Holds{"c.toml:2: a ball cannot grip itself"});
}

TEST_CASE_FIXTURE(Program, "a locale with a decimal comma changes nothing") {
  REQUIRE(run({"localedef", "-i", "de_DE", "-f", "UTF-8", *this / "de_DE.UTF-8"}).status == 0);
  const Words german{"env", "LOCPATH=" + *this / "", "LC_ALL=de_DE.UTF-8"};
  Words probe = german;
  probe.insert(probe.end(), {"locale", "decimal_point"});
  REQUIRE(run(probe).out == ",\n");
  for (const std::string flag : {"--save", "--state", "--stats", "--trajectory"}) {
    const std::string arguments = "run classic --frames 9 --set gravity=0.25 " + flag + " -";
    CHECK(output(arguments, german) == output(arguments, {"env", "LC_ALL=C"}));
  }
  output("run classic --frames 9 --save größe.toml", german);
  CHECK(hash("größe.toml --frames 1", {"env", "LC_ALL=C"}) == hash("classic --frames 10"));
}

TEST_CASE("random runs saved at a random frame end on the same hash") {
  for (const std::uint64_t seed : seeds(25)) {
    CAPTURE(seed);
    Random random(seed);
    Experiment experiment{.title = "a \"b\" \\ \n\t\x01 é", .scene = random_scene(random)};
    World world(experiment.scene);
    for (int frame = 0; frame < 80; ++frame) {
      if (random.below(3) == 0)
        world.apply(
            experiment.edits.emplace_back(TimedEdit{frame, random_edit(random, world)}).edit);
      world.step();
    }

    const auto reopened = [](const Experiment& saved) {
      return app::Run(parse_scene_file(experiment_text(saved), "saved"), {});
    };
    app::Run first = reopened(experiment);
    for (auto frames = random.below(80); frames > 0; --frames) first.step();
    app::Run second = reopened(first.remainder());
    while (second.world().frame() < 80) second.step();
    CHECK(second.world().hash() == world.hash());
    CHECK(second.experiment().title == experiment.title);
  }
}

}  // namespace
}  // namespace ballpit::testing
