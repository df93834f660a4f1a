#include "app/window/tracer.hpp"

#include <algorithm>
#include <limits>

namespace ballpit::app {
namespace {

constexpr double no_reading = std::numeric_limits<double>::quiet_NaN();

bool has_path(const Mark& mark) { return mark.path || mark.strobe > 0; }

bool same_trace(const Probe& a, const Probe& b) {
  const bool same_thing =
      a.of == b.of || (a.of && b.of && a.of->origin && a.of->origin == b.of->origin);
  return same_thing && a.measure == b.measure && a.only == b.only && a.smooth == b.smooth &&
         a.take == b.take;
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

void Tracer::watch(View view, std::int64_t first_frame, ui::Record& record) {
  if (view.probes != view_.probes) {
    record.traces = rearranged(view.probes, view_.probes, record.traces,
                               [&](const Probe& probe) { return probe.empty_trace(first_frame); });
  }
  if (view.marks != view_.marks) {
    record.paths = rearranged(view.marks, view_.marks, record.paths, [&](const Mark& /*mark*/) {
      return ui::Path{Trace(first_frame), Trace(first_frame)};
    });
  }
  if (view.probes != view_.probes || view.marks != view_.marks) rest();
  view_ = std::move(view);
}

void Tracer::observe(const Timeline& run, Meter& meter, ui::Record& record) const {
  for (std::size_t i = 0; i < view_.probes.size(); ++i) {
    if (record.traces[i].end() != run.frame()) continue;
    Signal signal = view_.probes[i];
    const bool is_there = repoint(signal, run.lookup());
    if (signal.info().needs_wall_forces && !run.knows_wall_forces()) continue;
    record.traces[i].add(is_there ? meter.read(signal).value_or(no_reading) : no_reading);
  }
  for (std::size_t i = 0; i < view_.marks.size(); ++i) {
    Mark mark = view_.marks[i];
    ui::Path& path = record.paths[i];
    if (!has_path(mark) || path.x.end() != run.frame()) continue;
    const bool is_there = repoint(mark, run.lookup());
    path.add(is_there ? std::optional(run.world().ball(mark.ball).position()) : std::nullopt);
  }
}

void Tracer::forget_from(std::int64_t frame, ui::Record& record) {
  for (Trace& trace : record.traces) trace.forget_from(frame);
  for (ui::Path& path : record.paths) path.x.forget_from(frame), path.y.forget_from(frame);
  replay_end_ = std::min(replay_end_, frame);
}

std::int64_t Tracer::first_missing(const ui::Record& record) const {
  std::int64_t first = std::numeric_limits<std::int64_t>::max();
  for (const Trace& trace : record.traces) first = std::min(first, trace.end());
  for (std::size_t i = 0; i < view_.marks.size(); ++i) {
    if (has_path(view_.marks[i])) first = std::min(first, record.paths[i].x.end());
  }
  return first;
}

bool Tracer::is_behind(const Timeline& run, const ui::Record& record) const {
  return first_missing(record) <= run.last_frame();
}

void Tracer::catch_up(const Timeline& run, ui::Record& record) {
  const std::int64_t wanted = first_missing(record);
  if (!replay_ || wanted >= replay_end_ || wanted <= replay_->frame()) {
    // From the frame before, as a wall's force is known only after a step.
    replay_ = std::make_unique<Timeline>(run.replay_from(wanted - 1));
    replay_end_ = run.last_frame() + 1;
  } else if (!replay_->work_toward(wanted)) {
    return;
  }
  replay_->take_events();
  Meter meter(replay_->world());
  observe(*replay_, meter, record);
  if (!is_behind(run, record)) rest();
}

}  // namespace ballpit::app
