// A scene says what it asks for and will not get, and is otherwise silent.
#include "ballpit/io/builtin_scenes.hpp"
#include "ballpit/io/scene_file.hpp"
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

const std::string listed_ball = "ball = [{ x = 9, y = 9, r = 5 }]\n";

Words warnings_about(const std::string& text) { return parse_scene_file(text, "a.toml").warnings; }

TEST_CASE("a key with no effect, or a thing outside the box, is named with its line") {
  const std::string segment = "segment = [{ from = [0, 9], to = [9, 9], ";
  const std::string emitter = "emitter = [{ x = 50, y = 50, ";
  const std::string fill = "fill = [{ count = 3, ";
  const std::string link = "link = [{ ball = 0, anchor = [9, 99], ";
  const std::string edit = "edit = [{ frame = 1, ";
  for (const auto& [entry, cause] : std::vector<std::pair<std::string, std::string>>{
           {"world = { seed = 2 }", "seed"},
           {"ball = [{ x = 1286, y = 9, r = 5 }]", "outside"},
           {"ball = [{ x = 9, y = -6, r = 5, pinned = true }]", "outside"},
           {"ball = [{ x = 9, y = 9, r = 5, pinned = true, spin = 1 }]", "never moves"},
           {"ball = [{ x = 9, y = 9, r = 5, pinned = true, bounce = 1 }]", "restitution"},
           {fill + "to = [1281, 700] }]", "outside"},
           {fill + "pinned = true, vx = 1 }]", "never moves"},
           {fill + "pitch = 30 }]", "pitch"},
           {fill + "jitter = 3 }]", "jitter"},
           {fill + "shuffle = true }]", "shuffle"},
           {fill + "mass = 3, density = 1 }]", "density"},
           {fill + "color = '#fff', stripes = 2 }]", "stripes"},
           {fill + "whole_radii = true }]", "r_max"},
           {fill + "skip_occupied = true }]", "skip_occupied"},
           {fill + "omit = '1, 3' }]", "omit"},
           {"fill = [{ count = 0 }]", "count"},
           {"emitter = [{ x = 50, y = 721 }]", "outside"},
           {emitter + "rate = 0 }]", "rate"},
           {emitter + "limit = 0 }]", "limit"},
           {emitter + "pause = 9 }]", "add wave"},
           {emitter + "wave = 9 }]", "add pause"},
           {emitter + "wave = 9, pause = 9, limit = 9 }]", "raise limit"},
           {"segment = [{ from = [-9, 9], to = [-1, 99] }]", "outside"},
           {segment + "period = 9 }]", "period"},
           {segment + "pivot = [0, 0] }]", "add spin"},
           {segment + "belt = 1 }]", "friction"},
           {segment + "mask = 0 }]", "mask"},
           {"arc = [{ x = -10, y = 9, r = 9 }]", "outside"},
           {"arc = [{ x = 9, y = 9, r = 9, start = 90 }]", "sweep"},
           {"range = [{ x = -10, y = 9, r = 9 }]", "outside"},
           {"range = [{ x = 9, y = 9, r = 9, follow = 0 }]", "follow"},
           {"range = [{ x = 9, y = 9, r = 9, mask = 0 }]", "mask"},
           {link + "damping = 1 }]", "add spring"},
           {link + "spring = 0 }]", "never pulls"},
           {edit + "add_ball = { x = 9, y = 999, r = 5 } }]", "outside"},
           {edit + "add_emitter = { x = 9, y = 9, pause = 5 } }]", "add wave"},
           {edit + "change_ball = { id = 0, y = 999 } }]", "outside"},
           {edit + "change_ball = { id = 0 } }]", "only an id"},
           {edit + "kick = { ball = 0 } }]", "impulse"},
           {edit + "kick = { ball = 0, x = 1 } }]\nball = [{ x = 9, y = 9, r = 5, pinned = true }]",
            "unpin"},
           {edit + "hand = { push = 1 } }]", "add r"},
           {edit + "hand = { r = 9 } }]", "add push"},
           {"view = { ghost_name = 'Moon' }", "ghost"},
           {"view = { tension = true }", "links"},
           {"mark = [{ ball = 0 }]", "shows nothing"}}) {
    const std::string text = "\n" + entry;
    CAPTURE(text);
    const Words warnings = warnings_about(text);
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0].starts_with("a.toml:2: "));
    CHECK(warnings[0] == Holds{cause});
  }
}

TEST_CASE("one warning counts all the entries with its fault") {
  const std::string emitter = "[[emitter]]\nx = -1\ny = 9\n";
  const Words warnings = warnings_about(emitter + emitter + emitter);
  REQUIRE(warnings.size() == 1);
  CHECK(warnings[0].ends_with("(and 2 more)"));
}

TEST_CASE_FIXTURE(Program, "there is no warning where something gives the key its effect") {
  const std::string belt = "segment = [{ from = [0, 9], to = [9, 9], belt = 1 }]\n";
  const std::string far = "emitter = [{ x = 1500, y = 9 }]\n";
  for (const std::string& scene :
       {belt + "ball = [{ x = 9, y = 9, r = 5, friction = 1 }]",
        belt + "edit = [{ frame = 9, set = { friction = 1 } }]",
        belt + "slider = [{ key = 'friction' }]", belt + "view = { ghost = 'friction=1' }",
        far + "edit = [{ frame = 0, set = { width = 2000 } }]",
        std::string("segment = [{ from = [-9, 0], to = [-9, 720], vx = 1 }]")})
    CHECK_MESSAGE(warnings_about(scene).empty(), scene);
  write("a.toml", belt + far);
  CHECK(lines_of(attempt("run a.toml --frames 0").err).size() == 2);
  CHECK(attempt("run a.toml --frames 0 --set friction=1 --set width=2000").err == "");
}

TEST_CASE_FIXTURE(Program, "the gallery and what Ballpit saves raise no warning") {
  for (const BuiltinScene& scene : builtin_scenes()) {
    const Words warnings = warnings_about(std::string(scene.text));
    CHECK_MESSAGE(warnings.empty(), warnings.at(0));
  }
  const std::string rod = listed_ball + "link = [{ ball = 0, anchor = [9, 99], damping = 1 }]";
  const Experiment experiment = parse_scene_file(rod, "a.toml").experiment;
  CHECK(warnings_about(experiment_text(experiment, WorldKeys::changed)).empty());
  write("a.toml", rod);
  CHECK(warnings_about(output("run a.toml --frames 9 --save -")).empty());
}

}  // namespace
}  // namespace ballpit::testing
