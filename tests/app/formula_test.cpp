// Names, formulas, and the measures and outputs that a study needs.
#include <numbers>

#include "ballpit/history/setup_keys.hpp"
#include "ballpit/io/scene_file.hpp"
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

const std::string named_throw = R"toml(about = "At {shot.speed}, {shot.direction}, {shot.luck} {}"
units = {}
ball = [{ name = "shot", x = "0.5 m", y = "6.9 m", r = "0.1 m", speed = "4 m/s", direction = "60 deg" }]
slider = [{ key = "shot.direction", min = "10 deg", max = "90 deg" }]
probe = [
  { name = "twice", formula = "2 * total", unit = "J" },
  { name = "rise", of = "shot", measure = "v_up" },
  { name = "total", formula = "shot.kinetic + shot.potential", unit = "J" },
]
reference = [{ probe = "rise", formula = "shot.speed * sin(shot.direction) - gravity * t" }]
view = { stop = "= 2 * shot.speed * sin(shot.direction) / gravity" }
[[expect]]
since = 0
frame = "3 s"
of = "shot"
measure = "height"
take = "max"
value = "= shot.height + shot.v_up^2 / (2 * gravity)"
within = "1 mm"
)toml";

double last_cell(const std::string& csv) {
  return std::stod(split(lines_of(csv).back(), ',').back());
}

TEST_CASE("formulas: any name can be written so that it reads back") {
  for (const std::string name : {"cue.x", "left flask.balls", "left count", "5", "g = 9.81 m"})
    CHECK(Formula(as_formula_name(name)).names().at(0).text == name);
}

TEST_CASE("formulas: arithmetic is as on paper") {
  for (const auto& each : std::vector<std::pair<std::string, double>>{
           {"1 + 2 * 3", 7},
           {"= (1 + 2) * 3", 9},
           {"-2^2", -4},
           {"2^3^2", 512},
           {"2^-1", 0.5},
           {"8 / 4 / 2", 1},
           {"5 - 3 - 1", 1},
           {"1.5e-3 * 2E3", 3},
           {"2 * -3 + 1", -5},
           {"if(1 < 2, 3, sqrt(-1))", 3},
           {"max(cos(pi), -2)", -1},
           {"hypot(3, 4) > 5", 0},
           {"1 / agm(1, sqrt(2))", 0.8346268416740732}})  // Gauss's constant
    CHECK_MESSAGE(Formula(each.first).value({}) == Near{each.second}, each.first);
  CHECK(std::isnan(Formula("1 / 0").value({})));
  CHECK(Formula("'left flask'.balls + a.b").names().at(0).text == "left flask.balls");
}

TEST_CASE_FIXTURE(Program, "formulas: a bad one is refused at its line, with its cause") {
  for (const auto& [formula, message] : std::vector<std::pair<std::string, std::string>>{
           {"2 +", "needs a number or a name at its end"},
           {"2 gravity", "needs an operator"},
           {"(1", "or a )"},
           {"sine(1)", "unknown function 'sine'"},
           {"min(1)", "takes 2 numbers"},
           {"gravty", "'gravity'"},
           {"shut.x", "nothing named 'shut'"},
           {"shot.vz", "'vz'"},
           {"system('ls')", "unknown function"},
           {"2**3", "as in t^2"},
           {"gravity²", "as in t^2"},
           {"1..2", "a number such as"},
           {"'a", "closing '"},
           {std::string(40, '(') + "1" + std::string(40, ')'), "the limit is 32"},
           {std::string(1001, '1'), "1,000 characters"}}) {
    for (const std::string& entry :
         {"expect = [{ frame = 1, measure = \"balls\", min = \"= " + formula + "\" }]",
          "probe = [{ formula = \"" + formula + "\" }]"}) {
      write("a.toml", "ball = [{ name = \"shot\", x = 50, y = 50, r = 5 }]\n" + entry);
      const std::string refused = refusal("run a.toml --frames 1");
      CHECK(refused == Holds{"a.toml:2: "});
      CHECK(refused == Holds{message});
    }
  }
  write("a.toml", R"(probe = [{ name = "a", formula = "b" }, { name = "b", formula = "a" }])");
  CHECK(refusal("run a.toml --frames 1") == Holds{"need each other"});
}

TEST_CASE_FIXTURE(Program, "names: they are unique, and a direction has a unit and a speed") {
  for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
           {"name = \"pad\"", "two things are named 'pad'"},
           {"speed = 1, direction = 30", "write \"30 deg\""},
           {"direction = \"30 deg\"", "has no speed"},
           {"speed = 1, vx = 1", "not both"}}) {
    write("a.toml",
          "range = [{ name = \"pad\", x = 9, y = 9, r = 9 }]\nball = [{ x = 50, y = 50, r = 5, " +
              keys + " }]");
    CHECK(refusal("run a.toml --frames 1") == Holds{message});
  }
  write("a.toml", "world = { gravitation = \"real\" }");
  CHECK(refusal("run a.toml --frames 1") == Holds{"[units]"});
}

