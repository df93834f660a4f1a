// ballpit run: its flags and data outputs.
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

const std::string drop = "[[ball]]\nx = 640\ny = 100\nr = 20\ncolor = \"#e4572e\"\n";

TEST_CASE_FIXTURE(Program, "help and version") {
  CHECK(output("--version") == Holds{"ballpit 2."});
  CHECK(output("--version").ends_with(std::string(" (SIMD: ") + simd_target() + ")\n"));
  for (const char* word : {"run", "check", "sweep", "scenes", "--paused", "contact_steps"})
    CHECK(output("--help") == Holds{word});
  CHECK(output("run --help") == Holds{"--trajectory"});
}

TEST_CASE_FIXTURE(Program, "a wrong flag or value is named") {
  for (const auto& [arguments, named] : std::vector<std::pair<std::string, std::string>>{
           {"run classic", "--frames"},
           {"run classic --frmes 3", "'--frames'"},
           {"run classic --frames -1", "--frames is -1"},
           {"run classic --frames 2.5", "--frames is 2.5"},
           {"run clasic --frames 1", "'classic'"},
           {"run gone.toml --frames 1", "gone.toml"},
           {"swep classic --frames 1", "'sweep'"},
           {"run classic --frames 1 --every 0", "--every"},
           {"run classic --frames 1 --threads 0", "--threads"},
           {"run classic --frames 1 --seed x", "--seed x"},
           {"run classic --frames 1 --set gravty=1", "'gravity'"},
           {"run classic --frames 1 --set gravity", "KEY=VALUE"},
           {"run classic --frames 1 --set gravity=nan", "NaN"},
           {"run classic --frames 1 --set rule=exact", "accurate"},
           {"run classic --frames 1 --set contact_steps=3", "at least 4"},
           {"run classic --frames 1 --image a.jpg", ".png"},
           {"run classic --frames 1 --json --state -", "standard output"},
           {"run classic --frames 1 --state no/a.csv", "no/a.csv"},
           {"run classic --frames 1 --save a.csv", "--state"},
           {"scenes nothing", "classic"}}) {
    CHECK(refusal(arguments) == Holds{named});
  }
  CHECK(files().empty());
}

TEST_CASE_FIXTURE(Program, "with no display the window points to run") {
  // Wayland looks in the runtime folder even when nothing names a display.
  Words bare =
      split("env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER -u XDG_RUNTIME_DIR", ' ');
  CHECK(refusal("", bare) == Holds{"ballpit run"});
  bare.push_back("XDG_RUNTIME_DIR=" + *this / "");
  CHECK(refusal("", bare) == Holds{"ballpit run"});
}

TEST_CASE_FIXTURE(Program, "json holds every measure") {
  write("drop.toml", drop);
  write("out.json", output("run drop.toml --frames 60 --set gravity=0.2 --json"));
  CHECK(python("import json; d = json.load(open('out.json')); print(*d); print(d['frame'], "
               "round(d['kinetic'], 6), round(d['energy'], 6))") ==
        "frame balls contacts substeps kinetic potential elastic energy dissipated work error "
        "momentum_x momentum_y speed_rms speed_max overlap_mean overlap_max pressure hash "
        "step_ms\n60 72.0 124.0\n");
}

TEST_CASE_FIXTURE(Program, "the seed decides the run and the thread count does not") {
  CHECK(hash("classic --frames 50 --seed 2") == hash("classic --frames 50 --set seed=2"));
  CHECK(hash("classic --frames 50 --seed 2") != hash("classic --frames 50"));
  CHECK(hash("avalanche --frames 2 --threads 1") == hash("avalanche --frames 2 --threads 3"));
  CHECK(output("run classic --frames 50") == Holds{hash("classic --frames 50")});
}

TEST_CASE_FIXTURE(Program, "state loads again as a table of balls") {
  write("drop.toml", drop);
  CHECK(output("run drop.toml --frames 0 --state -") ==
        "id,x,y,vx,vy,r,mass,spin,color\n0,640,100,0,0,20,1,0,#e4572e\n");
  output("run classic --frames 30 --state half.csv");
  CHECK(output("run half.csv --frames 30 --set rule=classic --set contact_steps=9 --state -") ==
        output("run classic --frames 60 --state -"));
}

