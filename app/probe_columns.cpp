#include "app/probe_columns.hpp"

#include <cmath>
#include <set>

#include "app/files/data_formats.hpp"

namespace ballpit::app {

ProbeColumns::ProbeColumns(const View& view, const Scale& scale, std::int64_t first_frame,
                           bool keeps_all)
    : ProbeTraces(view, first_frame, keeps_all) {
  // Readers that go by name would let a second column hide the first.
  std::set<std::string> taken{"hash", "time"};
  for (const Measure& measure : column_measures()) taken.emplace(measure.name);
  for (const Probe& probe : view.probes) {
    std::string name = probe.title();
    for (int count = 2; !taken.insert(name).second; ++count)
      name = probe.title() + " " + std::to_string(count);
    header_ += "," + csv_text(scale.heading(name, probe.quantity()));
    factors_.push_back(scale.factor(probe.quantity()));
  }
}

std::string ProbeColumns::row(Meter& meter) {
  std::string text;
  for (std::size_t i = 0; i < factors_.size(); ++i) {
    const double now = value(i, meter);
    text += "," + (std::isnan(now) ? "" : number_text(now, factors_[i]));
  }
  return text;
}

}  // namespace ballpit::app
