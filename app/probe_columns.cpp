#include "app/probe_columns.hpp"

#include <cmath>
#include <set>

#include "app/files/data_formats.hpp"

namespace ballpit::app {

ProbeColumns::ProbeColumns(const View& view, const Scale& scale, std::int64_t first_frame,
                           bool keeps_all)
    : view_(view) {
  // Readers that go by name would let a second column hide the first.
  std::set<std::string> taken{"hash", "time"};
  for (const Measure& measure : column_measures()) taken.emplace(measure.name);
  for (const Probe& probe : view.probes) {
    std::string name = probe.title();
    for (int count = 2; !taken.insert(name).second; ++count)
      name = probe.title() + " " + std::to_string(count);
    header_ += "," + csv_text(scale.heading(name, probe.quantity()));
    const bool has_memory = keeps_all || probe.take != Take::value || probe.smooth > 1 ||
                            probe.needs() != Reports::none || !probe.formula.empty();
    factors_.push_back(scale.factor(probe.quantity()));
    traces_.push_back(has_memory ? std::optional(probe.empty_trace(first_frame)) : std::nullopt);
  }
}

double ProbeColumns::value(std::size_t index, Meter& meter) {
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

void ProbeColumns::observe(Meter& meter) {
  for (std::size_t i = 0; i < traces_.size(); ++i) {
    if (traces_[i]) value(i, meter);
  }
}

std::string ProbeColumns::row(Meter& meter) {
  std::string text;
  for (std::size_t i = 0; i < traces_.size(); ++i) {
    const double now = value(i, meter);
    text += "," + (std::isnan(now) ? "" : number_text(now, factors_[i]));
  }
  return text;
}

std::vector<Trace> ProbeColumns::traces() const {
  std::vector<Trace> all;
  all.reserve(traces_.size());
  for (const std::optional<Trace>& trace : traces_) all.push_back(trace.value_or(Trace()));
  return all;
}

void ProbeColumns::keep_in(std::vector<Probe>& probes, std::int64_t frame) const {
  for (std::size_t i = 0; i < probes.size(); ++i) {
    const std::optional<Trace>& trace = traces_[i];
    const bool goes_on =
        probes[i].take != Take::value || probes[i].smooth > 1 || probes[i].needs() != Reports::none;
    probes[i].so_far =
        trace && goes_on ? trace->so_far(probes[i].measure, probes[i].last_kept(frame)) : "";
  }
}

}  // namespace ballpit::app
