// Tables of balls as other programs write them.
#include "ballpit/io/scene_file.hpp"
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

using Tables = std::vector<std::pair<std::string, std::string>>;

const std::string plain_table = "x,y,r,vx,vy\n100,200,10,3,4\n300,400,12,2,1.5\n";
const std::string spaced_rows = "100 200 10 3 4\n300 400 12 2 1.5\n";

std::string lammps_frame(const std::string& rows) {
  return "ITEM: TIMESTEP\n50\nITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS ff ff pp\n0 900\n0 600\n"
         "-1 1\nITEM: ATOMS id type x y z radius vx vy fx\n" +
         rows;
}
const std::string lammps_rows = "1 1 100 200 0 10 3 4 0.5\n2 1 300 400 0 12 2 1.5 0.5\n";

/// Each line of a state file, without the colour that the palette gave.
void check_two_balls(const std::string& state) {
  const Words rows = lines_of(state);
  REQUIRE(rows.size() == 3);
  CHECK(rows[1].substr(0, rows[1].find('#')) == "0,100,200,3,4,10,1,0,");
  CHECK(rows[2].substr(0, rows[2].find('#')) == "1,300,400,2,1.5,12,1,0,");
}

TEST_CASE_FIXTURE(Program, "a table from another program holds the right balls") {
  for (const auto& each : Tables{
           {"numpy", "# x y r vx vy\n" + spaced_rows},
           {"numpy with commas in the header", "# x,y,r,vx,vy\n" + spaced_rows},
           {"numpy with commas in the rows", "# x y r vx vy\n100,200,10,3,4\n300,400,12,2,1.5\n"},
           {"a mark and tabs", "#\tx\ty\tr\tvx\tvy\n100\t200\t10\t3\t4\n300\t400\t12\t2\t1.5\n"},
           {"MATLAB", "% made today\n% x y r vx vy\n% in px\n" + spaced_rows},
           {"slashes", "// x y r vx vy\n" + spaced_rows + "//1 2 3 4 5\n"},
           {"Fortran", "! x y r vx vy\n 1.0D+02 200 10 3 4\n 3.0D+02 400 12 2 1.5\n"},
           {"a word first", "## Columns: x y r vx vy\n" + spaced_rows},
           {"a comment like a header", "# x y r vx vy mass\nx y r vx vy\n" + spaced_rows},
           {"a title like TOML", "dt = 0.1\nx y r vx vy\n" + spaced_rows},
           {"units apart", "x (px) y (px) r (px) vx (px / frame) vy [px/frame]\n" + spaced_rows},
           {"tabs among spaces", "x y r vx vy\n100\t200  10 \t3 4 \n  300 400\t12 2 1.5\n"},
           {"closing comments", "x y r vx vy\n100 200 10 3 4 # a b\n300 400 12 2 1.5\n"},
           {"a row commented out", plain_table + "#500,500,9,0,0\n# a, \"b\n"},
           {"# for a row number", "# x y r vx vy\n1 100 200 10 3 4\n2 300 400 12 2 1.5\n"},
           {"R", "\"x\" \"y\" \"r\" \"vx\" \"vy\"\n\"7\" 100 200 10 3 4\n\"3\" 300 400 12 2 1.5\n"},
           {"named rows", "x,y,r,vx,vy\nleft,100,200,10,3,4\nright,300,400,12,2,1.5\n"},
           {"pandas", ",x,y,r,vx,vy,mass\n0,100,200,10,3,4,\n1,300,400,12,2,1.5,NaN\n"},
           {"pandas printed",
            "    x    y   r vx  vy\n0  100  200  10  3  4\n1  300  400  12  2  1.5\n"},
           {"NA", "x y r vx vy spin pinned\n100 200 10 3 4 NA NA\n300 400 12 2 1.5 #N/A FALSE\n"},
           {"Markdown", "|x|y|r|vx|vy|\n|-|-|-|-|-|\n|100|200|10|3|4|\n|300|400|12|2|1.5|\n"},
           {"other names", "pos_x,Position.Y,diameter,v_x,Vel Y\n100,200,20,3,4\n300,400,24,2,1.5"},
           {"u and v", "x_px y_px radius_px u v\n" + spaced_rows},
           {"r and diameter", "diameter x y r vx vy\n1 100 200 10 3 4\n1 300 400 12 2 1.5\n"},
           {"r for red", "x y d vx vy r g b\n100 200 20 3 4 9 0 0\n300 400 24 2 1.5 9 0 0\n"},
           {"LAMMPS", lammps_frame(lammps_rows)},
           {"two LAMMPS frames",
            lammps_frame("1 1 9 9 0 1 0 0 0\n2 1 5 5 0 1 0 0 0\n") + lammps_frame(lammps_rows)}}) {
    INFO(each.first);
    write("balls.dat", each.second);
    check_two_balls(output("run balls.dat --frames 0 --state -"));
  }
}

