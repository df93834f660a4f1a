// The frame rate, and whether the run can be trusted.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "physics/rule.hpp"
#include "physics/support/text.hpp"
#include "ui/panels/panels.hpp"

namespace ballpit::ui {
namespace {

struct Trust {
  double steps_a_contact;
  double peak_overlap;  ///< over the last second
  double error;         ///< as a share of the energy that has been in play
};

Trust trust_in(const Status& status) {
  const Measures& now = status.measures;
  const Scene& scene = status.moment.scene;
  double lightest = 0;
  for (const Ball& ball : scene.balls) {
    if (!ball.pinned && (lightest == 0 || ball.mass < lightest)) lightest = ball.mass;
  }
  double peak = now.overlap_max;
  for (const Measures& sample : status.record->samples) {
    if (sample.frame <= now.frame && sample.frame > now.frame - 60)
      peak = std::max(peak, sample.overlap_max);
  }
  const double contact_time = rule::contact_time(scene.settings.spring, 2 / lightest);
  const double in_play =
      std::max({std::abs(scene.progress.start_energy.value_or(0)), std::abs(now.work),
                std::abs(now.energy) + now.dissipated, 1e-12});
  return {std::max<double>(static_cast<double>(now.substeps) * contact_time,
                           scene.settings.contact_steps),
          peak, std::abs(now.error) / in_play};
}

}  // namespace

void show_footer(const Status& status) {
  const std::string balls = with_commas(static_cast<double>(status.measures.balls)) +
                            (status.measures.balls == 1 ? " ball" : " balls");
  const float rate = ImGui::GetIO().Framerate;
  if (status.paused) {
    note(balls + " · paused");
  } else if (status.share_of_speed < 0.95) {
    text(fmt::format("{} · {:.0f} fps · {}x real time", balls, rate,
                     brief(status.share_of_speed * status.speed, 2)),
         palette::orange);
  } else {
    note(fmt::format("{} · {:.0f} fps", balls, rate));
  }

  const Trust trust = trust_in(status);
  ImGui::BeginGroup();
  if (status.spring_needed) {
    text("Spring too soft: balls can pass through", palette::orange);
  } else if (status.balls_crushed > 0) {
    text(fmt::format("A moving wall crushed {} ball{}",
                     with_commas(static_cast<double>(status.balls_crushed)),
                     status.balls_crushed == 1 ? "" : "s"),
         palette::orange);
  } else if (status.moment.scene.settings.rule == Rule::classic) {
    note("Classic rule: simple, and not exact");
  } else if (trust.peak_overlap > 2.0 / 3) {
    text("Balls overlap deeply: raise spring", palette::orange);
  } else if (trust.error > 0.01) {
    text("Rough: raise contact_steps under World", palette::orange);
  } else {
    text("This run can be trusted", palette::green);
  }
  ImGui::TextDisabled("%.0f steps · overlap %.0f%% · error %.*f%%", trust.steps_a_contact,
                      100 * trust.peak_overlap, trust.error < 0.1 ? 2 : 0, 100 * trust.error);
  ImGui::EndGroup();
  std::string help =
      "Steps in a contact; the deepest overlap in the last second; and the energy that the ledger "
      "cannot explain. "
      "The classic rule loses energy at its walls, which shows as error.";
  if (status.spring_needed)
    help += "\n\nWarning: " + soft_spring_warning(*status.spring_needed) + ".";
  if (status.balls_crushed > 0)
    help += "\n\nWarning: " + crushed_warning(status.balls_crushed) + ".";
  tooltip(help);
}

}  // namespace ballpit::ui
