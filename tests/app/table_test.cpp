// Tables of balls as other programs write them.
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
  CHECK(said == Holds{"columns passed over: 'id', 'type', 'z', 'fx'\n"});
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

}  // namespace
}  // namespace ballpit::testing