TEST_CASE_FIXTURE(Program, "a table or a scene loads under any name and from a pipe") {
  const std::string scene =
      "# x y r\nball = [{ x = 100, y = 200, r = 10, vx = 3, vy = 4 },\n"
      "{ x = 300, y = 400, r = 12, vx = 2, vy = 1.5 }]\n";
  for (const std::string& text : {plain_table, scene}) {
    for (const std::string name : {"dump.1000", "balls", "a.txt"}) {
      write(name, text);
      check_two_balls(output("run " + name + " --frames 0 --state -"));
    }
    check_two_balls(
        output("run /dev/stdin --frames 0 --state -", {"sh", "-c", R"(cat balls | "$0" "$@")"}));
  }
  write("a.bak", "# x y r\n[world]\ngravty = 1\n");
  CHECK(refusal("run a.bak --frames 0") == Holds{"did you mean 'gravity'"});
}

TEST_CASE_FIXTURE(Program, "a table whose rows do not line up is refused") {
  for (const auto& [text, message] :
       Tables{{"x,y,r,vx,vy\n100,10,3,4\n", ":2: this row has 4 cells and the header has 5"},
              {"# x y r\n100 200 10 3\n300 400 12 2\n", ":2: this row has 4 cells"},
              {"x,y,r\n1,5,200,10\n", ":2: this row has 4 cells"},
              {"x y r\n1 100 200 10\n300 400 12\n", ":2: this row has 4 cells"},
              {"x,y,r\n#DIV/0!,2,3\n", ":2: x must be a number"},
              {"x,y,r\n####,2,3\n", ":2: x must be a number"},
              {"x,y,r\n1,NA,3\n", ":2: y is 'NA'"},
              {"x,y,r,pinned\n9,9,3,maybe\n", ":2: pinned must be true or false"},
              {"pos_x,center_x,y,r\n", "as 'pos_x' and 'center_x'"},
              {lammps_frame("1 1 100 200 0 10 3 4 0.5\n"), ":9: this frame should have 2 rows"}}) {
    write("a.txt", text);
    CHECK(refusal("run a.txt --frames 0") == Holds{message});
  }
}

TEST_CASE_FIXTURE(Program, "a table's passed-over columns and frames are named") {
  write("a.dump", lammps_frame(lammps_rows));
  const std::string said = attempt("run a.dump --frames 0").err;
  CHECK(lines_of(said).size() == 1);
  CHECK(said == Holds{"columns passed over: 'type', 'z', 'fx'\n"});
  write("a.dump", lammps_frame(lammps_rows) + lammps_frame(lammps_rows));
  CHECK(attempt("run a.dump --frames 0").err == Holds{"2 frames, and the last is read"});
}

TEST_CASE_FIXTURE(Program, "a state table keeps a pinned ball pinned") {
  write("a.toml",
        "ball = [{ x = 600, y = 300, r = 20, pinned = true }, { x = 605, y = 200, r = 20 }]");
  output("run a.toml --frames 0 --state a.csv");
  CHECK(lines_of(read("a.csv"))[0] == "id,x,y,vx,vy,r,mass,spin,color,pinned");
  const Result again = attempt("run a.csv --frames 60 --state -");
  CHECK(again.out == Holds{"\n0,600,300,0,0,20,"});
  CHECK(again.out == output("run a.toml --frames 60 --state -"));
  CHECK(again.err.find("passed over") == std::string::npos);
}

