#include "ui/sound/synth.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ballpit::ui {
namespace {

constexpr std::size_t most_struck = 6;  // at once; the rest only add to the din
constexpr std::size_t most_partials = 128;
constexpr double loudest = 0.45;
constexpr double din_seconds = 0.25;
constexpr double overtone = 2.76;  // of a free bar
constexpr double inaudible = 1e-4;

double pitch_of(const Knock& knock) {
  const double hertz = 11'000 / std::pow(knock.size, 0.75) * (knock.is_on_wall ? 0.6 : 1);
  return std::clamp(hertz * (0.6 + 0.4 * knock.liveliness), 140.0, 3500.0);
}

}  // namespace

void Synth::strike(std::span<const Knock> knocks) {
  if (is_silent()) din_ = 0;
  std::vector<Knock> heard(std::min(knocks.size(), most_struck));
  std::ranges::partial_sort_copy(knocks, heard, std::greater{}, &Knock::strength, &Knock::strength);
  for (const Knock& knock : knocks) din_ += knock.strength * knock.strength;
  for (std::size_t i = 0; i < heard.size() && partials_.size() < most_partials; ++i) {
    const Knock& knock = heard[i];
    const double size = loudest * knock.strength / std::sqrt(1 + 2 * din_);
    const double seconds = 0.004 + 0.022 * knock.liveliness * knock.liveliness;
    // Spread over the frame, or a crowd would buzz at the frame rate.
    const int wait = i == 0 ? 0 : static_cast<int>(std::fmod(997 * knock.across, 1) * rate / 60);
    const auto add = [&](double share, double times) {
      const std::complex exponent(-times / seconds, 2 * std::numbers::pi * times * pitch_of(knock));
      partials_.push_back({size * share, std::exp(exponent / double{rate}), knock.across, wait});
    };
    add(1, 1);
    add(0.6 * knock.liveliness * std::sqrt(knock.strength), overtone);
  }
}

void Synth::render(std::span<float> samples) {
  std::ranges::fill(samples, 0.0F);
  for (Partial& partial : partials_) {
    const double right = 0.25 + 0.5 * partial.across;
    for (std::size_t i = 0; i + 1 < samples.size(); i += 2) {
      if (partial.wait-- > 0) continue;
      partial.state *= partial.turn;
      samples[i] += static_cast<float>(partial.state.imag() * 2 * (1 - right));
      samples[i + 1] += static_cast<float>(partial.state.imag() * 2 * right);
    }
  }
  for (float& sample : samples) sample = std::tanh(sample);
  std::erase_if(partials_, [](const Partial& it) { return std::abs(it.state) < inaudible; });
  din_ *= std::exp(-static_cast<double>(samples.size()) / 2 / rate / din_seconds);
}

}  // namespace ballpit::ui
