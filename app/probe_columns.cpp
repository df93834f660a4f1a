#include "app/probe_columns.hpp"

#include <cmath>
#include <set>

#include "app/files/data_formats.hpp"

namespace ballpit::app {

ProbeColumns::ProbeColumns(const std::vector<Probe>& probes, const Scale& scale,
                           std::int64_t first_frame) {
  // Readers that go by name would let a second column hide the first.
  std::set<std::string> taken{"hash", "time"};
  for (const Measure& measure : column_measures()) taken.emplace(measure.name);
  for (const Probe& probe : probes) {
    std::string name = probe.title();
    for (int count = 2; !taken.insert(name).second; ++count)
      name = probe.title() + " " + std::to_string(count);
    header_ += "," + csv_text(scale.heading(name, probe.quantity()));
    const bool has_memory =
        probe.take != Take::value || probe.smooth > 1 || probe.info().needs_wall_forces;
    columns_.push_back({probe, scale.factor(probe.quantity()),
                        has_memory ? std::optional(probe.empty_trace(first_frame)) : std::nullopt});
  }
}

void ProbeColumns::observe(Meter& meter) {
  for (Column& column : columns_) {
    if (column.trace && column.trace->end() == meter.world().frame())
      column.trace->add(meter.read(column.signal).value_or(NAN));
  }
}

std::string ProbeColumns::row(Meter& meter) const {
  std::string text;
  for (const Column& column : columns_) {
    const double value = column.trace ? column.trace->at(column.trace->end() - 1)
                                      : meter.read(column.signal).value_or(NAN);
    text += "," + (std::isnan(value) ? "" : number_text(value, column.factor));
  }
  return text;
}

void ProbeColumns::keep_in(std::vector<Probe>& probes, std::int64_t frame) const {
  for (std::size_t i = 0; i < probes.size(); ++i) {
    const std::optional<Trace>& trace = columns_[i].trace;
    probes[i].so_far = trace ? trace->so_far(probes[i].measure, probes[i].last_kept(frame)) : "";
  }
}

}  // namespace ballpit::app