TEST_CASE_FIXTURE(Program, "a trajectory gives ASE mass and velocity and loads as a table") {
  write("a.toml",
        "world.gravity = 0\nball = [{ x = 99, y = 99, r = 9, vx = 3, vy = -4, mass = 2.5 }]");
  output("run a.toml --frames 2 --trajectory t.xyz");
  CHECK(python("from ase.io import read\na = read('t.xyz')\n"
               "print(*a.get_masses(), *a.get_velocities()[0], a.get_kinetic_energy())\n"
               "print(*a.arrays['mass'], *a.arrays['velo'][0], *a.arrays['id'])") ==
        "2.5 3.0 -4.0 0.0 31.25\n2.5 3.0 -4.0 0.0 0\n");
  CHECK(output("run t.xyz --frames 0 --state -") == output("run a.toml --frames 2 --state -"));
}

/// In metres and seconds, as the default units make of the two balls: 1 px/frame is 0.6 m/s.
const std::string si_rows = "1,2,0.1,1.8,2.4\n3,4,0.12,1.2,0.9\n";

std::string dump(const std::string& units, const std::string& box, const std::string& atoms) {
  return (units.empty() ? "" : "ITEM: UNITS\n" + units + "\n") +
         "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS " + box + "\nITEM: ATOMS " +
         atoms;
}
const std::string closed_box = "ff ff pp\n0 1000\n0 800\n-1 1";

TEST_CASE_FIXTURE(Program, "a table's units are converted wherever it states them") {
  for (const auto& each : Tables{
           {"suffixes", "x_m,y_m,r_m,vx_m_s,vy_m_per_s\n" + si_rows},
           {"slashes", "x / m,y/m,r / (m),vx / m/s,vy / m s-1\n" + si_rows},
           {"words", "x in m,y in metres,Radius in m,vx m/s,vy_mps\n" + si_rows},
           {"slashes among spaces",
            "x / m y / m r in m vx / m/s vy [m/s]\n1 2 0.1 1.8 2.4\n3 4 0.12 1.2 0.9\n"},
           {"a row", "x,y,r,vx,vy\nm,[m],(m),m/s,m/s\n" + si_rows},
           {"a row in a comment", "# x y r vx vy\n# m m m m/s m/s\n" + si_rows},
           {"a row with a gap",
            "name;x;y;r;vx;vy\n;cm;cm;mm;km/h;km/"
            "h\na;100;200;100;6,48;8,64\nb;300;400;120;4,32;3,24\n"},
           {"cells",
            "x,y,r,vx,vy\n1 m,2m,10 cm,1.8 m/s,240 cm s-1\n3 m,4 m,120 mm,1.2 m/s,0.9 m/s\n"},
           {"one cell", "x,y,r,vx,vy\n100,200,10 cm,3,4\n300,400,12,2,1.5\n"},
           {"an error beside it",
            "x_min,x_m,y_m,r_m,vx_m/s,vy_m/s\n0,1,2,0.1,1.8,2.4\n0,3,4,0.12,1.2,0.9\n"},
           {"a row of dashes", "x y r vx vy\n[-] [-] [-] [-] [-]\n" + spaced_rows},
           {"totals", plain_table + "Total,600,22,5,5.5\n"},
           {"totals with a count", plain_table + "Total (2),600,22,5,5.5\n"},
           {"totals with their label last",
            "x,y,r,vx,vy,name\n100,200,10,3,4,a\n300,400,12,2,1.5,b\n400,600,22,5,5.5,Total\n"},
           {"a note that says sum", "x,y,r,vx,vy,note\n100,200,10,3,4,sum\n300,400,12,2,1.5,\n"},
           {"red beside a radius",
            "x,y,R,G,B,r,vx,vy\n100,200,1,0,0,10,3,4\n300,400,1,0,0,12,2,1.5\n"},
           {"cgs",
            dump("cgs", closed_box, "x y radius vx vy\n100 200 10 180 240\n300 400 12 120 90\n")},
           {"ids",
            dump("lj", closed_box, "id x y radius vx vy\n10 300 400 12 2 1.5\n9 100 200 10 3 4\n")},
           {"scaled", dump("", "ff ff pp\n-500 500\n200 1000\n-1 1",
                           "xs ys radius vx vy\n0.1 0.25 10 3 4\n0.3 0.5 12 2 1.5\n")},
           {"unwrapped", dump("", "pp pp pp\n-500 500\n0 800\n-1 1",
                              "xu yu radius vx vy\n1600 -600 10 3 4\n-200 400 12 2 1.5\n")}}) {
    INFO(each.first);
    write("balls.dat", each.second);
    check_two_balls(output("run balls.dat --frames 0 --state -"));
  }
}

