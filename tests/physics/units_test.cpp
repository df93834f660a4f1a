// Numbers with units, against worked conversions, and what is made of a trace.
#include "ballpit/schema/units.hpp"

#include <numbers>

#include "ballpit/instruments/trace.hpp"
#include "ballpit/schema/key_path.hpp"
#include "tests/support/checks.hpp"

namespace ballpit::testing {
namespace {

double typed(const char* path, const char* text, Units units = {}) {
  return std::get<double>(KeyPath(path).read(text, units));
}

TEST_CASE("a value with a unit is converted to px and frames") {
  CHECK(typed("gravity", "9.81 m/s2") == 0.2725);  // 981 / 3600
  for (const char* same : {"9.81m/s²", "9.81 m/s^2", "981 cm/s/s", "9.81 m s-2", "9.81 N/kg"})
    CHECK(typed("gravity", same) == 0.2725);
  CHECK(typed("ball.0.r", "0.07 m") == 7);
  CHECK(typed("ball.0.r", "7 px") == 7);
  CHECK(typed("ball.0.x", "1e-3 km") == 100);
  CHECK(typed("ball.0.mass", "150 g") == 0.15);
  CHECK(typed("ball.0.vx", "-3 m/s") == -5);
  CHECK(typed("ball.0.spin", "180 deg/s") == Near{std::numbers::pi / 60, 1e-14});
  CHECK(typed("arc.0.sweep", "1 rad") == Near{180 / std::numbers::pi, 1e-11});
  CHECK(typed("spring", "3600 N/m") == 1);
  CHECK(typed("link.0.damping", "60 N s/m") == 1);
  CHECK(typed("drag", "6 1/s") == 0.1);
  CHECK(typed("emitter.0.rate", "6/s") == 0.1);
  CHECK(typed("fill.0.density", "1 g/cm2") == 0.001);
  CHECK(typed("segment.0.period", "1/2 s") == 30);
  CHECK(typed("gravity", "10 m/s2", {1e-3, 1e-3, 1e-3}) == 0.01);
  CHECK(typed("spring", "1000 N/m", {1e-3, 1e-3, 1e-3}) == 1);
}

TEST_CASE("small, large and customary units have their defined sizes") {
  constexpr Units si{1, 1, 1};
  const auto in_si = [&](const char* text, const Quantity& quantity) {
    return read_quantity(text, quantity, si, "");
  };
  for (const char* same : {"2 um", "2 \u00b5m", "2\u03bcm", "2000 nm"})
    CHECK(in_si(same, quantities::length) == 2e-6);
  CHECK(in_si("12 in", quantities::length) == 0.3048);
  CHECK(in_si("1 ft", quantities::length) == 0.3048);
  CHECK(in_si("1 AU", quantities::length) == 149'597'870'700);
  CHECK(in_si("5 us", quantities::time) == 5e-6);
  CHECK(in_si("1440 min", quantities::time) == in_si("1 day", quantities::time));
  CHECK(in_si("1 yr", quantities::time) == 31'557'600);
  CHECK(in_si("36 km/h", quantities::speed) == 10);
  CHECK(in_si("1 lb", quantities::mass) == 0.45359237);
  CHECK(in_si("2 kN", quantities::force) == 2000);
  CHECK(in_si("3 Pa m2", quantities::force) == 3);
  CHECK(in_si("1 W h", quantities::energy) == 3600);
  CHECK(in_si("50 Hz", quantities::rate) == 50);
  CHECK(in_si("30 rpm", quantities::spin) == Near{std::numbers::pi, 1e-14});
  for (const char* other_case : {"Mm", "Nm", "au", "hz", "MIN"}) CHECK_FALSE(is_unit(other_case));
  CHECK(refusal_of([&] { in_si("1 Hz", quantities::spin); }) == Holds{"Hz is a rate"});
}

TEST_CASE("a wrong unit is refused by name") {
  const auto why = [](const char* path, const char* text) {
    return refusal_of([&] { typed(path, text); });
  };
  CHECK(why("gravity", "9.81 m/s") == "gravity is an acceleration, as in m/s², but m/s is a speed");
  CHECK(why("ball.0.mass", "2 N") == Holds{"N is a force"});
  CHECK(why("ball.0.x", "2 deg") == Holds{"deg is an angle"});
  CHECK(why("bounce", "0.5 m") == Holds{"plain number"});
  CHECK(why("ball.0.x", "2 feet") == Holds{"'feet' is unknown"});
  CHECK(why("ball.0.x", "2,5 m") == Holds{"must be a number"});
  CHECK(why("link.0.damping", "2 kg/m s") == Holds{"is not a unit"});
  CHECK(why("ball.0.x", "1/0 m") == Holds{"infinite"});
  CHECK(why("ball.0.r", "0.05 mm") == Holds{"r is 0.05 mm; it must be at least 0.1 mm"});
  CHECK(why("width", "20 km") == Holds{"the limit is 10 km. It would fit with [units] pixel"});
  CHECK(why("bal.0.x", "1") == Holds{"did you mean 'ball'"});
  CHECK(why("ball.x", "1") == Holds{"say which ball"});
  CHECK(why("ball.0.id", "1") == Holds{"cannot be changed"});
}

TEST_CASE("a trace gives running means, peaks and periods, however often it is rewound") {
  constexpr double period = 37.3;
  const auto wave = [&](int frame) {
    return 5 + 2 * std::sin(2 * std::numbers::pi * frame / period);
  };
  Trace mean(100, Take::value, 4);
  Trace peak(100, Take::max);
  Trace swing(100, Take::period);
  for (Trace* trace : {&mean, &peak, &swing}) {
    for (int frame = 100; frame < 200; ++frame)
      trace->add(frame < 150 ? wave(frame) : frame % 7 * 9.0);
    trace->forget_from(150);
    for (int frame = 150; frame < 200; ++frame) trace->add(wave(frame));
  }
  CHECK(mean.at(100) == wave(100));
  CHECK(mean.at(151) == Near{(wave(148) + wave(149) + wave(150) + wave(151)) / 4});
  CHECK(peak.at(199) == Near{7, 0.01});
  CHECK(std::isnan(swing.at(130)));
  CHECK(swing.at(170) == Near{period, 0.01});
  CHECK(std::isnan(mean.at(200)));
  mean.add(NAN);
  mean.add(3);
  CHECK(mean.at(201) == 3);  // a gap starts the mean afresh
}

}  // namespace
}  // namespace ballpit::testing
