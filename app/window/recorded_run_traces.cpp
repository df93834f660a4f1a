// The traces and paths of a record: read as the run plays, and by replay for what they have missed.
#include <algorithm>
#include <limits>

#include "app/window/recorded_run.hpp"

namespace ballpit::app {
namespace {

constexpr double no_reading = std::numeric_limits<double>::quiet_NaN();

bool has_path(const Mark& mark) { return mark.path || mark.strobe > 0; }

/// A formula is always read afresh, as a probe that it names may have changed.
bool same_trace(const Probe& a, const Probe& b) {
  const bool same_thing =
      a.of == b.of || (a.of && b.of && a.of->origin && a.of->origin == b.of->origin);
  return same_thing && a.measure == b.measure && a.only == b.only && a.smooth == b.smooth &&
         a.take == b.take && a.below == b.below && a.formula.empty() && b.formula.empty();
}

bool same_trace(const Mark& a, const Mark& b) {
  return a.origin == b.origin && has_path(a) == has_path(b);
}

/// What is kept for each of the new entries: that of a like old entry, or else `empty(entry)`.
template <class Entry, class Kept, class Empty>
std::vector<Kept> rearranged(const std::vector<Entry>& entries, const std::vector<Entry>& old,
                             const std::vector<Kept>& kept, Empty empty) {
  std::vector<Kept> result;
  result.reserve(entries.size());
  for (const Entry& entry : entries) {
    const auto like =
        std::ranges::find_if(old, [&](const Entry& each) { return same_trace(each, entry); });
    result.push_back(like != old.end() ? kept[static_cast<std::size_t>(like - old.begin())]
                                       : empty(entry));
  }
  return result;
}

}  // namespace

// Keeps the traces that this view shares with the last, and starts the others empty.
void RecordedRun::watch(View view) {
  const std::int64_t first_frame = timeline.first_frame();
  if (view.probes != view_.probes || (view.units != view_.units && reads_keys(view))) {
    record.traces = rearranged(view.probes, view_.probes, record.traces,
                               [&](const Probe& probe) { return probe.empty_trace(first_frame); });
  }
  if (view.marks != view_.marks) {
    record.paths = rearranged(view.marks, view_.marks, record.paths, [&](const Mark& /*mark*/) {
      return ui::Path{Trace(first_frame), Trace(first_frame)};
    });
  }
  if (view.probes != view_.probes || view.marks != view_.marks) replay_.reset();
  view_ = std::move(view);
  is_stuck_ = false;
  ask_for_forces();
}

double RecordedRun::extend_trace(std::size_t index, const Timeline& run, Meter& meter) {
  Trace& trace = record.traces[index];
  if (trace.end() != run.frame()) return trace.at(run.frame());
  Probe probe = view_.probes[index];
  bool is_known = run.knows(probe.needs());
  double reading = no_reading;
  if (!probe.formula.empty()) {
    reading = read_formula(probe, view_, meter, [&](std::size_t other) {
      const double value = extend_trace(other, run, meter);
      is_known = is_known && record.traces[other].end() > run.frame();
      return value;
    });
  } else if (repoint(probe, run.lookup())) {
    reading = meter.read(probe).value_or(no_reading);
  }
  if (is_known) trace.add(reading);
  return trace.at(run.frame());
}

void RecordedRun::extend_traces(const Timeline& run, Meter& meter) {
  for (std::size_t i = 0; i < view_.probes.size(); ++i) extend_trace(i, run, meter);
  for (std::size_t i = 0; i < view_.marks.size(); ++i) {
    Mark mark = view_.marks[i];
    ui::Path& path = record.paths[i];
    if (!has_path(mark) || path.x.end() != run.frame()) continue;
    const bool is_there = repoint(mark, run.lookup());
    path.add(is_there ? std::optional(run.world().ball(mark.ball).position()) : std::nullopt);
  }
}

void RecordedRun::cut_traces(std::int64_t frame) {
  for (Trace& trace : record.traces) trace.forget_from(frame);
  for (ui::Path& path : record.paths) path.x.forget_from(frame), path.y.forget_from(frame);
  replay_end_ = std::min(replay_end_, frame);
}

std::int64_t RecordedRun::first_untraced() const {
  std::int64_t first = std::numeric_limits<std::int64_t>::max();
  for (const Trace& trace : record.traces) first = std::min(first, trace.end());
  for (std::size_t i = 0; i < view_.marks.size(); ++i) {
    if (has_path(view_.marks[i])) first = std::min(first, record.paths[i].x.end());
  }
  return first;
}

void RecordedRun::catch_up() {
  is_stuck_ = true;  // if this throws
  const std::int64_t wanted = first_untraced();
  const bool starts_anew = !replay_ || wanted >= replay_end_ || wanted <= replay_->frame();
  if (starts_anew) {
    // From the frame before, as a wall's force is known only after a step.
    replay_ = std::make_unique<Timeline>(timeline.replay_from(wanted - 1));
    replay_end_ = timeline.last_frame() + 1;
  }
  if (starts_anew || replay_->work_toward(wanted)) {
    replay_->take_events();
    Meter meter(replay_->world());
    extend_traces(*replay_, meter);
    if (first_untraced() > timeline.last_frame()) replay_.reset();
  }
  is_stuck_ = false;
}

}  // namespace ballpit::app
