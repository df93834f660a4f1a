#include "app/window/recorded_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ballpit/support/text.hpp"

namespace ballpit::app {
namespace {

constexpr std::size_t most_samples = 2048;
constexpr std::size_t most_events = 5000;
constexpr std::int64_t mean_frames = 60;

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

/// With the id that its ball or wall has now, or no_id if that is not there.
Expectation as_now(const ui::Check& check, const Timeline& timeline) {
  Expectation expectation = check.expectation;
  repoint(expectation, [&](Subject& subject) {
    if (!timeline.lookup()(subject)) subject.id = no_id;
    return true;
  });
  return expectation;
}

}  // namespace

RecordedRun::RecordedRun(Timeline timeline, View view, std::vector<ui::Check> checks)
    : timeline(std::move(timeline)), record{{}, {}, std::move(checks)} {
  record.pressure = temperature_ = Trace(this->timeline.first_frame(), Take::value, mean_frames);
  watch(std::move(view));
  observe();
}

RecordedRun RecordedRun::fork() const {
  RecordedRun copy(timeline.fork(), view(), {});
  copy.record = {record.samples, {}, {}, record.traces, record.paths, record.pressure};
  copy.temperature_ = temperature_;
  copy.sample_spacing_ = sample_spacing_;
  return copy;
}

void RecordedRun::ask_for_forces() {
  Reports most = Reports::none;
  for (const Probe& probe : view().probes) most = std::max(most, probe.needs());
  for (const ui::Check& check : record.checks) most = std::max(most, check.expectation.needs());
  timeline.report(most);
}

void RecordedRun::shelve(std::size_t budget) {
  replay_.reset();
  timeline.set_budget(budget);
}

std::optional<double> RecordedRun::temperature() const {
  const double mean = temperature_.at(timeline.frame());
  return std::isnan(mean) ? std::nullopt : std::optional(mean);
}

bool RecordedRun::work_toward(std::int64_t frame) {
  if (!timeline.work_toward(frame)) return false;
  observe();
  return true;
}

bool RecordedRun::can_read(const ui::Check& check) const {
  return timeline.knows(check.expectation.needs());
}

std::optional<double> RecordedRun::read(const ui::Check& check, Meter& meter) const {
  return can_read(check) ? meter.read(as_now(check, timeline)) : std::nullopt;
}

void RecordedRun::observe() {
  const World& world = timeline.world();
  std::vector<RangeEvent> events = timeline.take_events();
  if (world.frame() > events_until_) std::ranges::move(events, std::back_inserter(record.events));
  while (record.events.size() > most_events) record.events.pop_front();
  events_until_ = std::max(events_until_, world.frame());
  Meter meter(world);
  for (ui::Check& check : record.checks) {
    const bool is_there = repoint(check.expectation, timeline.lookup());
    if (can_read(check))
      check.reading.observe(is_there ? check.expectation : as_now(check, timeline), meter);
  }
  extend_traces(timeline, meter);

  std::vector<Measures>& samples = record.samples;
  const bool is_large = (samples.empty() ? meter.measures() : samples.back()).balls > large_crowd;
  if (record.pressure.end() == world.frame()) {
    record.pressure.add(world.parts().progress.pressure);
    temperature_.add(is_large ? std::nan("") : temperature_of(world.balls()));
  }

  const std::int64_t spacing = std::max(sample_spacing_, is_large ? crowd_spacing : 1);
  if (!samples.empty() && world.frame() < samples.back().frame + spacing) return;
  samples.push_back(meter.measures());
  if (samples.size() < most_samples) return;
  sample_spacing_ = 2 * spacing;
  for (std::size_t i = 0; i < most_samples / 2; ++i) samples[i] = samples[2 * i];
  samples.resize(most_samples / 2);
}

void RecordedRun::drop_readings_from(std::int64_t frame) {
  while (!record.samples.empty() && record.samples.back().frame >= frame) record.samples.pop_back();
  if (record.samples.empty()) sample_spacing_ = 1;
  while (!record.events.empty() && record.events.back().time > static_cast<double>(frame))
    record.events.pop_back();
  // A wall's force comes from the frame before an edit, so it stands if it cannot be read again.
  for (ui::Check& check : record.checks)
    check.reading.forget_from(can_read(check) ? frame : frame + 1);
  cut_traces(frame);
  record.pressure.forget_from(frame);
  temperature_.forget_from(frame);
  is_stuck_ = false;
}

bool RecordedRun::apply(const Edit& edit, std::uint64_t gesture, WallMove move) {
  const bool begins_step = timeline.apply(edit, gesture, move);
  const std::int64_t frame = timeline.frame();
  drop_readings_from(frame);
  events_until_ = frame - 1;
  for (ui::Check& check : record.checks) {
    // In a file, a frame's edits all come before its expectations.
    if (check.source != ui::Check::Source::pinned || check.expectation.frame != frame) continue;
    Meter meter(timeline.world());
    if (const auto value = read(check, meter)) expect_value(check.expectation, *value);
  }
  observe();
  return begins_step;
}

void RecordedRun::forget_from(std::int64_t frame) {
  drop_readings_from(frame);
  while (!record.events.empty() && record.events.back().time > static_cast<double>(frame - 1))
    record.events.pop_back();
  events_until_ = std::min(events_until_, frame - 1);
  observe();
}

void RecordedRun::read_pins_ahead() {
  std::int64_t until = timeline.frame();
  for (const ui::Check& check : record.checks) {
    if (check.source == ui::Check::Source::pinned && !check.passed().has_value())
      until = std::max(until, check.expectation.frame);
  }
  if (until == timeline.frame()) return;
  RecordedRun ahead = fork();
  ahead.record.checks = record.checks;
  ahead.ask_for_forces();
  try {
    while (ahead.timeline.frame() < until || ahead.timeline.in_frame()) ahead.work_toward(until);
  } catch (const Error&) {
    return;  // a run that fails on the way must still be saved
  }
  for (std::size_t i = 0; i < record.checks.size(); ++i)
    record.checks[i].reading = std::move(ahead.record.checks[i].reading);
}

std::size_t RecordedRun::update_pins() {
  read_pins_ahead();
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

void RecordedRun::pin(Expectation subject) {
  subject.frame = timeline.frame();
  if (subject.of && !subject.of->name) repoint(subject, origins_in(timeline.births(), {}));
  ui::Check check{subject};
  std::optional<Timeline> replay;
  if (!can_read(check)) {
    replay = timeline.replay_from(subject.frame - 1);
    replay->report(subject.needs());
    replay->seek(subject.frame);
  }
  Meter meter(replay ? replay->world() : timeline.world());
  const std::optional<double> value = meter.read(subject);
  if (!value) throw Error("that is gone, so there is nothing to pin");
  expect_value(check.expectation, *value);
  check.reading.observe(check.expectation, meter);
  std::erase_if(record.checks, [&](const ui::Check& old) {
    return old.source == ui::Check::Source::pinned &&
           as_now(old, timeline).subject() == subject.subject();
  });
  record.checks.push_back(std::move(check));
  ask_for_forces();
}

}  // namespace ballpit::app
