// Warnings and the pace at the foot of the panel, and the solver's figures under Details.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ballpit/schema/settings.hpp"
#include "ballpit/support/text.hpp"
#include "ui/panels/panels.hpp"

namespace ballpit::ui {
namespace {

double steps_a_contact(const Status& status) {
  const Scene& scene = status.moment.scene;
  double lightest = 0;
  for (const Ball& ball : scene.balls) {
    if (!ball.pinned && (lightest == 0 || ball.mass < lightest)) lightest = ball.mass;
  }
  return std::max<double>(
      static_cast<double>(status.measures.substeps) * soft_contact_time(scene.settings, lightest),
      scene.settings.contact_steps);
}

double deepest_overlap_lately(const Status& status) {
  const Measures& now = status.measures;
  double peak = now.overlap_max;
  for (const Measures& sample : status.record->samples) {
    if (sample.frame <= now.frame && sample.frame > now.frame - 60)
      peak = std::max(peak, sample.overlap_max);
  }
  return peak;
}

/// As a share of the energy that has been in play.
double unexplained_energy(const Status& status) {
  const Measures& now = status.measures;
  return std::abs(now.error) /
         std::max({std::abs(status.moment.scene.progress.start_energy.value_or(0)),
                   std::abs(now.work), std::abs(now.energy) + now.dissipated, 1e-12});
}

}  // namespace

void show_details_section(PanelContext& context) {
  const Status& status = context.status;
  const Scale& scale = status.scale;
  const double pressure = status.record->pressure.at(status.measures.frame);
  show_reading(
      "Pressure",
      std::isnan(pressure) ? "not yet known" : scale.text(pressure, quantities::pressure, 3),
      "The balls' force on the box, over the length of its sides, as a running mean.");
  show_reading(
      "Temperature", scale.text(status.temperature, quantities::energy, 3),
      "A ball's mean kinetic energy of travel, about the centre of mass, as a running mean.");
  const double error = unexplained_energy(status);
  show_reading("Energy unexplained", fmt::format("{:.{}f}%", 100 * error, error < 0.1 ? 2 : 0),
               "The ledger's error, as a share of the energy that has been in play.");
  const bool is_solid = status.moment.scene.settings.spring == solid;
  show_reading("Deepest overlap",
               fmt::format("{:.{}f}%", 100 * deepest_overlap_lately(status), is_solid ? 2 : 0),
               "In the last 60 frames, as a share of the two radii.");
  if (is_solid) {
    show_reading("Steps in a frame", with_commas(static_cast<double>(status.measures.substeps)),
                 "Solid balls take more while they are pressed hard.");
  } else {
    show_reading("Steps in a contact", fmt::format("{:.0f}", steps_a_contact(status)),
                 "For the lightest balls. Raise contact_steps under World for a smaller error.");
  }
  show_reading("Frame", with_commas(static_cast<double>(status.measures.frame)),
               "Each is " + frame_length(scale) + ".");
  show_reading("Pictures a second",
               status.paused ? "paused" : fmt::format("{:.0f}", ImGui::GetIO().Framerate),
               "How often the window is drawn. It does not change the result.");
  if (status.moment.scene.settings.rule == Rule::classic)
    note("The classic rule loses energy at its walls, and that counts as unexplained.");
}

void show_footer(PanelContext& context) {
  const Status& status = context.status;
  for (const Warning& warning : status.warnings) {
    ImGui::Separator();
    text(warning.text, palette::orange);
    landmark("warning");
    if (!warning.fix) continue;
    if (button(warning.fix_label, "", {share_of_row(1)})) context.requests.edit(*warning.fix);
    landmark("fix");
  }
  std::string words = with_commas(static_cast<double>(status.measures.balls)) +
                      (status.measures.balls == 1 ? " ball" : " balls");
  const double pace = status.share_of_speed < 0.95 ? status.share_of_speed : 1;
  if (status.paused) {
    words += " · paused";
  } else if (const std::string times = brief(status.scale.seconds(60 * pace * status.speed), 2);
             times != "1") {
    words += fmt::format(" · {}x real time", times);
  }
  note(words);
}

}  // namespace ballpit::ui
