// What hits sound like.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "ballpit/support/random.hpp"
#include "ui/sound/synth.hpp"

namespace ballpit::ui {
namespace {

constexpr Knock usual{
    .at = {}, .across = 0.5, .strength = 0.5, .size = 20, .liveliness = 0.9, .is_on_wall = false};
constexpr std::size_t samples_a_frame = 2 * Synth::rate / 60;

std::vector<float> sound_of(const Knock& knock) {
  Synth synth;
  synth.strike({&knock, 1});
  std::vector<float> samples(15 * samples_a_frame);
  synth.render(samples);
  return samples;
}

double power_of(std::span<const float> samples, std::size_t ear = 0) {
  double sum = 0;
  for (std::size_t i = ear; i < samples.size(); i += 2) sum += samples[i] * samples[i];
  return sum;
}

int zero_crossings(std::span<const float> samples) {
  int count = 0;
  for (std::size_t i = 2; i < samples_a_frame; i += 2)
    count += (samples[i] < 0) != (samples[i - 2] < 0) ? 1 : 0;
  return count;
}

TEST_CASE("sound: faster is louder, larger is lower, deader is shorter, and left is left") {
  const auto changed = [](double Knock::*key, double value) {
    Knock knock = usual;
    knock.*key = value;
    return sound_of(knock);
  };
  const auto tail = [](const std::vector<float>& all) {
    return power_of(std::span(all).subspan(samples_a_frame)) / power_of(all);
  };
  const std::vector<float> plain = sound_of(usual);
  CHECK(power_of(changed(&Knock::strength, 0.1)) < power_of(plain) / 10);
  CHECK(zero_crossings(changed(&Knock::size, 60)) < zero_crossings(plain) / 2 + 1);
  CHECK(tail(changed(&Knock::liveliness, 0)) < tail(plain) / 100);
  const std::vector<float> left = changed(&Knock::across, 0);
  CHECK(power_of(left, 0) > 4 * power_of(left, 1));
  CHECK(std::abs(plain.back()) < 1e-4);
}

TEST_CASE("sound: a heap is quieter than one hard hit, however many balls it has") {
  Knock hard = usual;
  hard.strength = 1;
  const float peak = std::ranges::max(sound_of(hard));
  for (const std::size_t hits_a_frame : {20, 2000}) {
    Synth synth;
    Random random(1);
    std::vector<float> samples(samples_a_frame);
    std::vector<Knock> knocks(hits_a_frame, usual);
    for (int frame = 0; frame < 60; ++frame) {
      for (Knock& knock : knocks) {
        knock.strength = random.uniform(0, 0.5);
        knock.size = random.uniform(4, 8);
        knock.across = random.uniform(0, 1);
      }
      synth.strike(knocks);
      synth.render(samples);
    }
    CHECK(std::ranges::max(samples) < peak);
    CHECK(power_of(samples) > 0);
  }
}

TEST_CASE("sound: a hit has the material of its two sides, and its size is taken against the box") {
  World world({.settings = {.width = 640, .height = 360, .gravity = 0},
               .balls = {{.x = 100, .y = 100, .r = 10, .vx = 4.5, .restitution = 0.3},
                         {.x = 122, .y = 100, .r = 10, .restitution = 0.8}}});
  world.report_hits(least_knock_speed(world.settings()));
  world.step();
  const std::vector<Knock> knocks = knocks_of(world.take_hits(), Moment(world));
  REQUIRE(knocks.size() == 1);
  CHECK(knocks[0].liveliness == 0.3);
  CHECK(knocks[0].size == 20);
  CHECK(knocks[0].strength == doctest::Approx(0.5));
}

}  // namespace
}  // namespace ballpit::ui
