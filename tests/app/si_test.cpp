// Real units, probes and paths, through the real program.
#include <map>

#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

constexpr const char* thrown = R"(
ball = [{ x = "1 m", y = "6 m", r = "10 cm", mass = "150 g", vx = "3 m/s", vy = "-4 m/s" }]
probe = [
  { name = "up, high", ball = 0, measure = "height" },
  { name = "top", ball = 0, measure = "height", take = "max" },
  { name = "energy", ball = 0, measure = "kinetic" },
  { ball = 1, measure = "x" },
]
[world]
height = "7 m"
gravity = "10 m/s2"
)";

/// The last row of a CSV text, by heading.
std::map<std::string, double> last_row(const std::string& text) {
  std::string header = lines_of(text).front();
  if (const std::size_t quoted = header.find("\"up, high"); quoted != std::string::npos)
    header[quoted + 3] = ';';
  const Words names = split(header, ',');
  const Words cells = split(lines_of(text).back(), ',');
  std::map<std::string, double> row;
  for (std::size_t i = 0; i < cells.size(); ++i)
    row[names.at(i)] = std::strtod(cells[i].c_str(), nullptr);
  return row;
}

TEST_CASE_FIXTURE(Program, "--stats ends with the probes, and --units si names each unit") {
  write("a.toml", thrown);
  const std::string plain = output("run a.toml --frames 48 --stats -");
  CHECK(lines_of(plain)[0].starts_with("frame,balls,"));
  CHECK(lines_of(plain)[0].ends_with(",pressure,\"up, high\",top,energy 2,ball 1 x"));
  CHECK(lines_of(plain).back().ends_with(","));
  CHECK(last_row(plain).at("top") == Near{180});

  // After 0.8 s it is back at 1 m, having risen v² / 2g.
  const std::string text = output("run a.toml --frames 48 --every 48 --units si --stats -");
  CHECK(text.starts_with("time (s),frame,balls,"));
  const auto row = last_row(text);
  CHECK(row.at("time (s)") == 0.8);
  CHECK(row.at("\"up; high (m)\"") == Near{1});
  CHECK(row.at("top (m)") == Near{1.8});
  CHECK(row.at("energy 2 (J)") == Near{0.15 * 25 / 2});
  CHECK(row.at("potential (J)") == Near{1.5});
  CHECK(row.at("momentum_x (kg m/s)") == Near{0.45});
  const std::string json = output("run a.toml --frames 48 --units si --json");
  CHECK(std::stod(json.substr(json.find("\"speed_max (m/s)\": ") + 19)) == Near{5});
  CHECK(refusal("run a.toml --frames 1 --units cgs") == Holds{"si or px"});
}

TEST_CASE_FIXTURE(Program, "a table's units are always converted") {
  write("a.toml", thrown);
  output("run a.toml --frames 0 --units si --state si.csv");
  CHECK(
      read("si.csv").starts_with("id,x (m),y (m),vx (m/s),vy (m/s),r (m),mass (kg),spin "
                                 "(rad/s),color\n0,1,6,3,-4,0.1,0.15,0,"));
  CHECK(output("run si.csv --frames 0 --state -") == Holds{"0,100,600,5,-6.66666666666"});
  write("sorted.csv",
        "MASS (KG),R (M),SPIN (RAD/S),VX (M/S),VY (M/S),X (M),Y (M)\n2,0.1,0,3,0,1,6\n");
  CHECK(output("run sorted.csv --frames 0 --state -") == Holds{"0,100,600,5,0,10,2,"});
  write("mm.csv", "x (mm),y (mm),diameter (mm),mass\n300,400,40,20 g\n");
  CHECK(output("run mm.csv --frames 0 --units si --state -") == Holds{"0,0.3,0.4,0,0,0.02,0.02,"});
  CHECK(output("run mm.csv --frames 0 --state -") == Holds{"0,30,40,0,0,2,0.02,"});
  write("half.csv", "x (m),y (m),r (px),vx\n1,2,10,3\n");
  CHECK(refusal("run half.csv --frames 0") == Holds{"half.csv:2: vx has no unit"});
  write("grams.csv", "x (pixels),y,r,mass (g)\n100,100,10,500\n");
  CHECK(output("run grams.csv --frames 10 --state -") == Holds{"0,100,105"});
  write("wrong.csv", "x (kg),y,r\n1,2,3\n");
  CHECK(refusal("run wrong.csv --frames 0") == Holds{"kg is a mass"});
}

