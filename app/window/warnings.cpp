#include "app/window/warnings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "physics/support/text.hpp"

namespace ballpit::app {
namespace {

constexpr std::int64_t warning_frames = 240;
constexpr double deep_overlap = 2.0 / 3;
constexpr double rough_error = 0.01;  // of the energy in play

ui::Warning with_fix(std::string text, const char* key, const char* label, double value) {
  return {std::move(text), fmt::format("{} {}", label, to_text(value)), Set{{{key, value}}}};
}

}  // namespace

std::vector<ui::Warning> warnings_of(const Track& track, const Measures& now) {
  const Settings settings = track.timeline.world().settings();
  std::int64_t since = now.frame - warning_frames;
  const std::vector<LoggedEdit>& edits = track.timeline.edits();
  for (auto edit = edits.rbegin(); edit != edits.rend() && edit->frame > since; ++edit) {
    if (edit->frame <= now.frame && std::holds_alternative<Set>(edit->edit)) since = edit->frame;
  }
  const auto is_lately = [&](std::int64_t frame) { return frame > since && frame <= now.frame; };

  std::vector<ui::Warning> warnings;
  if (const std::int64_t crushed = track.timeline.balls_crushed(now.frame - warning_frames);
      crushed > 0)
    warnings.push_back({fmt::format("A moving wall has crushed {} ball{}, now removed.", crushed,
                                    crushed == 1 ? "" : "s")});
  if (settings.rule == Rule::classic) return warnings;

  const Measures* first = nullptr;
  double deepest = 0;
  for (const Measures& sample : track.record.samples) {
    if (first == nullptr && is_lately(sample.frame)) first = &sample;
    // Balls that were put on top of each other have parted within a second.
    if (is_lately(sample.frame - 60) && is_lately(sample.frame))
      deepest = std::max(deepest, sample.overlap_max);
  }
  const double in_play = std::abs(now.energy) + std::abs(now.kinetic) + 1e-12;
  if (track.soft_spring && is_lately(track.soft_spring->frame)) {
    warnings.push_back(with_fix("The spring is too soft: balls can pass through each other.",
                                "spring", "Set spring to", rounded_up(track.soft_spring->spring)));
  } else if (deepest > deep_overlap && now.overlap_max > deep_overlap / 2) {
    warnings.push_back(with_fix("Balls are sinking deep into each other.", "spring",
                                "Set spring to", rounded_up(4 * settings.spring)));
  } else if (first != nullptr &&
             std::abs(now.error - first->error) >
                 rough_error * (in_play + std::abs(now.dissipated - first->dissipated))) {
    warnings.push_back(with_fix("The steps are too long: over 1% of the energy is unaccounted for.",
                                "contact_steps", "Raise steps to", 2.0 * settings.contact_steps));
  }
  return warnings;
}

}  // namespace ballpit::app