TEST_CASE_FIXTURE(Program, "per cent, XYZ keys in any case, and a header that counts are read") {
  const auto balls = [](const std::string& text, const TableOptions& options = {}) {
    return parse_table(text, "t", options).experiment.scene.balls;
  };
  CHECK(balls("x,y,r,restitution (%)\n9,9,3,80\n").at(0).restitution == 0.8);
  CHECK(balls("1\nenergy_units=eV Units=SI Properties=pos:R:3:radius:R:1\n1 1 0 0.1\n").at(0).r ==
        10);
  CHECK(balls("0,1,2\n50,60,7\n", {.columns = "x,y,r"}).size() == 1);
}

TEST_CASE_FIXTURE(Program, "what cannot be converted or placed is refused with its cause") {
  for (const auto& [text, message] : Tables{
           {"x (Mm),y (m),r (m)\n1,2,1\n", "'Mm' is unknown"},
           {"x / furlong,y,r\n1,2,1\n", "'furlong' is unknown"},
           {"x,y,r\nm,m,kg\n1,2,1\n", "kg is a mass"},
           {"x (m),y,r\nmm,mm,mm\n1,2,1\n", "in both m and mm"},
           {"x_m,y_m,r\n1,2,1\n", "r has no unit"},
           {"x (m),y (m),r (m),omega\n1,1,0.05,1\n", "spin has no unit"},
           {"1\nLattice=\"90 5 0 0 90 0 0 0 1\" Properties=pos:R:3:radius:R:1\n9 9 0 2\n",
            "tilted"},
           {"x,y,r,g,b\n9,9,255,0,0\n", "'radius') is missing"},
           {"x,y,r\n0.1,0.1,0.001\n", "If it has a unit"},
           {"ITEM: TIMESTEP\n0\nITEM: ATOMS xs ys radius\n0.5 0.5 9\n", "no ITEM: BOX BOUNDS"},
           {"Properties=x\n0", "no header"},
           {"x,y,r,momentum_x\n9,9,3,1\n", "column of masses"},
           {dump("electron", closed_box, "x y radius\n9 9 1\n5 5 1\n"), "'electron' are unknown"},
           {dump("", "ff ff pp\n9 0\n0 9\n0 1", "x y radius\n9 9 1\n5 5 1\n"), "bounds"},
           {dump("", "xy xz yz pp pp pp\n0 9 2\n0 9 0\n0 1 0", "x y radius\n9 9 1\n5 5 1\n"),
            "tilted"}}) {
    write("a.txt", text);
    CHECK(refusal("run a.txt --frames 0") == Holds{message});
  }
}

TEST_CASE_FIXTURE(Program, "a dump that is cut anywhere gives its last whole frame") {
  const std::string later = lammps_frame("1 1 9 9 0 1 0 0 0\n2 1 5 5 0 1 0 0 0.25\n");
  for (std::size_t size = 1; size < later.size(); ++size) {
    INFO(size);
    const SceneFile file = parse_table(lammps_frame(lammps_rows) + later.substr(0, size), "a");
    CHECK(file.experiment.scene.balls.at(1).x == 300);
    CHECK(file.experiment.scene.settings.width == 900);
    CHECK(file.warnings.back() == Holds{"cut short"});
  }
}

