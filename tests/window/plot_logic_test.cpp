// What the plots show, apart from the window.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "ballpit/support/random.hpp"
#include "tests/support/checks.hpp"
#include "ui/draw/histograms.hpp"
#include "ui/plots/chart.hpp"
#include "ui/plots/probing.hpp"

namespace ballpit::testing {
namespace {

template <class Formula>
Trace trace_by(int frames, Formula formula) {
  Trace trace;
  for (int frame = 0; frame < frames; ++frame) trace.add(formula(frame));
  return trace;
}

std::vector<std::string> plot_titles(const View& view) {
  std::vector<std::string> titles;
  for (const ui::ProbeGroup& group : ui::groups_of(view)) titles.push_back(group.title);
  return titles;
}

TEST_CASE("plots: probes share a plot by its title or by their axes") {
  const View view{.probes = {{{Subject{Kind::ball, 0}, "vx"}},
                             {{Subject{Kind::ball, 1}, "v_up"}},
                             {{Subject{Kind::ball, 0}, "x"}},
                             {{Subject{Kind::ball, 0}, "speed"}, "", 1, "ball 0 x"},
                             {{Subject{Kind::ball, 0}, "kinetic"}, "", 1, "", "Energy"},
                             {{{}, "kinetic"}, "", 1, "", "Energy"},
                             {{{}, "potential"}}}};
  CHECK(plot_titles(view) ==
        std::vector<std::string>{"speed", "speed against x", "Energy", "potential"});
  CHECK(ui::groups_of(view)[0].probes == std::vector<std::size_t>{0, 1});
  CHECK(ui::groups_of(view)[2].probes == std::vector<std::size_t>{4, 5});
  CHECK_FALSE(ui::shows_built_in(view, &ballpit::Display::ledger));
  CHECK(ui::shows_built_in({}, &ballpit::Display::ledger));
  CHECK_FALSE(ui::shows_built_in({}, &ballpit::Display::density));
}

TEST_CASE("plots: a probe made to be plotted against goes when it is no longer needed") {
  const View plain = ui::with_probes({}, {ui::probe_for({Subject{Kind::segment, 2}, "pressure"})});
  CHECK(plain.probes[0].smooth == 60);
  const View against = ui::against_measure(plain, {0}, "area");
  CHECK(plot_titles(against) == std::vector<std::string>{"pressure against area"});
  CHECK(against.probes[1].smooth == 60);
  CHECK(ui::against_probe(against, {0}, "") == plain);
  CHECK(ui::without_probes(against, {0}).probes.empty());
}

TEST_CASE("plots: any run of choices from the menus leaves a valid view that can be emptied") {
  const std::array measures{"x", "vx", "height", "kinetic"};
  Random random(5);
  const auto pick = [&](std::size_t count) {
    return static_cast<std::size_t>(random.uniform(0, static_cast<double>(count)));
  };
  for (int round = 0; round < 20; ++round) {
    View view;
    for (int step = 0; step < 25; ++step) {
      const auto groups = ui::groups_of(view);
      const std::size_t choice = groups.empty() ? 0 : pick(6);
      const char* const measure = measures[pick(measures.size())];
      if (choice < 2) {
        const Signal gauge{Subject{Kind::ball, static_cast<Id>(pick(2))}, measure};
        view = ui::with_probes(view, {ui::probe_for(gauge)});
        REQUIRE(ui::plotted(view, gauge));
      } else {
        const std::vector<std::size_t>& probes = groups[pick(groups.size())].probes;
        const std::size_t other = groups[pick(groups.size())].probes[0];
        if (choice == 2) view = ui::against_measure(view, probes, measure);
        if (choice == 3) view = ui::with_take(view, probes, static_cast<Take>(pick(3)));
        if (choice == 4) view = ui::without_probes(view, {probes[0]});
        if (choice == 5)
          view =
              ui::against_probe(view, probes, other == probes[0] ? "" : view.probes[other].title());
      }
      REQUIRE_NOTHROW(view.check());
    }
    for (int step = 0; step < 64 && !ui::groups_of(view).empty(); ++step)
      view = ui::without_probes(view, ui::groups_of(view)[0].probes);
    CHECK(view.probes.empty());
  }
}

TEST_CASE("plots: thinning an hour keeps a peak of one frame, and a gap") {
  const Trace trace = trace_by(216000, [](int frame) {
    if (frame >= 50000 && frame < 60000) return std::nan("");
    return frame == 123457 ? 9.0 : frame == 7001 ? -4.0 : std::sin(frame);
  });
  std::vector<Vec2> points = ui::Series(trace, {1, 1}).thinned({{0, 216000}, {-5, 10}}, {400, 200});
  CHECK(points.size() <= 2 * 400 + 3);
  CHECK(std::erase_if(points, ui::is_gap) > 0);
  CHECK(std::ranges::count(points, Vec2{123457, 9}) == 1);
  CHECK(std::ranges::count(points, Vec2{7001, -4}) == 1);
  CHECK(std::ranges::is_sorted(points, {}, &Vec2::x));
  CHECK(points.back().x == 215999);
}

TEST_CASE("plots: a loop that is gone round many times is drawn whole, with few points") {
  const Trace x = trace_by(50000, [](int frame) { return std::cos(frame * 0.03); });
  const Trace y = trace_by(60000, [](int frame) { return std::sin(frame * 0.03); });
  const auto points = ui::Series(x, y, {1, 1}).thinned({{-1.1, 1.1}, {-1.1, 1.1}}, {200, 200});
  CHECK(points.size() < 4000);
  double drawn = 0;
  double longest = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec2 step = points[i] - points[i - 1];
    if (!ui::is_gap(step)) drawn += length(step), longest = std::max(longest, length(step));
  }
  CHECK(drawn > 2 * std::numbers::pi);
  CHECK(longest < 0.031);  // no chord across it
}

TEST_CASE("plots: a span gives the mean and the slope of free fall") {
  const Trace speed = trace_by(200, [](int frame) { return 3 - 0.2725 * frame; });
  for (const bool si : {true, false}) {
    const Scale scale{{}, si};
    const ui::Axis time("time", quantities::time, scale);
    const ui::Axis up("v_up", quantities::speed, scale);
    const ui::Series series(speed, {time.factor, up.factor});
    const ui::Fit fit = series.fit({0.495, 1.505}).value_or(ui::Fit{});
    const ui::SlopeUnit per = ui::slope_unit(time, up, scale);
    CHECK(fit.mean.y == Near{si ? 1.8 - 9.81 : 3 - 0.2725 * 60, 1e-9});
    CHECK(fit.slope.value_or(0) * per.factor == Near{si ? -9.81 : -0.2725, 1e-9});
    CHECK(per.unit == (si ? "m/s²" : "px/frame²"));
    CHECK_FALSE(series.fit({10, 11}));
  }
}

TEST_CASE("plots: an axis does not magnify rounding errors") {
  ui::Axis axis("x", quantities::length, {});
  axis.from_zero = false;
  const Interval level = axis.range_for(Interval{2 - 1e-13, 2 + 1e-13});
  CHECK((level.min <= 0 && level.max > 2 && level.max < 3));
  CHECK(axis.range_for(Interval{-1e-14, 3e-14}).max >= 1);
  CHECK(axis.range_for(Interval{200, 210}).min > 190);
  std::string ticks;
  for (const ui::Tick& tick : ui::ticks_in({-0.25, 0.65}, 5)) ticks += tick.text + " ";
  CHECK(ticks == "-0.2 0 0.2 0.4 0.6 ");
}

TEST_CASE("plots: lines take their balls' colours and their runs' names") {
  ui::Status status;
  status.view.probes = {{{Subject{Kind::ball, 0}, "vx"}}, {{Subject{Kind::ball, 1}, "vx"}}};
  status.view.display = {.stop = 300, .ghost = "gravity=0", .ghost_name = "Moon", .name = "Earth"};
  status.shown_view = status.view;
  for (const Id id : {0U, 1U}) {
    Ball& ball = status.moment.scene.balls.emplace_back();
    ball.id = id, ball.color = Color{0xe4572e};
  }
  ui::Record record;
  record.traces = {
      trace_by(10, [](int frame) { return frame + 5.0; })};  // the other is yet to come
  status.record = status.ghost_record = &record;
  const ui::Chart chart = ui::charts_of(status).at(0);
  REQUIRE(chart.lines.size() == 4);
  CHECK(chart.lines[0].color == Color{0xe4572e});
  CHECK(chart.lines[1].color != Color{0xe4572e});
  CHECK(chart.lines[0].name == "ball 0 vx, Earth");
  CHECK(chart.lines[2].name == "ball 0 vx, Moon");
  CHECK(chart.lines[0].now == Vec2{0, 5});
  CHECK_FALSE(chart.lines[1].now);
  CHECK(chart.duration.value_or(Interval{}).max == Near{5, 1e-12});
}

TEST_CASE("plots: the density's curve falls by e in each scale height, and holds all the balls") {
  Scene scene;
  scene.settings.height = 164;
  Ball ball;
  ball.y = 149, ball.r = 2, ball.mass = 3;
  scene.balls.assign(100, ball);
  for (const double gravity : {0.5, 0.0, -0.5}) {
    scene.settings.gravity = gravity;
    const std::vector<ui::Bin> bins = ui::height_histogram(scene, 15);
    CHECK(bins[1].middle == 17);
    CHECK(bins[1].balls == 100);
    CHECK(bins[4].ideal / bins[3].ideal == Near{std::exp(-2 * gravity), 1e-9});
    double total = 0;
    for (const ui::Bin& bin : bins) total += bin.ideal;
    CHECK(total == Near{100, 1e-9});
  }
}

}  // namespace
}  // namespace ballpit::testing
