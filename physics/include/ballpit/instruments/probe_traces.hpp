// A scene's probes, read as a run with no display goes by.
#pragma once

#include <vector>

#include "ballpit/instruments/view.hpp"

namespace ballpit {

class ProbeTraces {
 public:
  /// It borrows the view. Unless it `keeps_all`, a probe has a trace only if it needs one.
  ProbeTraces(const View& view, std::int64_t first_frame, bool keeps_all = false);

  /// To be called at every frame, for the probes that go by the frames before.
  void observe(Meter& meter);
  /// In the engine's units, at this frame. NaN for nothing.
  double value(std::size_t index, Meter& meter);
  [[nodiscard]] std::vector<Trace> traces() const;
  /// Gives each of the same probes its `so_far`, for a run that is saved at this frame.
  void keep_in(std::vector<Probe>& probes, std::int64_t frame) const;

 private:
  const View& view_;
  std::vector<std::optional<Trace>> traces_;
};

}  // namespace ballpit