TEST_CASE("table: a number's marks, exponent and unit are told apart") {
  const auto x_of = [](const std::string& cell) {
    return parse_table("x|y|r\n" + cell + "|50|5\n", "t").experiment.scene.balls.at(0).x;
  };
  for (const char* cell : {"1,234.0", "1.234,0", "1 234", "1'234", "1,234e3", "1.234e3", "12,34 m"})
    CHECK(x_of(cell) == 1234);
  for (const char* cell : {"12,34.5", "1234,567.8", "0,123.4", "-,123.4", "12:30", "5 (2)"})
    CHECK_THROWS_WITH(x_of(cell), doctest::Contains("must be a number"));
  CHECK_THROWS_WITH(parse_table("nan nan 5\n50 50 5\n", "t", {.columns = "x,y,r"}),
                    doctest::Contains("x is 'nan'"));
}

TEST_CASE("ASE's momenta are divided by its masses") {
  const Ball ball = parse_table(
                        "1\nProperties=species:S:1:pos:R:3:momenta:R:3:masses:R:1:radius:R:1\n"
                        "H 50 60 0 10 -5 0 2.5 4\n",
                        "a")
                        .experiment.scene.balls.at(0);
  CHECK(ball.vx == 4);
  CHECK(ball.vy == -2);
}

TEST_CASE("a table gets a box and units in which its balls are seen") {
  for (const auto& [unit, metres] :
       std::vector<std::pair<std::string, double>>{{"nm", 1e-9},
                                                   {"\u00b5m", 1e-6},
                                                   {"mm", 1e-3},
                                                   {"in", 0.0254},
                                                   {"m", 1},
                                                   {"km", 1e3},
                                                   {"AU", 149597870700},
                                                   {"px", 0.01}}) {
    const std::string row = unit + "," + unit + "," + unit + "\n";
    INFO(row);
    const SceneFile file = parse_table("x,y,r\n" + row + "3,2,0.5\n20,15,1\n", "a");
    const Scene& scene = file.experiment.scene;
    const Ball& ball = scene.balls.at(1);
    CHECK(ball.x * file.scale().units.pixel / metres == Near{20});
    CHECK(ball.r * file.scale().units.pixel / metres == Near{1});
    CHECK(ball.x + ball.r <= scene.settings.width);
    CHECK(ball.y + ball.r <= scene.settings.height);
    CHECK(ball.r > scene.settings.width / 640);
    CHECK_NOTHROW(World(scene).step());
  }
  const SceneFile centred = parse_table("x,y,r\n-90,50,10\n2450,50,10\n", "a");
  CHECK(centred.experiment.scene.balls.at(0).x == 10);
  CHECK(centred.experiment.scene.settings.width == 2560);
  CHECK(centred.warnings.at(0) == Holds{"100 px is added to every x"});
  CHECK(parse_table("x,y,r\n90000,50,2\n", "a").warnings.at(0) == Holds{"too small to see"});
}

