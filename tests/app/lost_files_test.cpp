// No output loses a file: not an input, a scene, a log or another output.
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

const std::string falling_scene =
    "# One ball.\nball = [{ x = 640, y = 100, r = 20 }]\n"
    "expect = [{ frame = 1, measure = 'balls', min = 1 }]\n";
const std::string falling_table = "x,y,r\n640,100,20\n";

Words redirecting(const std::string& streams) {
  return {"sh", "-c", R"(exec "$0" "$@" )" + streams};
}

TEST_CASE_FIXTURE(Program, "no output replaces an input under any of its names") {
  write("d.toml", falling_scene);
  write("t.csv", falling_table);
  for (const std::string input : {"d.toml", "t.csv"}) {
    std::filesystem::create_symlink(input, *this / (input + ".png"));
    std::filesystem::create_hard_link(*this / input, *this / (input + ".gif"));
    const std::string start = "run " + input + " --frames 1 ";
    for (const std::string flag : {"--stats ", "--events ", "--trajectory "}) {
      for (const std::string& name : {input, "../work/" + input, input + ".png", input + ".gif"})
        CHECK(refusal(start + flag + name) == Holds{"the input " + input});
    }
    CHECK(refusal(start + "--image " + input + ".png") == Holds{"the input"});
    CHECK(refusal(start + "--video " + input + ".gif") == Holds{"the input"});
    CHECK(refusal("check " + input + " --junit " + input) == Holds{"the input"});
    for (const std::string& words :
         {start, start + "--save -", start + "--state -", "check " + input,
          "sweep " + input + " --frames 1 --vary seed=1"})
      CHECK(refusal(words, redirecting(">>" + input)) == Holds{"the input"});
  }
  CHECK(refusal("run d.toml --frames 1 --state d.toml") == Holds{"the input"});
  CHECK(refusal("run t.csv --frames 1 --save t.csv.png") == Holds{"the input"});
  CHECK(refusal("check . --junit d.toml") == Holds{"the input"});
  CHECK(read("d.toml") == falling_scene);
  CHECK(read("t.csv") == falling_table);
  CHECK(files().size() == 6);
}

TEST_CASE_FIXTURE(Program, "only a scene replaces a scene") {
  std::string utf16 = "\xff\xfe";
  for (const char c : falling_scene) utf16 += {c, '\0'};
  write("b.toml", falling_scene);
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
           {"a.toml", falling_scene},
           {"TYPO.TOML", "[wrld"},
           {"no-ending", falling_scene},
           {"long.bak", "#" + std::string(9000, '-') + "\n" + falling_scene},
           {"wide", utf16}}) {
    write(name, text);
    CHECK(refusal("check --junit " + name + " b.toml") == Holds{"the scene in " + name});
    CHECK(refusal("run b.toml --frames 1 --state " + name) == Holds{"the scene in " + name});
    CHECK(read(name) == text);
    output("run b.toml --frames 1 --save " + name);
    CHECK(hash("b.toml --frames 1") == hash("/dev/stdin --frames 0", redirecting("<" + name)));
  }
}

TEST_CASE_FIXTURE(Program, "a scene and a table can be renewed and old outputs replaced") {
  write("d.toml", "ball = [{ x = 640, y = 100, r = 20, color = '#ff0000' }]\n");
  write("t.csv", falling_table);
  const std::string later = hash("d.toml --frames 60");
  output("run d.toml --frames 60 --save d.toml");
  CHECK(hash("d.toml --frames 0") == later);
  output("run t.csv --frames 60 --set gravity=0 --state t.csv");
  CHECK(read("t.csv").starts_with("id,x,y,"));
  for (int round = 0; round < 2; ++round) {
    output(
        "run drop --frames 1 --stats a.csv --trajectory a.xyz --events /dev/null --state "
        "/dev/null");
    output("check drop --junit a.xml");
  }
}

