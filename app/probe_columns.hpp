// A scene's probes as the last columns of --stats and sweep.
#pragma once

#include <string>
#include <vector>

#include "ballpit/instruments/view.hpp"

namespace ballpit::app {

class ProbeColumns {
 public:
  ProbeColumns(const std::vector<Probe>& probes, const Scale& scale, std::int64_t first_frame);

  /// To be called at every frame, for the probes that go by the frames before.
  void observe(Meter& meter);
  /// Both start each cell with a comma. A probe with nothing to tell gives an empty cell.
  [[nodiscard]] const std::string& header() const { return header_; }
  [[nodiscard]] std::string row(Meter& meter) const;
  /// Gives each of the same probes its `so_far`, for a run that is saved at this frame.
  void keep_in(std::vector<Probe>& probes, std::int64_t frame) const;

 private:
  struct Column {
    Signal signal;
    double factor;
    std::optional<Trace> trace;
  };

  std::vector<Column> columns_;
  std::string header_;
};

}  // namespace ballpit::app
