// Naming the ball that sets the pace for all.
#include "app/builtin_scenes.hpp"
#include "app/run.hpp"
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

/// A ball of mass 1 needs 10 steps a frame: 10 sqrt(2 spring) / pi is just under that.
std::string crowd_with(const std::string& balls, int count = 1200) {
  return "ball = [" + balls + "]\nfill = [{ r = 3, count = " + std::to_string(count) +
         " }]\nexpect = [{ frame = 1, measure = 'balls', min = 0 }]\n"
         "[world]\nspring = 4.93\ncontact_steps = 10\n";
}

TEST_CASE_FIXTURE(Program, "run check and sweep name a very light ball once") {
  write("a.toml", crowd_with("{ x = 9, y = 9, r = 3 }, { x = 29, y = 9, r = 3, mass = 0.01 }"));
  for (const std::string command :
       {"run a.toml --frames 2", "check a.toml", "sweep a.toml --frames 1 --vary gravity=0,0.1"}) {
    const Result result = attempt(command);
    CHECK(result.status == 0);
    CHECK(lines_of(result.err).size() == 1);
    CHECK(result.err == Holds{"ball 1 is so light that all the balls take 10 times as many steps; "
                              "raise its mass toward 1"});
  }
  CHECK(attempt("run a.toml --frames 1 --set ball.1.mass=1").err.empty());
  CHECK(attempt("run a.toml --frames 1 --units si").err == Holds{" kg"});
}

TEST_CASE_FIXTURE(Program, "a light ball is named only if it is rare and costs much") {
  const auto warning = [&](const std::string& text) {
    write("a.toml", text);
    const Result result = attempt("run a.toml --frames 2");
    CHECK(result.status == 0);
    return result.err;
  };
  const std::string light = "{ x = 9, y = 9, r = 3, mass = 0.01 }";
  CHECK(warning(crowd_with(light, 50)).empty());
  CHECK(warning(crowd_with("{ x = 9, y = 9, r = 3, mass = 0.01, pinned = true }")).empty());
  std::string many = light;
  for (int i = 2; i < 40; ++i) {
    many += ", { y = 9, r = 3, mass = 0.02, x = " + std::to_string(9 * i) + " }";
    if (i == 3) CHECK(warning(crowd_with(many)) == Holds{"ball 0 and 2 more are so light"});
  }
  CHECK(warning(crowd_with(many)).empty());
  CHECK(warning("emitter = [{ x = 9, y = 9, r = 3, mass = 0.01, rate = 1, limit = 1 }]\n" +
                crowd_with("")) == Holds{"ball 1200 is so light"});
}

TEST_CASE("too many substeps are blamed on the lightest ball, with a mass that will do") {
  // 10 sqrt(2 * 4.93 / 1e-6 / 0.25) / pi is 19,990 steps, just under twice the limit.
  Scene scene{.settings = {.spring = 4.93, .contact_steps = 10},
              .balls = {{.x = 99, .y = 99}, {.x = 299, .y = 99, .mass = 0.25e-6}}};
  CHECK(refusal_of([&] { const World world(scene); }) ==
        Holds{"make ball 1, the lightest, 4 times as heavy"});
  scene.balls[1].mass *= 4;
  World world(scene);
  CHECK(refusal_of([&] { world.add(Ball{.x = 499, .y = 99, .mass = 0.25e-6}); }) ==
        Holds{"ball 2, the lightest"});
  CHECK(refusal_of([&] { world.add(Emitter{.mass = 0.25e-6}); }) == Holds{"of emitter 0"});
  CHECK(refusal_of([&] { world.add(Link{.ball = 0, .other = 1, .spring = 100}); }) ==
        Holds{"ball 1, the lightest"});
}

TEST_CASE("no scene of the gallery has a light ball at the ends of its sliders") {
  for (const app::BuiltinScene& scene : app::builtin_scenes()) {
    if (scene.name == "avalanche") continue;  // slow to load, and all of one mass
    const std::string name(scene.name);
    const app::SceneFile file = app::load_scene(name);
    const auto check = [&](app::SceneFile changed) {
      for (const app::Warning& warning : app::Run(std::move(changed), {}).warnings())
        FAIL_CHECK(name << ": " << warning.text);
    };
    check(file);
    for (const Slider& slider : file.experiment.view.sliders) {
      for (const std::optional<double> end : {slider.min, slider.max}) {
        if (!end) continue;
        app::SceneFile changed = file;
        override_settings(changed.experiment, {{slider.key, *end}});
        check(std::move(changed));
      }
    }
  }
}

}  // namespace
}  // namespace ballpit::testing
