// What the gallery's lessons claim, over the ranges of their sliders.
#include <array>
#include <cmath>

#include "ballpit/io/builtin_scenes.hpp"
#include "ballpit/io/scene_file.hpp"
#include "tests/support/program.hpp"

namespace ballpit::testing {
namespace {

struct Lesson : Program {
  /// A column of the balls' last state, in SI if the scene is.
  [[nodiscard]] std::vector<double> column(const std::string& arguments,
                                           const std::string& heading) const {
    const Result result = attempt("run " + arguments + " --threads 1 --state -");
    REQUIRE(result.status == 0);
    CHECK(result.err.empty());
    const Words rows = lines_of(result.out);
    const Words headings = split(rows.at(0), ',');
    const auto at =
        static_cast<std::size_t>(std::ranges::find(headings, heading) - headings.begin());
    std::vector<double> values;
    for (std::size_t i = 1; i < rows.size(); ++i)
      values.push_back(std::stod(split(rows[i], ',').at(at)));
    return values;
  }
};

std::string setting(const std::string& key, double value, const std::string& unit = "") {
  return " --set " + key + "=" + std::to_string(value) + unit;
}

TEST_CASE_FIXTURE(Lesson, "lessons: the pucks part as theory says for any masses and restitution") {
  for (const auto& [a, b] : {std::pair{0.5, 5.0}, {5.0, 0.5}, {1.0, 1.0}}) {
    for (const double e : {0.0, 0.3, 1.0}) {
      const std::string run = "collision --set ball.0.x=1.35m --frames 15 --units si" +
                              setting("ball.0.mass", a, "kg") + setting("ball.1.mass", b, "kg") +
                              setting("ball.0.restitution", e);
      CAPTURE(run);
      const std::vector<double> v = column(run, "vx (m/s)");
      CHECK(std::abs(a * v.at(0) + b * v.at(1) - a) < 1e-6);
      // The damper cannot give less than 0.015.
      CHECK(std::abs(v[1] - v[0] - e) < (e == 0 ? 0.02 : 0.005));
    }
  }
}

TEST_CASE_FIXTURE(Lesson, "lessons: the throw's range is 2 vx v_up / g on the Earth and the Moon") {
  for (const double g : {9.81, 1.62}) {
    for (const auto& [forward, up] : {std::pair{3.0, 4.0}, {3.5, 4.5}, {0.5, 2.0}}) {
      const std::string run = "projectile --frames 360 --units si" + setting("gravity", g, "m/s2") +
                              setting("ball.0.vx", forward, "m/s") +
                              setting("ball.0.vy", -up, "m/s");
      CAPTURE(run);
      CHECK(std::abs(column(run, "x (m)").at(0) - 1 - 2 * forward * up / g) < 1e-6);
    }
  }
}

TEST_CASE_FIXTURE(Lesson, "lessons: the roller slips below a third of the slope's tangent") {
  for (const double friction : {0.0, 0.05, 0.095, 0.1, 0.3}) {
    const std::string run = "incline --frames 120 --units si --set ball.1.mass=5kg" +
                            setting("ball.1.friction", friction);
    CAPTURE(run);
    const double gain = 9.81 * std::max(0.28 - 0.96 * friction, 0.28 * 2 / 3);
    CHECK(std::abs(column(run, "vx (m/s)").at(1) - 0.96 * gain) < 1e-6);
  }
}

TEST_CASE_FIXTURE(Lesson, "lessons: the Galton board's bins follow twelve coin tosses") {
  constexpr std::size_t pegs = 240;
  constexpr std::size_t balls = 150;
  const std::vector<double> x =
      column("galton --frames 2000" + setting("emitter.0.limit", balls), "x");
  REQUIRE(x.size() == pegs + balls);
  // The four outer bins of each side count as one.
  constexpr std::array ways{299, 495, 792, 924, 792, 495, 299};
  std::array<double, ways.size()> counts{};
  double variance = 0;
  for (std::size_t i = pegs; i < x.size(); ++i) {
    const double bin = std::round((x[i] - 632.5) / 30);
    variance += bin * bin / balls;
    ++counts.at(static_cast<std::size_t>(std::clamp(bin, -3.0, 3.0) + 3));
  }
  double chi_squared = 0;
  for (std::size_t i = 0; i < ways.size(); ++i) {
    const double wanted = balls * ways[i] / 4096.0;
    chi_squared += (counts[i] - wanted) * (counts[i] - wanted) / wanted;
  }
  CHECK(chi_squared < 16.8);             // passed 99 times in 100, with six degrees of freedom
  CHECK(std::abs(variance - 3) < 0.85);  // 12 / 4, and 2.6 standard errors
}

TEST_CASE_FIXTURE(Lesson,
                  "lessons: each holds at both ends of each slider, and under another gravity") {
  int lessons = 0;
  for (const BuiltinScene& scene : builtin_scenes()) {
    const std::string name(scene.name);
    const Experiment lesson = load_builtin_scene(name).experiment;
    if (lesson.about.find("Predict:") == std::string::npos || !lesson.view.units) continue;
    ++lessons;
    const bool is_in_space = lesson.scene.settings.gravitation > 0;
    Words settings{is_in_space ? "gravitation=8e-11 N m2/kg2" : "gravity=1.62 m/s2"};
    for (const Slider& slider : lesson.view.sliders) {
      for (const auto& end : {slider.min, slider.max})
        settings.push_back(slider.key + "=" + with_unit(end.value(), slider.quantity().plain));
    }
    for (const std::string& each : settings) {
      const Result result = run({BALLPIT_PROGRAM, "check", name, "--threads", "1", "--set", each});
      INFO(name, " with ", each, "\n", result.out, result.err);
      CHECK(result.status == 0);
      CHECK(result.err.empty());
    }
  }
  CHECK(lessons == 19);
}

TEST_CASE("lessons: no scene asks for an overlay that it could bring itself") {
  for (const BuiltinScene& scene : builtin_scenes()) {
    for (const char* words : {"urn on", "under View", "pen Plots"})
      CHECK_MESSAGE(scene.text.find(words) == std::string_view::npos, std::string(scene.name));
  }
}

}  // namespace
}  // namespace ballpit::testing
