#include "app/window/warnings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "physics/instruments/light_ball.hpp"
#include "physics/support/text.hpp"

namespace ballpit::app {
namespace {

constexpr std::int64_t warning_frames = 240;
constexpr double deep_overlap = 2.0 / 3;
constexpr double rough_error = 0.01;  // of the energy in play

/// Rounds the value up in the units on show.
ui::Warning with_spring(std::string text, double spring, const Scale& scale) {
  const double shown = rounded_up(scale.shown(spring, quantities::stiffness));
  return {std::move(text),
          fmt::format("Set spring to {}{}", to_text(shown),
                      scale.si ? fmt::format(" {}", quantities::stiffness.si) : ""),
          Set{{{"spring", scale.stored(shown, quantities::stiffness)}}}};
}

}  // namespace

std::vector<ui::Warning> warnings_of(const Track& track, const std::vector<Ball>& balls,
                                     const Measures& now, const Scale& scale) {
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
  LightBallSearch search;
  for (const Ball& ball : balls) search.add(ball);
  if (const std::optional<LightBall> light = search.result(track.timeline.world().parts())) {
    warnings.push_back({"Ball " + light->complaint() + ".",
                        "Set its mass to " + light->usual_mass_text(scale),
                        Change{Kind::ball, light->id, {{"mass", light->usual_mass}}}});
  }
  if (settings.rule == Rule::classic) return warnings;

  const Measures* first = nullptr;
  double deepest = 0;
  const std::vector<Measures>& samples = track.record.samples;
  for (const Measures& sample :
       std::span(std::ranges::upper_bound(samples, since, {}, &Measures::frame), samples.end())) {
    if (sample.frame > now.frame) break;
    if (first == nullptr) first = &sample;
    // Balls that were put on top of each other have parted within a second.
    if (is_lately(sample.frame - 60) && sample.frame - 60 >= samples.front().frame)
      deepest = std::max(deepest, sample.overlap_max);
  }
  const double in_play = std::abs(now.energy) + std::abs(now.kinetic) + 1e-12;
  if (track.soft_spring && is_lately(track.soft_spring->frame)) {
    warnings.push_back(with_spring("The spring is too soft: balls can pass through each other.",
                                   track.soft_spring->spring, scale));
  } else if (deepest > deep_overlap && now.overlap_max > deep_overlap / 2) {
    warnings.push_back(
        with_spring("Balls are sinking deep into each other.", 4 * settings.spring, scale));
  } else if (first != nullptr &&
             std::abs(now.error - first->error) >
                 rough_error * (in_play + std::abs(now.dissipated - first->dissipated))) {
    const double steps = 2.0 * settings.contact_steps;
    warnings.push_back({"The steps are too long: over 1% of the energy is unaccounted for.",
                        "Raise steps to " + to_text(steps), Set{{{"contact_steps", steps}}}});
  }
  return warnings;
}

void check_as_shown(const Schema& table, const std::vector<Assignment>& values,
                    const Scale& scale) {
  for (const Assignment& each : values) {
    const Field& field = table.field(each.key);
    try {
      field.check(each.value);
    } catch (const Error&) {
      if (const auto* const number = std::get_if<double>(&each.value);
          number != nullptr && scale.si)
        static_cast<void>(scale.read(field, to_text(scale.shown(*number, field.quantity))));
      throw;
    }
  }
}

}  // namespace ballpit::app
