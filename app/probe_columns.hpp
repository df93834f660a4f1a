// A scene's probes as the last columns of --stats and sweep.
#pragma once

#include <string>
#include <vector>

#include "ballpit/instruments/probe_traces.hpp"

namespace ballpit::app {

class ProbeColumns : public ProbeTraces {
 public:
  ProbeColumns(const View& view, const Scale& scale, std::int64_t first_frame,
               bool keeps_all = false);

  /// Both start each cell with a comma. A probe with nothing to tell gives an empty cell.
  [[nodiscard]] const std::string& header() const { return header_; }
  [[nodiscard]] std::string row(Meter& meter);

 private:
  std::vector<double> factors_;
  std::string header_;
};

}  // namespace ballpit::app