TEST_CASE_FIXTURE(Program, "--columns and --radius say what a table does not") {
  for (const auto& [text, flags] :
       Tables{{spaced_rows, "--columns x,y,r,vx,vy"},
              {"My run\n# of 2 or 3\n" + spaced_rows, "--columns x,y,r,vx,vy"},
              {"X;100;200;20;3;4\nX;300;400;24;2;1,5\n", "--columns -,x,y,diameter,vx,vy"},
              {si_rows, "--columns x_m,y_m,r(m),vx_m/s,vy_m/s"},
              {"a_m,b (m),c / m,d (m/s),e (m/s)\n" + si_rows, "--columns x,y,r,vx,vy"},
              {"a,b,c,d,e\nm,m,m,m/s,m/s\n" + si_rows, "--columns x,y,r,vx,vy"},
              {"m,m,m,m/s,m/s\n" + si_rows, "--columns x,y,r,vx,vy"},
              {"y,x,r,vx,vy\n100,200,10,3,4\n300,400,12,2,1.5\n", "--columns x,y,r,vx,vy"},
              {plain_table, "--radius 7"}}) {
    const std::string written = text;
    INFO(written);
    write("a.txt", text);
    check_two_balls(output("run a.txt --frames 0 --state - " + flags));
  }
  write("a.txt", "x_m,y_m,r,g,b\n1,2,255,0,0\n");
  CHECK(output("run a.txt --frames 0 --state - --radius 50mm") == Holds{"\n0,100,200,0,0,5,"});
  CHECK(output("run a.txt --frames 0 --radius 50mm") == Holds{"for SI, add --units si"});
  CHECK(refusal("run a.txt --frames 0") == Holds{"--radius"});
  CHECK(refusal("run a.txt --frames 0 --radius 5") == Holds{"the given radius needs a unit"});
  CHECK(refusal("run a.txt --frames 0 --radius big") == Holds{"'big'"});
  CHECK(refusal("run a.txt --frames 0 --columns x,y") == Holds{"has 5 columns"});
  CHECK(refusal("run a.txt --frames 0 --columns x,y,size,-,-") == Holds{"'size'"});
  CHECK(refusal("run gas --frames 0 --radius 5") == Holds{"only a table"});
  write("extra.csv", "x,y,r\n1 m,2 m,5 cm,10 cm\n3 m,2 m,5 cm,10 cm\n");
  CHECK(refusal("run extra.csv --frames 0") == Holds{"has 4 cells"});
  write("gaps.txt", "NA NA 5\n100 200 5\n");
  CHECK(refusal("run gaps.txt --frames 0 --columns x,y,r") == Holds{"x is 'NA'"});
}

TEST_CASE("only a refusal that options could mend asks for them") {
  const auto asks = [](const char* text) {
    try {
      parse_table(text, "a");
    } catch (const Error& error) {
      CHECK(std::string(error.what()).find("--") == std::string::npos);
      return error.facts.needs_table_options;
    }
    FAIL("nothing was refused");
    return false;
  };
  for (const char* text : {"1,2,3\n", "x,y\n1,2\n", "a,b,c\n1,2,3\n", "x,y,r,x\n1,2,3,4\n"})
    CHECK(asks(text));
  for (const char* text : {"", "Dear Sir\n", "x,y,r\n1,two,3\n", "x (kg),y,r\n1,2,3\n"})
    CHECK_FALSE(asks(text));
}

TEST_CASE_FIXTURE(Program, "a preview shows a table that cannot yet be read") {
  write("a.csv", "Run 7\nX (m);note;Diam\n1,5;a;2\n");
  const TablePreview named = preview_table(*this / "a.csv");
  CHECK(named.headings == Words{"X (m)", "note", "Diam"});
  CHECK(named.read_as == Words{"x", "-", "diameter"});
  CHECK(named.rows == std::vector<Words>{{"1,5", "a", "2"}});
  write("a.csv", "1 2\n1 2\n1 2\n1 2\n1 2\n1 2\n");
  const TablePreview bare = preview_table(*this / "a.csv");
  CHECK(bare.headings == Words{"", ""});
  CHECK(bare.read_as == Words{"-", "-"});
  CHECK(bare.rows.size() == 5);
}

TEST_CASE_FIXTURE(Program, "states and trajectories read back whole in any units") {
  for (const double pixel : {1e-2, 1e-6, 1e3}) {
    write(
        "a.toml",
        "[units]\npixel = '" + std::to_string(pixel) +
            " m'\nmass = '1 g'\n"
            "[world]\ngravity = 0\nwidth = '3000 px'\n"
            "[[ball]]\nx = '2500 px'\ny = '50 px'\nr = '20 px'\ncolor = '#017ffe'\npinned = true\n"
            "[[ball]]\nx = '70 px'\ny = '90 px'\nr = '8 px'\nvx = '2 px/frame'\nmass = '3 g'\n"
            "spin = '6 rad/s'\nfriction = 0.25\nlayer = 2\n");
    for (const std::string units : {"px", "si"}) {
      output("run a.toml --frames 0 --state a.csv --trajectory a.xyz --units " + units);
      for (const std::string name : {"a.csv", "a.xyz"}) {
        INFO(pixel, " ", units, " ", name);
        const SceneFile file = load_scene_file(*this / name);
        const Units read = units == "si" ? file.scale().units : Units{pixel, 1.0 / 60, 1e-3};
        const std::vector<Ball>& balls = file.experiment.scene.balls;
        REQUIRE(balls.size() == 2);
        CHECK(balls[0].x * read.pixel / pixel == Near{2500});
        CHECK(balls[0].r * read.pixel / pixel == Near{20});
        CHECK(balls[0].x < file.experiment.scene.settings.width);
        CHECK(balls[0].color == Color{0x017ffe});
        CHECK((balls[0].pinned && !balls[1].pinned && !balls[0].friction));
        CHECK(balls[1].vx * read.pixel / read.frame / pixel == Near{120});
        CHECK(balls[1].mass * read.mass == Near{0.003});
        CHECK(balls[1].spin / read.frame == Near{6});
        CHECK((balls[1].friction == 0.25 && balls[1].layer == 2 && balls[1].mask == all_layers));
      }
    }
  }
  CHECK(python("from ase.io import read\nprint(*read('a.xyz').arrays['pinned'])") ==
        "True False\n");
}

