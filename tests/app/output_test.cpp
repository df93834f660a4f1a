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

}  // namespace
}  // namespace ballpit::testing
