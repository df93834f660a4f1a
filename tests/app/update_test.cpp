// check --update. A ball that starts at y = 100 falls 0.1 t² / 2: 180 px in 60 frames, at 6
// px/frame.
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

/// With each @ replaced by the next word.
std::string filled(std::string text, const Words& words) {
  for (const std::string& word : words) text.replace(text.find('@'), 1, word);
  return text;
}

constexpr const char* pinned_fall = R"(# value = 1, é
ball = [{ x = 100, y = 100, r = 10 }]
range = [{ name = "é²", x = 100, y = 280, r = 50 }]
expect = [{ frame = 60, range = "é²", measure = "balls", within = 0, value = @},{value=@,within=1,frame=60,ball=0,measure="y"},
	{ frame = 60, ball = 0, measure = "y", "value" = '@  cm', within = "1 mm" },  # value = 2
  { frame = 60, ball = 0, measure = "vy", value = "@m/s", within = 0.01 },
  { frame = 60, ball = 0, measure = "y", value = 2_80.5, within = 1 },
]
)";

TEST_CASE_FIXTURE(Program, "--update changes the failing values and no other byte") {
  const std::string before = filled(pinned_fall, {"0", "1_000", "1/2", "-1e1"});
  const std::string after = filled(pinned_fall, {"1", "280", "280", "3.6"});
  for (const std::string saved_as :
       {"text.encode()", "text.replace('\\n', '\\r\\n').encode('utf-8-sig')",
        "text.encode().replace(b'1, \\xc3\\xa9', b'1, \\xe9')",
        "text.replace('\\n', '\\r').encode()", "text.encode('utf-16')",
        "('\\ufeff' + text).encode('utf-16-be')"}) {
    CAPTURE(saved_as);
    write("a.toml", before), write("b.toml", after);
    CHECK(
        python(
            "for name in 'a.toml', 'b.toml':\n text = open(name).read()\n open(name, 'wb').write(" +
            saved_as + ")")
            .empty());
    const std::string said = output("check a.toml --update");
    CHECK(said == Holds{"new   a.toml: ball 0 y at 1 s: was 1/2  cm, now 280  cm\n"});
    CHECK(said.ends_with("\n1 passed, 0 failed, 4 updated\n"));
    CHECK(read("a.toml") == read("b.toml"));
    CHECK(files() == Words{"a.toml", "b.toml"});
  }
}

TEST_CASE_FIXTURE(Program, "--update leaves failing what has a reason, a limit or no measurement") {
  const std::string scene = R"(ball = [{ x = 100, y = 100, r = 10 }]
[[expect]]
frame = 60
ball = 0
measure = "y"
value = 1
within = 0.1
why = "theory"
[[expect]]
frame = 60
measure = "balls"
min = 2
[[expect]]
frame = 60
ball = 9
measure = "y"
value = 1
within = 0.1
[[expect]]
frame = 30
ball = 0
measure = "y"
within = 0.1
value = @)";
  write("a.toml", filled(scene, {"1"}));
  std::filesystem::create_symlink("a.toml", *this / "link.toml");
  const Result result = attempt("check link.toml --update --junit a.xml");
  CHECK(result.status == 1);
  CHECK(result.out.ends_with("was 1, now 145\n0 passed, 3 failed, 1 updated\n"));
  CHECK(read("a.toml") == filled(scene, {"145"}));
  CHECK(read("a.xml") == Holds{R"(tests="4" failures="3" errors="0")"});
}

TEST_CASE_FIXTURE(Program, "--update gives a bare 0 its unit, and an exact value all of its bits") {
  std::string scene =
      "units = {}\nball = [{ x = '1 m', y = '1 m', r = '1 cm' }]\nexpect = [\n"
      "{ frame = 60, ball = 0, measure = 'vy', value = 0, within = '1 mm/s' },\n";
  for (int frame = 1; frame <= 40; ++frame)
    scene += filled("{ frame = @, measure = 'kinetic', value = '-1 kg m²/s²', within = 0 },\n",
                    {std::to_string(frame)});
  write("a.toml", scene + "]");
  CHECK(output("check a.toml --update").ends_with("41 updated\n"));
  CHECK(read("a.toml") == Holds{"value = \"9.81 m/s\", within"});
  CHECK(read("a.toml") == Holds{" kg m²/s²'"});
  CHECK(read("a.toml") ==
        Holds{" mass px2/frame2'"});  // where no number of the unit has those bits
  CHECK(output("check a.toml").ends_with("41 passed, 0 failed\n"));
}

TEST_CASE_FIXTURE(Program, "--update finds the values all through a long file") {
  std::string scene = "ball = [{ x = 100, y = 100, r = 10 }]\n";
  for (int i = 0; i < 3; ++i)
    scene += "[[expect]]\nframe = 60\nball = 0\nmeasure = 'y'\nvalue = @\nwithin = 1\n" +
             std::string(300'000, '#') + "\n";
  write("a.toml", filled(scene, {"1", "280.5", "3"}));
  output("check a.toml --update");
  CHECK((read("a.toml") == filled(scene, {"280", "280.5", "280"})));
}

TEST_CASE_FIXTURE(Program, "--update says why it cannot, and leaves the file as it was") {
  const std::string scene = filled(pinned_fall, {"0", "0", "0", "0"}) + std::string(3000, '#');
  write("a.toml", scene);
  CHECK(refusal("check a.toml drop --update") == Holds{"built-in scene drop"});
  CHECK(refusal("check a.toml --update --set gravity=1") == Holds{"--set"});
  CHECK(refusal("check a.toml --update --seed 2") == Holds{"--seed"});
  CHECK(refusal("check /dev/stdin --update", {"sh", "-c", R"(cat a.toml | "$0" "$@")"}) ==
        Holds{"stream"});
  CHECK(refusal("check a.toml --update", {"prlimit", "--fsize=2000"}) ==
        Holds{"cannot be written"});
  CHECK(read("a.toml") == scene);
  CHECK(files() == Words{"a.toml"});

  const std::string escaped = filled(pinned_fall, {"0", "0", "0", "\\u0031"});
  write("a.toml", escaped);
  CHECK(refusal("check a.toml --update") == Holds{"escapes"});
  CHECK(read("a.toml") == escaped);
}

}  // namespace
}  // namespace ballpit::testing