TEST_CASE_FIXTURE(Program, "a file beats the built-in scene of its name") {
  const std::string listed = output("scenes");
  write("gas", plain_table);
  check_two_balls(output("run gas --frames 0 --state -"));
  CHECK(output("scenes") == listed);
  CHECK(refusal("run gas --frames 0 --stats gas") == Holds{"the input"});
  write("gas", "Buy more\n");
  CHECK(refusal("run gas --frames 0") == Holds{"hides the built-in scene"});
}

TEST_CASE("table: rows of statistics are no balls, and one warning names them all") {
  for (const std::string label : {"SD", "Std. dev.", "Min", "MAX", "Median", "Totals:"}) {
    INFO(label);
    const SceneFile file =
        parse_table("id,x,y,r\n1,100,200,10\nMean,100,200,10\n" + label + ",141,141,1.4\n", "t");
    CHECK(file.experiment.scene.balls.size() == 1);
    CHECK(file.warnings == Words{"totals or statistics are passed over, on line 3, 4"});
  }
}

TEST_CASE("table: a unit in the title is converted or refused") {
  const auto x_of = [](const std::string& text, const TableOptions& options = {}) {
    return parse_table(text, "t", options).experiment.scene.balls.at(0).x;
  };
  const std::string table = "x,y,r\n100,200,10\n";
  for (const char* title : {"# units: mm\n", "Positions (mm)\n", "Run 4\nAll lengths in mm.\n",
                            "# Units = kg, mm, s\n", "Positions [mm],,\n"}) {
    INFO(std::string(title));
    CHECK(x_of(title + table) == 10);
  }
  CHECK(x_of("x,y,r\n# in mm\n100,200,10\n") == 10);
  CHECK(x_of("# units: mm\n100 200 10\n", {.columns = "x,y,r"}) == 10);
  CHECK(x_of("Positions (mm)\nx (cm),y (cm),r (cm)\n100,200,10\n") == 100);
  CHECK(x_of("x,y,r,depth (mm)\n100,200,10,1\n") == 100);
  for (const char* title :
       {"Balls in air (m = 2)\n", "Time (s)\n", "Steel (5 mm)\n", "# units: px\n"})
    CHECK(x_of(title + table) == 100);
  CHECK_THROWS_WITH(x_of("# units: furlongs\n" + table), doctest::Contains("no known length"));
  CHECK_THROWS_WITH(x_of("Places (m), sizes (mm)\n" + table), doctest::Contains("both m and mm"));
}

TEST_CASE_FIXTURE(Program, "table: Ballpit's own trajectory reads back without a warning") {
  write("a.csv", plain_table);
  output("run a.csv --frames 0 --trajectory a.xyz");
  CHECK(attempt("run a.xyz --frames 0").err == "");
}

TEST_CASE_FIXTURE(Program, "table: a given radius that lacks its unit is blamed") {
  write("a.csv", "X (µm),Y (µm)\n10,20\n");
  CHECK(attempt("run a.csv --frames 0 --radius 2").err ==
        Holds{"the given radius needs a unit, as the table has units; write it as 2 um\n"});
}

}  // namespace
}  // namespace ballpit::testing
