// Outputs when things go wrong, and progress.
#include <csignal>
#include <thread>
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

TEST_CASE_FIXTURE(Program, "a full disk is an error") {
  for (const std::string flag : {"--state", "--stats", "--save", "--trajectory"}) {
    CHECK(refusal("run classic --frames 5 " + flag + " /dev/full") == Holds{"No space left"});
  }
  CHECK(refusal("run classic --frames 5 --json", {"sh", "-c", R"(exec "$0" "$@" >/dev/full)"}) ==
        Holds{"No space left"});
}

TEST_CASE_FIXTURE(Program, "an output that cannot be finished leaves the old file") {
  write("a.toml", "old");
  CHECK(refusal("run classic --frames 5 --save a.toml", {"prlimit", "--fsize=2000"}) ==
        Holds{"a.toml"});
  CHECK(read("a.toml") == "old");
  CHECK(files() == Words{"a.toml"});
}

TEST_CASE_FIXTURE(Program, "Ctrl+C leaves whole rows and the old file") {
  write("old.csv", "old");
  const pid_t process =
      start(command("run classic --frames 1e9 --stats old.csv --state state.csv"));
  const auto rows_written = [&] {
    return std::ranges::any_of(files(),
                               [&](const std::string& name) { return read(name).size() > 10'000; });
  };
  while (!rows_written()) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  kill(process, SIGINT);
  CHECK(finish(process).status == 130);
  CHECK(read("old.csv") == "old");
  REQUIRE(files() == Words{"old.csv", "old.partial.csv"});
  const std::string rows = read("old.partial.csv");
  CHECK(rows.ends_with('\n'));
  CHECK(split(lines_of(rows).back(), ',').size() == 18);
}

TEST_CASE_FIXTURE(Program, "an error in mid-run keeps the rows so far over no other file") {
  write("a.toml", "ball = [{ x = 640, y = 100, r = 20 }]\nedit = [{ frame = 5, remove_ball = 9 }]");
  const std::string rows = output("run a.toml --frames 4 --stats -");
  const std::string failing = "run a.toml --frames 9 --stats ";
  for (const std::string name : {"a.csv", "a.partial.csv", "a.partial-2.csv"}) {
    const Result result = attempt(failing + "a.csv --state state.csv");
    CHECK(result.status == 2);
    CHECK(result.err == Holds{"a.toml:2"});
    REQUIRE(result.err == Holds{"so far are in " + name});
    CHECK(read(name) == rows);
  }
  CHECK(files().size() == 4);
  CHECK(attempt(failing + "-").out == rows);
}

TEST_CASE_FIXTURE(Program, "a failed output does not take the rows with it") {
  const std::string rows = output("run classic --frames 500 --stats -");
  CHECK(attempt("run classic --frames 500 --stats all.csv --state /dev/full").status == 2);
  CHECK(read("all.csv") == rows);
  for (const std::size_t room : {3000U, 70'000U}) {
    const std::string name = std::to_string(room);
    CHECK(attempt("run classic --frames 500 --stats " + name, {"prlimit", "--fsize=" + name})
              .status == 2);
    CHECK(read(name) == rows.substr(0, rows.rfind('\n', room - 1) + 1));
  }
}

TEST_CASE_FIXTURE(Program, "a long run shows the time left on a terminal") {
  CHECK(python(R"(
import os, pty, subprocess
ours, theirs = pty.openpty()
run = subprocess.Popen([')" BALLPIT_PROGRAM
               R"(', 'run', 'classic', '--frames', '1e9'], stderr=theirs)
print(os.read(ours, 200))
run.kill())") == Holds{"left"});
}

TEST_CASE_FIXTURE(Program, "an MP4 states its colours, and is converted by that matrix") {
  write("a.toml", "ball = [{ x = 640, y = 360, r = 300, color = '#e02010', pinned = true }]");
  output("run a.toml --frames 1 --size 320x180 --video a.mp4 --image a.png");
  CHECK(run({"ffprobe", "-v", "error", "-of", "csv=p=0", "-show_entries",
             "stream=color_range,color_space,color_transfer,color_primaries", "a.mp4"})
            .out == "tv,bt709,iec61966-2-1,bt709\n");
  const auto pixel_of = [&](const std::string& name, const std::string& format) {
    const std::string bytes = run({"ffmpeg", "-i", name, "-frames:v", "1", "-vf",
                                   "crop=2:2:160:120", "-pix_fmt", format, "-f", "rawvideo", "-"})
                                  .out;
    return std::vector<unsigned char>(bytes.begin(), bytes.end());
  };
  const auto rgb = pixel_of("a.png", "rgb24");
  const auto yuv = pixel_of("a.mp4", "yuv420p");
  // BT.709. By BT.601 this red's luma would be 14 higher.
  const double luma = 0.2126 * rgb.at(0) + 0.7152 * rgb.at(1) + 0.0722 * rgb.at(2);
  CHECK(yuv.at(0) == Near{16 + luma * 219 / 255, 3});
  CHECK(yuv.at(4) == Near{128 + (rgb[2] - luma) / 1.8556 * 224 / 255, 3});
  CHECK(yuv.at(5) == Near{128 + (rgb[0] - luma) / 1.5748 * 224 / 255, 3});
}

}  // namespace
}  // namespace ballpit::testing
