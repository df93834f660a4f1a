// A scene's probes as the last columns of --stats and sweep.
#pragma once

#include <string>
#include <vector>

#include "ballpit/instruments/view.hpp"

namespace ballpit::app {

class ProbeColumns {
 public:
  /// It borrows the view. Unless it `keeps_all`, a probe has a trace only if it needs one.
  ProbeColumns(const View& view, const Scale& scale, std::int64_t first_frame,
               bool keeps_all = false);

  /// To be called at every frame, for the probes that go by the frames before.
  void observe(Meter& meter);
  /// Both start each cell with a comma. A probe with nothing to tell gives an empty cell.
  [[nodiscard]] const std::string& header() const { return header_; }
  [[nodiscard]] std::string row(Meter& meter);
  /// In the engine's units, at this frame. NaN for nothing.
  double value(std::size_t index, Meter& meter);
  [[nodiscard]] std::vector<Trace> traces() const;
  /// Gives each of the same probes its `so_far`, for a run that is saved at this frame.
  void keep_in(std::vector<Probe>& probes, std::int64_t frame) const;

 private:
  const View& view_;
  std::vector<double> factors_;
  std::vector<std::optional<Trace>> traces_;
  std::string header_;
};

}  // namespace ballpit::app
