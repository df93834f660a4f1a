// Makes the sound of hits: each is a struck bar, whose two partials die away.
#pragma once

#include <complex>

#include "ui/draw/knock.hpp"

namespace ballpit::ui {

class Synth {
 public:
  static constexpr int rate = 44100;  ///< samples a second, in each ear

  /// Takes the hits of about one frame.
  void strike(std::span<const Knock> knocks);
  /// Gives the next samples, left and right in turn, from -1 to 1.
  void render(std::span<float> samples);
  [[nodiscard]] bool is_silent() const { return partials_.empty(); }

 private:
  struct Partial {
    std::complex<double> state;
    std::complex<double> turn;  ///< in a sample, with its decay
    double across;
    int wait;  ///< samples
  };

  std::vector<Partial> partials_;
  double din_ = 0;  // the power of recent hits, under which each new one is quieter
};

}  // namespace ballpit::ui