TEST_CASE_FIXTURE(Program, "--set and --vary reach any key by its path") {
  const std::string things =
      "segment = [{ from = [0, 700], to = [900, 650] }]\nfill = [{ count = 5 }]\n";
  write("a.toml", "ball = [{ x = 100, y = 100, r = 10 }]\n" + things);
  write("b.toml",
        "ball = [{ x = 100, y = 100, r = 10, vx = 5, pinned = false, color = '#102030' }]\n"
        "segment = [{ from = [0, 700], to = [800, 600], bounce = 0.9 }]\nfill = [{ count = 9 }]\n");
  CHECK(hash("a.toml --frames 200 --set ball.0.vx=3m/s --set fill.0.count=9 --set "
             "segment.0.bounce=0.9 "
             "--set segment.0.to=[8m,600] --set ball.0.color=#102030") ==
        hash("b.toml --frames 200"));
  CHECK(output("run a.toml --frames 0 --set ball.3.mass=7 --state -") == Holds{",10,7,0,"});
  CHECK(refusal("run a.toml --frames 0 --set segment.1.bounce=1") == Holds{"no segment 1"});

  write("edited.toml",
        "ball = [{ x = 100, y = 100, r = 10 }]\nedit = [{ frame = 0, change_ball = { id = 0, vx = "
        "9 } }]");
  CHECK(output("run edited.toml --frames 0 --set ball.0.vx=3 --state -") == Holds{"0,100,100,3,"});

  // On a saved run it is an edit, whose energy is work.
  output("run a.toml --frames 1 --set fill.0.count=0 --save saved.toml");
  const auto kicked = last_row(output("run saved.toml --frames 0 --set ball.0.vx=4 --stats -"));
  CHECK(kicked.at("work") == Near{8});

  write("c.toml", thrown);
  const std::string sweep =
      output("sweep c.toml --frames 60 --units si --vary ball.0.vy=-2m/s:-6m/s:3");
  CHECK(sweep.starts_with("ball.0.vy (m/s),time (s),"));
  CHECK(lines_of(sweep)[0] == Holds{",hash,\"up"});
  CHECK(lines_of(sweep)[2].starts_with("-4,1,"));
  CHECK(last_row(sweep).at("top (m)") == Near{2.8});
}

TEST_CASE_FIXTURE(Program, "units and the view are saved as typed, and never enter the hash") {
  const std::string view = R"(
[view]
grid = true
stop = "2 s"
[[mark]]
ball = 0
strobe = "250 ms"
[[slider]]
key = "ball.0.mass"
min = "50 g"
max = "2 kg"
[[reference]]
probe = "top"
points = [["0 s", "1 m"], ["0.4 s", "180 cm"]]
[[expect]]
frame = "1 s"
ball = 0
measure = "momentum_x"
value = "450 g m/s"
within = "0.001 N s"
[units]
)";
  write("a.toml", thrown + view);
  write("bare.toml",
        "ball = [{ x = 100, y = 600, r = 10, mass = 0.15, vx = 5, vy = -6.75 }]\n"
        "world = { height = 700, gravity = 0.25 }\n");
  CHECK(hash("a.toml --frames 40 --set gravity=9m/s2 --set ball.0.vy=-4.05m/s") ==
        hash("bare.toml --frames 40"));
  output("run a.toml --frames 7 --save b.toml");
  const std::string saved = read("b.toml");
  for (const char* part : {"format = 3", "frame = \"1/60 s\"", "mass = \"150 g\"",
                           "gravity = \"10 m/s2\"", "strobe = \"250 ms\"", "min = \"50 g\"",
                           "[\"0.4 s\", \"180 cm\"]", "value = \"450 g m/s\""})
    CHECK(saved == Holds{part});
  CHECK(hash("b.toml --frames 33") == hash("a.toml --frames 40"));
  CHECK(output("check b.toml") ==
        Holds{"at 1 s: wanted 0.45 ± 0.001 kg m/s, measured 0.45 kg m/s"});
  CHECK(output("run b.toml --frames 0 --save -") == saved);
}

TEST_CASE_FIXTURE(Program, "[units] applies wherever it stands in a long file") {
  std::string text;
  for (int i = 0; i < 9000; ++i)
    text += "[[ball]]\nx = \"" + std::to_string(i % 100 * 10 + 9) + " mm\"\ny = \"" +
            std::to_string(i / 100 * 7 + 9) + " px\"\nr = \"2 mm\"\n" + std::string(100, '#') +
            "\n";
  write("a.toml", text + "[units]\npixel = \"1 mm\"\n");
  CHECK(lines_of(output("run a.toml --frames 0 --state -"))[1].starts_with("0,9,9,0,0,2,"));
}

