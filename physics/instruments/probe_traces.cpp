#include "ballpit/instruments/probe_traces.hpp"

#include <cmath>

namespace ballpit {

ProbeTraces::ProbeTraces(const View& view, std::int64_t first_frame, bool keeps_all) : view_(view) {
  for (const Probe& probe : view.probes) {
    const bool has_memory = keeps_all || probe.take != Take::value || probe.smooth > 1 ||
                            probe.needs() != Reports::none || !probe.formula.empty();
    traces_.push_back(has_memory ? std::optional(probe.empty_trace(first_frame)) : std::nullopt);
  }
}

double ProbeTraces::value(std::size_t index, Meter& meter) {
  const Probe& probe = view_.probes[index];
  const auto read = [&] {
    return probe.formula.empty()
               ? meter.read(probe).value_or(NAN)
               : read_formula(probe, view_, meter, [&](std::size_t i) { return value(i, meter); });
  };
  std::optional<Trace>& trace = traces_[index];
  if (!trace) return read();
  if (trace->end() == meter.world().frame()) trace->add(read());
  return trace->at(trace->end() - 1);
}

void ProbeTraces::observe(Meter& meter) {
  for (std::size_t i = 0; i < traces_.size(); ++i) {
    if (traces_[i]) value(i, meter);
  }
}

std::vector<Trace> ProbeTraces::traces() const {
  std::vector<Trace> all;
  all.reserve(traces_.size());
  for (const std::optional<Trace>& trace : traces_) all.push_back(trace.value_or(Trace()));
  return all;
}

void ProbeTraces::keep_in(std::vector<Probe>& probes, std::int64_t frame) const {
  for (std::size_t i = 0; i < probes.size(); ++i) {
    const std::optional<Trace>& trace = traces_[i];
    const bool goes_on =
        probes[i].take != Take::value || probes[i].smooth > 1 || probes[i].needs() != Reports::none;
    probes[i].so_far =
        trace && goes_on ? trace->so_far(probes[i].measure, probes[i].last_kept(frame)) : "";
  }
}

}  // namespace ballpit