TEST_CASE_FIXTURE(Program, "formulas: they follow --set, and hold in a run that is saved") {
  write("a.toml", named_throw);
  for (const std::string set : {"", " --set shot.direction=10deg", " --set gravity=1.62m/s2"}) {
    CHECK(output("check a.toml" + set) == Holds{"1 passed, 0 failed"});
    output("run a.toml --frames 9 --save b.toml" + set);
    CHECK(output("check b.toml") == Holds{"1 passed, 0 failed"});
  }
  const Words row =
      split(lines_of(output("run a.toml --frames 9 --units si --stats -")).back(), ',');
  CHECK(std::stod(row.back()) == Near{8 + 9.81 * 0.3});
  CHECK(std::stod(row[row.size() - 3]) == Near{2 * (8 + 9.81 * 0.3)});

  const Experiment read = parse_scene_file(named_throw, "a").experiment;
  const std::string text = experiment_text(read);
  CHECK(experiment_text(parse_scene_file(text, "b").experiment) == text);
  CHECK(read.view.display.stop == 42);
  const SetupKeys keys(read);
  CHECK(keys.filled_in(read.about, read.view.scale()) == "At 4 m/s, 60°, {shot.luck} {}");
  const Vec2 end = keys.curve(read.view.references[0], read.view, {0, 60}, 2).back();
  CHECK(end.y * 0.6 == Near{2 * std::numbers::sqrt3 - 9.81});
}

TEST_CASE_FIXTURE(Program, "formulas: check --update leaves them failing") {
  const std::string text =
      R"(expect = [{ frame = 1, measure = "balls", value = "= 1 + 1", within = 0 }])";
  write("a.toml", text);
  CHECK(attempt("check a.toml --update").status == 1);
  CHECK(read("a.toml") == text);
}

TEST_CASE_FIXTURE(Program, "studies: settling, hits, entries and the least are one sweep each") {
  const std::string puck = R"(world = { gravity = 0, bounce = 1, width = 220 }
ball = [{ name = "puck", x = 10, y = 100, r = 10, vx = 4 }]
range = [{ name = "gate", x = 110, y = 100, r = 20 }]
)";
  // It crosses the box in 50 frames.
  for (const auto& [probe, value] : std::vector<std::pair<std::string, double>>{
           {R"(of = "puck", measure = "hits")", 3},
           {R"(of = "gate", measure = "entered")", 4},
           {R"(of = "puck", measure = "vx", take = "min")", -4},
           {R"(measure = "centre_x")", 110},
           {R"(measure = "centre_height")", 620},
           {R"(measure = "angular_momentum")", -4 * 260}}) {
    const std::string entry = "probe = [{ " + probe + " }]";
    INFO(entry);
    write("a.toml", puck + entry);
    CHECK(last_cell(output("sweep a.toml --frames 175 --vary puck.speed=4")) == Near{value, 1e-6});
    output("run a.toml --frames 80 --save b.toml");
    CHECK(last_cell(output("run b.toml --frames 95 --stats -")) == Near{value, 1e-6});
  }
  write("a.toml", puck + R"(field = [{ name = "cloth", slowing = 0.1 }]
probe = [{ of = "puck", measure = "speed", take = "settle", below = 0.01 }])");
  const Words rows = lines_of(output("sweep a.toml --frames 99 --vary cloth.slowing=0.1,0.2,0.01"));
  CHECK(rows.at(0).starts_with("cloth.slowing,"));
  CHECK(rows.at(1).ends_with(",40"));
  CHECK(rows.at(2).ends_with(",20"));
  CHECK(rows.at(3).ends_with(","));
}

TEST_CASE_FIXTURE(Program, "names: one that an edit gives can be measured") {
  write("a.toml", R"(edit = [{ frame = 5, add_ball = { name = "late", x = 50, y = 50, r = 5 } }]
expect = [{ frame = 15, of = "late", measure = "ay", value = "= gravity", within = 1e-9 }])");
  output("run a.toml --frames 2 --save b.toml");
  CHECK(output("check a.toml b.toml") == Holds{"2 passed, 0 failed"});
}

TEST_CASE_FIXTURE(Program, "names: a formula outlives its thing's name, and its thing") {
  write("a.toml", R"(ball = [{ name = "a", x = 50, y = 50, r = 5 }]
probe = [{ formula = "a.speed" }]
edit = [{ frame = 3, change_ball = { id = 0, name = "b" } }, { frame = 5, remove_ball = 0 }])");
  output("run a.toml --frames 9 --save b.toml");
  CHECK(output("run b.toml --frames 1 --stats -") == Holds{",a.speed"});
}

TEST_CASE_FIXTURE(Program, "names: a ball at rest takes an aim in either order") {
  write("a.toml", R"(ball = [{ name = "a", x = 50, y = 50, r = 5 }]
probe = [{ of = "a", measure = "v_up" }])");
  const std::string aim = " --set a.direction=30deg --set a.speed=4";
  CHECK(last_cell(output("run a.toml --frames 0 --stats -" + aim)) == Near{2});
}

TEST_CASE_FIXTURE(Program, "--states has every ball at every frame picked, and charges read back") {
  write("a.toml",
        "ball = [{ x = 50, y = 50, r = 5, charge = 2, push = [0.5, 0] }, { x = 900, y = 50, r = 5 "
        "}]");
  const Words rows = lines_of(output("run a.toml --frames 20 --every 10 --states -"));
  REQUIRE(rows.size() == 7);
  CHECK(rows[0] == "frame,id,x,y,vx,vy,r,mass,spin,color");
  CHECK(std::stod(split(rows[5], ',').at(2)) == Near{150});
  output("run a.toml --frames 0 --state a.csv");
  const Ball ball = load_scene_file(*this / "a.csv").experiment.scene.balls.at(0);
  CHECK(ball.charge == 2);
  CHECK(ball.push == Vec2{0.5, 0});
}

}  // namespace
}  // namespace ballpit::testing