TEST_CASE_FIXTURE(Program, "stats has a row every N frames") {
  const Words rows = lines_of(output("run classic --frames 20 --stats - --every 10"));
  REQUIRE(rows.size() == 4);
  CHECK(rows[0].starts_with("frame,balls,contacts,"));
  CHECK(rows[1].starts_with("0,50,"));
  CHECK(rows[3].starts_with("20,50,"));
}

TEST_CASE_FIXTURE(Program, "events keep a range's name as text") {
  write("a.toml", R"(world = { gravity = 0 }
ball = [{ x = 580, y = 360, r = 2, vx = 120 }]
range = [{ name = "=1+1,\"é\"", x = 640, y = 360, r = 20 }])");
  output("run a.toml --frames 1 --events events.csv");
  CHECK(python("import csv\nfor r in csv.DictReader(open('events.csv')): "
               "print(round(float(r['time']), 4), r['event'], r['range'], r['ball'])") ==
        "0.3167 enter '=1+1,\"é\" 0\n0.6833 leave '=1+1,\"é\" 0\n");
}

TEST_CASE_FIXTURE(Program, "balls outside the box get a warning") {
  write("a.toml", "ball = [{ x = 1500, y = 900, r = 10 }]");
  CHECK(attempt("run a.toml --frames 1").err == Holds{"--set width"});
  CHECK(attempt("run a.toml --frames 1 --set width=2000 --set height=1000").err.empty());
}

TEST_CASE_FIXTURE(Program, "set wins over an edit at the first frame") {
  write("a.toml", drop + "[[edit]]\nframe = 0\nset = { gravity = 0.5 }");
  CHECK(output("run a.toml --frames 9 --set gravity=0 --json") == Holds{R"("kinetic": 0,)"});
}

TEST_CASE_FIXTURE(Program, "ASE reads the trajectory") {
  write("drop.toml", drop);
  output("run drop.toml --frames 60 --every 30 --trajectory t.xyz");
  CHECK(python("from ase.io import read\nfor a in read('t.xyz', ':'): "
               "print(*a.positions[0].round(6), a.arrays['radius'][0], a.cell[0][0])") ==
        "640.0 100.0 0.0 20.0 1280.0\n640.0 145.0 0.0 20.0 1280.0\n640.0 280.0 0.0 20.0 1280.0\n");
}

TEST_CASE_FIXTURE(Program, "the image shows the last frame") {
  write("drop.toml", drop);
  output("run drop.toml --frames 60 --image a.png");
  const std::string rgb =
      run({"ffmpeg", "-i", "a.png", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"}).out;
  REQUIRE(rgb.size() == 1280 * 720 * 3);
  const auto pixel = [&](std::size_t x, std::size_t y) {
    return rgb.substr(3 * (1280 * y + x), 3);
  };
  CHECK(pixel(640, 280) == "\xe4\x57\x2e");
  CHECK(pixel(640, 100) == pixel(0, 0));
}

TEST_CASE_FIXTURE(Program, "a video lasts as long as the run whatever its name") {
  for (const std::string name : {"$(touch${IFS}x);'a'%d.gif", "concat:b.mp4"}) {
    output("run classic --frames 60 --size 161x91 --video " + name);
    write("copy", read(name));
    const Result probe =
        run({"ffprobe", "-show_entries", "format=duration", "-of", "csv=p=0", "copy"});
    CHECK(std::stod(probe.out) == Near{1, 0.06});
  }
  CHECK(files().size() == 3);
}

TEST_CASE_FIXTURE(Program, "without ffmpeg a video says how to get it") {
  CHECK(refusal("run classic --frames 1 --video a.gif", {"env", "PATH=/nowhere"}) ==
        Holds{"install ffmpeg"});
  CHECK(files().empty());
}

}  // namespace
}  // namespace ballpit::testing
