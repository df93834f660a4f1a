// The brief burst that shows a hard hit.
#pragma once

#include "ui/draw/camera.hpp"
#include "ui/status.hpp"

namespace ballpit::ui {

class Sparks {
 public:
  /// `camera` goes from the world to the window.
  void show(const Status& status, const Camera& camera);
  [[nodiscard]] std::size_t count() const { return lit_.size(); }

 private:
  std::vector<std::pair<Knock, double>> lit_;  // with the time of each
};

}  // namespace ballpit::ui
