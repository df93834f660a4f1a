#include "app/window/warnings.hpp"

#include <algorithm>
#include <cmath>

#include "ballpit/support/text.hpp"

namespace ballpit::app {
namespace {

constexpr std::int64_t warning_frames = 240;
constexpr double rough_error = 0.01;  // of the energy in play

/// Solid contacts choose their own steps. The classic rule is lossy by design.
bool needs_contact_steps(const Scene& parts) {
  return parts.settings.rule == Rule::accurate &&
         (parts.settings.spring != solid || !parts.links.empty() || parts.settings.gravitation > 0);
}

/// Whether the ledger has drifted in the last moments since the world's keys were changed.
bool has_drifted(const RecordedRun& run, const Measures& now) {
  std::int64_t since = now.frame - warning_frames;
  const std::vector<LoggedEdit>& edits = run.timeline.edits();
  for (auto edit = edits.rbegin(); edit != edits.rend() && edit->frame > since; ++edit) {
    if (edit->frame <= now.frame && std::holds_alternative<Set>(edit->edit)) since = edit->frame;
  }
  const std::vector<Measures>& samples = run.record.samples;
  const auto first = std::ranges::upper_bound(samples, since, {}, &Measures::frame);
  if (first == samples.end() || first->frame > now.frame) return false;
  const double in_play = std::abs(now.energy) + std::abs(now.kinetic) +
                         std::abs(now.dissipated - first->dissipated) + 1e-12;
  return std::abs(now.error - first->error) > rough_error * in_play;
}

}  // namespace

std::vector<ui::Warning> warnings_of(const RecordedRun& run, const Measures& now) {
  std::vector<ui::Warning> warnings;
  if (const std::int64_t crushed = run.timeline.balls_crushed(now.frame - warning_frames);
      crushed > 0)
    warnings.push_back({crushed_warning(crushed) + "."});
  if (const Scene& parts = run.timeline.world().parts();
      needs_contact_steps(parts) && has_drifted(run, now)) {
    const double steps = 2.0 * parts.settings.contact_steps;
    warnings.push_back({"Over 1% of the energy is numerical error, which more steps may reduce.",
                        "Raise steps to " + to_text(steps), Set{{{"contact_steps", steps}}}});
  }
  return warnings;
}

}  // namespace ballpit::app