TEST_CASE_FIXTURE(Program, "an input is not renewed if any of it would be lost") {
  const auto check_kept = [&](const std::string& name, const std::string& text,
                              const std::string& flag, const std::string& cause) {
    write(name, text);
    const Result result = attempt("run " + name + " --frames 1 " + flag + " " + name);
    CHECK(result.status == 2);
    CHECK(result.err == Holds{cause});
    CHECK(read(name) == text);
  };
  check_kept("t.csv", "x,y,r,note\n640,100,20,mine\n", "--state", "lose 'note'");
  check_kept("t.csv", "Monday's run\n" + falling_table, "--state", "t.csv:1: ");
  check_kept("t.csv", falling_table + "# by eye\n", "--state", "t.csv:3: ");
  check_kept("t.xyz", output("run drop --frames 2 --trajectory -"), "--state", "t.xyz:1: ");
  check_kept("d.toml", "title = '#'\n" + falling_scene, "--save", "d.toml:2: ");
  for (const std::string units : {"", " --units si"}) {
    output("run classic --frames 9 --state own.csv" + units);
    output("run own.csv --frames 9 --state own.csv" + units);
  }
}

TEST_CASE_FIXTURE(Program, "a log that starts with a comment is no scene") {
  write("log", "# Monday\n");
  output("scenes", redirecting(">>log"));
  CHECK(read("log") == "# Monday\n" + output("scenes"));
}

TEST_CASE_FIXTURE(Program, "two outputs cannot share a file under any of its names") {
  std::filesystem::create_symlink("new.csv", *this / "dangling");
  std::filesystem::create_symlink("here/dangling", *this / "chain");
  std::filesystem::create_directory_symlink(".", *this / "here");
  write("old.csv", "old");
  std::filesystem::create_hard_link(*this / "old.csv", *this / "twin.csv");
  const Words before = files();
  for (const std::string outputs :
       {"new.csv --events dangling", "chain --events here/new.csv", "chain --events dangling",
        "old.csv --events twin.csv", "- --events /dev/fd/1", "../out --json"})
    CHECK(refusal("run drop --frames 1 --stats " + outputs) == Holds{"both write to"});
  CHECK(files() == before);
  output("run drop --frames 1 --stats chain");
  CHECK(lines_of(read("new.csv")).size() == 3);
  CHECK(std::filesystem::is_symlink(*this / "chain"));
}

TEST_CASE_FIXTURE(Program, "a loop of links is refused and left alone") {
  std::filesystem::create_symlink("loop", *this / "loop");
  CHECK(refusal("run drop --frames 1 --stats loop") == Holds{"symbolic links"});
  CHECK(std::filesystem::is_symlink(*this / "loop"));
}

TEST_CASE_FIXTURE(Program, "an open stream is written where it stands") {
  const std::string rows = output("run drop --frames 2 --stats -");
  std::filesystem::create_symlink("/dev/stdout", *this / "link");
  for (const auto& [name, streams] :
       std::vector<std::pair<std::string, std::string>>{{"/dev/stderr", "2>>log"},
                                                        {"/dev/fd/1", ">>log"},
                                                        {"/dev/fd/7", "7>>log"},
                                                        {"/proc/self/fd/3", "3>>log"},
                                                        {"link", ">>log"}}) {
    write("log", "earlier\n");
    output("run drop --frames 2 --stats " + name, redirecting(streams));
    CHECK(read("log") == "earlier\n" + rows);
  }
  CHECK(output("check drop --junit /dev/stdout").starts_with("<?xml"));
}

TEST_CASE_FIXTURE(Program, "a stream that is not open for writing is refused") {
  write("log", "earlier\n");
  const std::string start = "run drop --frames 1 --state a.csv --stats ";
  CHECK(refusal(start + "/dev/fd/3", redirecting("3>&-")) == Holds{"/dev/fd/3"});
  CHECK(refusal(start + "/dev/stdin", redirecting("<log")) == Holds{"/dev/stdin"});
  CHECK(refusal(start + "-", redirecting(">&-")) == Holds{"standard output"});
  CHECK(read("log") == "earlier\n");
  CHECK(files() == Words{"log"});
}

TEST_CASE_FIXTURE(Program, "a warning with nowhere to go spoils no output") {
  write("outside.csv", "x,y,r\n-150,900,10\n");
  const Result open = attempt("run outside.csv --frames 2 --stats -");
  REQUIRE(open.err == Holds{"warning"});
  for (const std::string streams : {"2>&-", "<&- >&- 2>&-", "2>/dev/full"}) {
    output("run outside.csv --frames 2 --stats a.csv --events b.csv", redirecting(streams));
    CHECK(read("a.csv") == open.out);
    CHECK(read("b.csv") == "time,event,range,ball\n");
  }
}

}  // namespace
}  // namespace ballpit::testing
