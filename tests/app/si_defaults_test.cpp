// A scene with [units] is on the Earth, and takes no number that could mean two things.
#include "app/run.hpp"
#include "ballpit/io/scene_file.hpp"
#include "tests/support/program.hpp"
#include "tests/support/random_edits.hpp"

namespace ballpit::testing {
namespace {

struct SiScene : Program {
  const std::string ball = "ball = [{ x = '1 m', y = '1 m', r = '10 cm' }]\n";

  /// Ball 0's vy at the end, in m/s.
  [[nodiscard]] double falling_speed(const std::string& arguments) const {
    return std::stod(
        split(lines_of(output("run " + arguments + " --units si --state -")).at(1), ',').at(4));
  }
};

TEST_CASE_FIXTURE(SiScene, "with [units], gravity is 9.81 m/s2 unless it is given") {
  for (const std::string rest : {"units = {}", "units = { pixel = '2 cm', frame = '1 ms' }",
                                 "[world]\nbounce = 1\n[units]"}) {
    write("a.toml", ball + rest);
    CHECK(falling_speed("a.toml --frames 1s") == Near{9.81});
  }
  write("a.toml", ball + "units = {}\nworld.gravity = 0");
  CHECK(falling_speed("a.toml --frames 1s") == 0);
  write("a.toml", ball);
  CHECK(falling_speed("a.toml --frames 1s") == Near{3.6});  // 0.1 px/frame²
  write("a.csv", "x (m),y (m),r (cm)\n1,1,10\n");
  CHECK(falling_speed("a.csv --frames 1s") == Near{9.81});
  output("run a.csv --units si --frames 7 --save table.toml");
  CHECK(hash("table.toml --frames 3") == hash("a.csv --units si --frames 10"));
  write("a.toml", "units = { frame = '100 s' }");
  CHECK(refusal("run a.toml --frames 0") ==
        Holds{"unless it is given, gravity is 9.81 m/s2; the limit"});
}

TEST_CASE_FIXTURE(SiScene,
                  "with [units], a bare number in the file is refused with both spellings") {
  const std::string probe = "probe = [{ name = 'h', ball = 0, measure = 'height' }]\n";
  for (
      const auto& [text, wanted] : std::vector<std::pair<std::string, std::string>>{
          {"world.gravity = 9.81",
           R"(:3: gravity needs a unit in a scene with [units]; write "9.81 m/s2" or "9.81 px/frame2")"},
          {"segment = [{ from = [0, 0], to = ['1 m', 2] }]", R"("2 m" or "2 px")"},
          {"arc = [{ x = 0, y = 0, r = '1 m', period = 2 }]", R"("2 s" or "2 frames")"},
          {"edit = [{ frame = 1, set = { drag = 0.5 } }]", R"("0.5 1/s" or "0.5 1/frame")"},
          {"edit = [{ frame = 1, change_ball = { id = 0, mass = 2 } }]", R"("2 kg" or "2 mass")"},
          {"edit = [{ frame = 1, kick = { ball = 0, x = -2 } }]", R"("-2 kg m/s")"},
          {"expect = [{ frame = 1, measure = 'energy', min = 3 }]",
           R"("3 J" or "3 mass px2/frame2")"},
          {"slider = [{ key = 'ball.0.vx', max = 3 }]", R"("3 m/s" or "3 px/frame")"},
          {"label = [{ x = 5, y = 0, text = 'a' }]", R"("5 m" or "5 px")"},
          {"view.ghost = 'gravity=1.62'", R"("1.62 m/s2" or "1.62 px/frame2")"},
          {probe + "reference = [{ probe = 'h', points = [[0, 0], [2, '1 m']] }]",
           R"("2 s" or "2 frames")"}}) {
    write("a.toml", ball + "units = {}\n" + text);
    CHECK(refusal("run a.toml --frames 0") == Holds{wanted});
  }
  write("a.toml", ball + R"(units = {}
world = { gravity = 0, bounce = 0.9 }
view.stop = 90
arc = [{ x = 0, y = 0, r = "1 px", sweep = 180 }]
expect = [{ frame = 60, since = 30, measure = "balls", value = 1, within = 0.5 }])");
  CHECK(output("check a.toml") == Holds{"from 0.5 s to 1 s"});
}

TEST_CASE_FIXTURE(SiScene, "with [units], a bare number on the command line is refused too") {
  write("a.toml", ball + "units = {}\nsegment = [{ from = [0, 0], to = [0, '1 m'] }]");
  const Holds both{R"("1.62 m/s2" or "1.62 px/frame2")"};
  for (const std::string command :
       {"run a.toml --frames 1 --set gravity=1.62", "run projectile --frames 1 --set gravity=1.62",
        "check a.toml --set gravity=1.62",
        "sweep a.toml --frames 1 --vary seed=1 --set gravity=1.62",
        "sweep a.toml --frames 1 --vary gravity=0,1.62",
        "sweep a.toml --frames 1 --vary gravity=0:1.62:3"})
    CHECK(refusal(command) == both);
  CHECK(refusal("run a.toml --frames 1 --set segment.0.to=[1m,2]") == Holds{R"("2 m" or "2 px")"});
  CHECK(refusal("run a.toml --frames 1 --hits - --hit-speed 2") == Holds{R"("2 m/s" or)"});
  CHECK(falling_speed("a.toml --frames 60 --set gravity=0.1px/frame2 --set bounce=1") == Near{3.6});
  CHECK(falling_speed("a.toml --frames 60 --set gravity=0") == 0);
  CHECK(lines_of(output("sweep a.toml --frames 1 --units si --vary gravity=0:9m/s2:3"))
            .at(2)
            .starts_with("4.5,"));
}

TEST_CASE("random scenes saved with [units] read back bit for bit") {
  for (const std::uint64_t seed : seeds(25)) {
    CAPTURE(seed);
    Random random(seed);
    Experiment experiment{.scene = random_scene(random),
                          .view = {.units = Units{0.003, 1.0 / 70, 0.7}}};
    if (seed % 2 == 0) experiment.scene.settings.gravity = Settings{}.gravity;
    World world(experiment.scene);
    for (int frame = 0; frame < 20; ++frame) {
      world.apply(experiment.edits.emplace_back(TimedEdit{frame, random_edit(random, world)}).edit);
      world.step();
    }
    app::Run setup(parse_scene_file(experiment_text(experiment, WorldKeys::changed), "setup"), {});
    while (setup.world().frame() < 10) setup.step();
    app::Run rest(parse_scene_file(experiment_text(setup.remainder()), "run"), {});
    while (rest.world().frame() < 20) rest.step();
    CHECK(rest.world().hash() == world.hash());
  }
}

TEST_CASE("a ghost with bare numbers gains its units when it is saved with [units]") {
  const Experiment experiment{
      .view = {.units = Units{}, .display = {.ghost = "segment.0.to=[1 m, 25]"}}};
  const View saved = parse_scene_file(experiment_text(experiment), "saved").experiment.view;
  CHECK(saved.display.ghost == "segment.0.to=[100 px, 25 px]");
}

TEST_CASE_FIXTURE(SiScene, "--frames takes a time, in the scene's units") {
  CHECK(hash("drop --frames 1.5s") == hash("drop --frames 90"));
  write("a.toml", ball + "units = { frame = '2 ms' }");
  CHECK(hash("a.toml --frames 100.4ms") == hash("a.toml --frames 50"));
  CHECK(lines_of(output("sweep a.toml --frames 0.1s --vary seed=7")).at(1).starts_with("7,50,"));
  CHECK(refusal("run drop --frames 3m") == Holds{"--frames is a time, as in s, but m is a length"});
  CHECK(refusal("run drop --frames=-1s") == Holds{"at least 0"});
  CHECK(refusal("run drop --frames 1.5") == Holds{"whole number"});
  CHECK(refusal("sweep drop --frames soon --vary seed=1") == Holds{"--frames must be a number"});
}

}  // namespace
}  // namespace ballpit::testing
