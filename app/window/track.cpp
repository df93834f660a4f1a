#include "app/window/track.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "physics/support/text.hpp"

namespace ballpit::app {
namespace {

constexpr std::size_t most_samples = 2048;
constexpr std::size_t most_events = 5000;

/// A replay gives the same bits, so the margin only has to cover the digits that are left off.
void expect_value(Expectation& expectation, double value) {
  const bool whole = value == std::round(value) && std::abs(value) < 1e9;
  const auto rounded = [](const std::string& text) { return parse_number(text).value_or(0); };
  expectation.value = whole ? value : rounded(fmt::format("{:.6g}", value));
  expectation.within =
      whole ? 0
            : rounded(fmt::format("1e{:.0f}",
                                  std::max(std::floor(std::log10(std::abs(value))) - 4, -300.0)));
}

}  // namespace

Track::Track(Timeline timeline, std::vector<ui::Check> checks)
    : timeline(std::move(timeline)), record{{}, {}, std::move(checks)} {
  observe();
}

Track Track::fork() const {
  Track copy(timeline.fork(), {});
  copy.record.samples = record.samples;
  copy.sample_spacing_ = sample_spacing_;
  return copy;
}

bool Track::work_toward(std::int64_t frame) {
  if (!timeline.work_toward(frame)) return false;
  if (const std::optional<double> spring = timeline.take_soft_spring()) {
    const bool goes_on = soft_spring && std::abs(timeline.frame() - soft_spring->frame) < 60;
    soft_spring = {timeline.frame(), std::max(*spring, goes_on ? soft_spring->spring : 0)};
  }
  observe();
  return true;
}

void Track::keep(std::vector<RangeEvent> events) {
  std::ranges::move(events, std::back_inserter(record.events));
  while (record.events.size() > most_events) record.events.pop_front();
}

Expectation Track::present(const ui::Check& check) const {
  Expectation expectation = check.expectation;
  if (check.ball) expectation.ball = timeline.find(*check.ball).value_or(no_id);
  return expectation;
}

void Track::observe() {
  const World& world = timeline.world();
  std::vector<RangeEvent> events = timeline.take_events();
  if (world.frame() > events_until_) keep(std::move(events));
  events_until_ = std::max(events_until_, world.frame());
  Meter meter(world);
  for (ui::Check& check : record.checks) {
    const std::optional<Id> id = check.ball ? timeline.find(*check.ball) : std::nullopt;
    if (id) check.expectation.ball = id;
    if (check.ball && !id) {
      check.reading.observe(present(check), meter);
    } else {
      check.reading.observe(check.expectation, meter);
    }
  }

  std::vector<Measures>& samples = record.samples;

  const std::int64_t spacing = std::max<std::int64_t>(
      sample_spacing_, !samples.empty() && samples.back().balls > large_crowd ? crowd_spacing : 1);
  if (!samples.empty() && world.frame() < samples.back().frame + spacing) return;
  samples.push_back(meter.measures());
  if (samples.size() < most_samples) return;
  sample_spacing_ = 2 * spacing;
  for (std::size_t i = 0; i < most_samples / 2; ++i) samples[i] = samples[2 * i];
  samples.resize(most_samples / 2);
}

void Track::drop_readings_from(std::int64_t frame) {
  while (!record.samples.empty() && record.samples.back().frame >= frame) record.samples.pop_back();
  if (record.samples.empty()) sample_spacing_ = 1;
  while (!record.events.empty() && record.events.back().time > static_cast<double>(frame))
    record.events.pop_back();
  for (ui::Check& check : record.checks) check.reading.forget_from(frame);
}

void Track::apply(const Edit& edit, std::uint64_t gesture, WallMove move) {
  timeline.apply(edit, gesture, move);
  const std::int64_t frame = timeline.frame();
  drop_readings_from(frame);
  events_until_ = frame - 1;
  for (ui::Check& check : record.checks) {
    // In a file, a frame's edits all come before its expectations.
    if (check.source != ui::Check::Source::pinned || check.expectation.frame != frame) continue;
    if (const auto value = Meter(timeline.world()).read(gauge_of(present(check))))
      expect_value(check.expectation, *value);
  }
  observe();
}

void Track::forget_from(std::int64_t frame) {
  drop_readings_from(frame);
  while (!record.events.empty() && record.events.back().time > static_cast<double>(frame - 1))
    record.events.pop_back();
  events_until_ = std::min(events_until_, frame - 1);
  observe();
}

std::size_t Track::update_pins() {
  std::size_t moved = 0;
  for (ui::Check& check : record.checks) {
    const std::optional<double> value = check.reading.value();
    if (check.source != ui::Check::Source::pinned || check.passed().value_or(true) || !value)
      continue;
    expect_value(check.expectation, *value);
    ++moved;
  }
  return moved;
}

void Track::pin(Expectation subject) {
  subject.frame = timeline.frame();
  Meter meter(timeline.world());
  const std::optional<double> value = meter.read(gauge_of(subject));
  if (!value) throw Error("that ball is gone, so there is nothing to pin");
  expect_value(subject, *value);
  ui::Check check{subject};
  if (subject.ball) check.ball = timeline.births().origin_of(Kind::ball, *subject.ball);
  std::erase_if(record.checks, [&](const ui::Check& old) {
    return old.source == ui::Check::Source::pinned && old.ball == check.ball &&
           present(old).subject() == subject.subject();
  });
  record.checks.push_back(std::move(check));
  record.checks.back().reading.observe(subject, meter);
}

}  // namespace ballpit::app
