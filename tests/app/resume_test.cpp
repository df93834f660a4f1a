// A saved run's probes and expectations come out as those of the unbroken run.
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

// Ball 0 swings with a period of 2 pi sqrt(m / k) = 12.57 frames. Ball 1 rests on the segment until
// it is removed. Ball 2 is thrown up: y = 300 - t + t² / 20, which is least, 295, at frame 10.
const std::string measured_scene = R"(
ball = [{ x = 310, y = 100, r = 5 }, { x = 600, y = 495, r = 5 }, { x = 900, y = 300, r = 5, vy = -1 }]
link = [{ ball = 0, anchor = [200, 100], length = 100, spring = 0.25 }]
segment = [{ from = [500, 500], to = [700, 500] }]
edit = [{ frame = 20, remove_ball = 1 }]
probe = [
  { ball = 2, measure = "height", take = "max" },
  { ball = 0, measure = "vx", take = "period" },
  { ball = 0, measure = "x", take = "period", smooth = 3 },
  { ball = 0, measure = "x", take = "max", smooth = 4 },
  { ball = 0, measure = "x", smooth = 7 },
  { ball = 1, measure = "y", smooth = 1000 },
  { segment = 0, measure = "force" },
]
expect = [
  { ball = 2, measure = "height", take = "max", since = 0, frame = 40, value = 425, within = 1e-9 },
  { ball = 2, measure = "vy", since = 4, frame = 36, value = 1, within = 1e-9 },
  { ball = 2, measure = "vy", since = 4, frame = 16, value = 0, within = 1e-9 },
  { ball = 0, measure = "vx", take = "period", since = 2, frame = 40, value = 12.57, within = 0.3 },
  { segment = 0, measure = "force", frame = 15, value = 0.1, within = 1e-6 },
  { segment = 0, measure = "force", since = 5, frame = 19, value = 0.1, within = 1e-6 },
  { ball = 2, measure = "y", frame = 10, value = 295, within = 1e-9 },
  { ball = 2, measure = "y", frame = 10, min = 296 },
  { ball = 1, measure = "y", take = "max", since = 10, frame = 30, min = 0 },
]
)";

TEST_CASE_FIXTURE(Program, "a run saved at any frame gives the same verdicts and probes") {
  write("a.toml", measured_scene);
  const std::string verdicts = attempt("check a.toml").out;
  REQUIRE(verdicts == Holds{"\n7 passed, 2 failed\n"});
  const Words rows = lines_of(output("run a.toml --frames 45 --stats -"));
  const auto check_from = [&](int frame) {
    CAPTURE(frame);
    const Result result = attempt("check a.toml");
    CHECK(result.out == verdicts);
    CHECK(result.err == "");
    const Words rest =
        lines_of(output("run a.toml --stats - --frames " + std::to_string(45 - frame)));
    CHECK(Words(rest.begin() + 1, rest.end()) == Words(rows.begin() + 1 + frame, rows.end()));
  };
  for (int frame = 0; frame < 45; ++frame) {
    output("run a.toml --save a.toml --frames " + std::to_string(std::min(frame, 1)));
    check_from(frame);
  }
  for (int frame = 0; frame < 45; frame += 5) {
    write("a.toml", measured_scene);
    output("run a.toml --save a.toml --frames " + std::to_string(frame));
    output("run a.toml --save a.toml --frames 0");
    check_from(frame);
  }
}

TEST_CASE_FIXTURE(Program,
                  "what was read so far serves only the expectation that it was read for") {
  write("a.toml", "expect = [{ measure = 'balls', since = 2, frame = 9, max = 0 }]");
  const std::string saved = output("run a.toml --frames 5 --save -");
  for (const auto& [from, to, cause] : std::vector<std::array<std::string, 3>>{
           {"since = 2", "since = 3", "in the past"},
           {"measure = \"balls\"", "measure = \"energy\"", "in the past"},
           {"all: 2 4", "all: 2 x", "so_far"},
           {"all: 2 4", "all: 2 4 4", "so_far"}}) {
    write("b.toml", std::string(saved).replace(saved.find(from), from.size(), to));
    CHECK(attempt("check b.toml").err == Holds{cause});
  }
}

}  // namespace
}  // namespace ballpit::testing