TEST_CASE_FIXTURE(Program, "a scene that breaks a limit is told the [units] that mend them all") {
  for (const std::string bead :
       {"r = '0.5 mm', mass = '0.1 mg'", "r = '0.02 mm', mass = '0.0001 mg'",
        "r = '0.02 mm', mass = '0.0001 mg', spread = '400 m/s'"}) {
    const std::string scene =
        "fill = [{ count = 20, " + bead +
        " }]\n"
        "world = { width = '4 cm', height = '3 cm', gravity = '9.81 m/s2', spring = '1000 N/m' }\n";
    write("beads.toml", scene);
    const std::string message = refusal("run beads.toml --frames 1");
    const std::size_t advice = message.find("[units] ");
    REQUIRE(advice != std::string::npos);
    write("beads.toml", scene + "units = { " + lines_of(message.substr(advice + 8))[0] + " }\n");
    output("run beads.toml --frames 1");
  }
  write("big.toml",
        "ball = [{ x = '1 m', y = '1 m', r = '2 m' }]\nworld = { width = '3 m', height = '3 m' }");
  CHECK(refusal("run big.toml --frames 1") ==
        Holds{"radius 2 m does not fit in a box of width 3 m and height 3 m; the limit there is "
              "radius 1.5 m\n"});
}

TEST_CASE_FIXTURE(Program, "a fault in the view names its line") {
  const std::string probe = "probe = [{ name = 'k', measure = 'kinetic' }]\n";
  for (const auto& [text, wanted] : std::vector<std::pair<std::string, std::string>>{
           {"\n[[probe]]\nmeasure = 'height'", ":2: the measure 'height' belongs to one ball"},
           {"[[probe]]\nmeasure = 'balls'\nagainst = 'x'", ":1: there is no probe 'x'"},
           {"[[probe]]\nmeasure = 'balls'\n[[probe]]\nmeasure = 'balls'", ":3: two probes"},
           {probe + "[[reference]]\nprobe = 'k'\npoints = [[0, '1 m'], [1, 1]]",
            ":2: points is an energy"},
           {probe + "[[reference]]\nprobe = 'k'\npoints = [1, 2]", ":4: points must be a list"},
           {"[[slider]]\nkey = 'ball.0.mass'\nmax = '2 m'", ":3: max is a mass"},
           {"[[slider]]\nkey = 'rule'", ":1: rule is not a number"},
           {"[view]\nghost = 'moon'", ":1: ghost must be KEY=VALUE"},
           {"[units]\npixel = 0.01", ":2: pixel needs a unit"},
           {"[units]\nframe = '-1 s'", ":2: frame is -1"},
           {"[[expect]]\nframe = 1\nmeasure = 'energy'\nmin = '1 N'", ":4: min is an energy"}}) {
    write("a.toml", text);
    CHECK(refusal("run a.toml --frames 0") == Holds{wanted});
  }
}

TEST_CASE_FIXTURE(Program, "temperature is about the centre of mass, and force is a wall's load") {
  write("a.toml", R"(
ball = [
  { x = 100, y = 100, r = 5, mass = 1, vx = 5, color = "#ff0000" },
  { x = 200, y = 200, r = 5, mass = 3, vx = 1, color = "#ff0000" },
  { x = 900, y = 490, r = 10, mass = 2 },
  { x = 150, y = 150, r = 5, pinned = true },
]
segment = [{ from = [800, 500], to = [1000, 500] }]
range = [{ name = "left", x = 150, y = 150, r = 200 }]
expect = [
  { frame = 0, range = "left", measure = "temperature", value = 3, within = 1e-12 },  # (9 + 3) / 4
  { frame = 0, measure = "balls", only = "#ff0000", value = 2, within = 0 },
  { frame = 9, since = 1, segment = 0, measure = "force", value = "72 N", within = 1e-9 },
  { frame = 9, segment = 0, measure = "pressure", value = "36 N/m", within = 1e-9 },
]
world = { gravity = "36 m/s2" }
)");
  CHECK(output("check a.toml") == Holds{"4 passed"});
}

}  // namespace
}  // namespace ballpit::testing
